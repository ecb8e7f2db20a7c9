package codex

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"onscope/internal/agent"
	"onscope/internal/system/files"
)

// It switches the user's MCP servers off one by one, because --ignore-user-config would drop their provider too.
func reviewCommand(ctx context.Context, setup agent.ReviewSetup) (agent.Invocation, error) {
	client := agent.Invocation{Program: name, Args: withoutOutsideTools(nil), Dir: cmp.Or(setup.Root, setup.WorkDir)}
	loaded, err := Inspect(ctx, client)
	if err != nil {
		return client, err
	}
	client.Args = slices.Concat(
		[]string{"exec", "--sandbox=read-only", "--ephemeral", "--skip-git-repo-check"},
		[]string{"--ignore-rules", "--disable=hooks"}, withoutOutsideTools(loaded.MCPServers),
		Override("approval_policy", "never"), Override("web_search", "disabled"),
		Override("project_doc_max_bytes", 0), Override("notify", []string{}),
	)
	if setup.Model != "" {
		client.Args = append(client.Args, "--model="+setup.Model)
	}
	if setup.IsQuick() {
		client.Args = slices.Concat(client.Args, Override("features.shell_tool", false), []string{"-"})
		return client, nil
	}
	schema := filepath.Join(setup.WorkDir, "schema.json")
	client.Args = append(client.Args, "--output-schema="+schema, "-")
	return client, files.Write(schema, []byte(setup.Schema), 0o600)
}

// Stdout is the final message, which the client does not hold to the schema.
func reviewAnswer(stdout []byte) (string, error) { return string(stdout), nil }
