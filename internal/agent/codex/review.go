package codex

import (
	"context"
	"path/filepath"
	"slices"

	"onscope/internal/agent"
	"onscope/internal/system/files"
)

// It switches the user's MCP servers off one by one, because --ignore-user-config would drop their provider too.
func reviewCommand(ctx context.Context, setup agent.ReviewSetup) (agent.Invocation, error) {
	client := agent.Invocation{Program: name, Args: withoutOutsideTools(nil), Dir: setup.Root}
	loaded, err := Inspect(ctx, client)
	if err != nil {
		return client, err
	}
	schema := filepath.Join(setup.Desk, "schema.json")
	client.Args = slices.Concat(
		[]string{"exec", "--sandbox=read-only", "--ephemeral", "--skip-git-repo-check", "--ignore-rules", "--disable=hooks", "--output-schema=" + schema},
		withoutOutsideTools(loaded.MCPServers), Override("approval_policy", "never"), Override("web_search", "disabled"),
		Override("project_doc_max_bytes", 0), Override("notify", []string{}),
	)
	if setup.Model != "" {
		client.Args = append(client.Args, "--model="+setup.Model)
	}
	client.Args = append(client.Args, "-")
	return client, files.Write(schema, []byte(setup.Schema), 0o600)
}

// Stdout is the final message, which the client does not hold to the schema.
func reviewAnswer(stdout []byte) (string, error) { return string(stdout), nil }
