package gemini

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"onscope/internal/agent"
)

// The client runs only in a folder that it trusts, so it starts in WorkDir:
// the project's settings and hooks stay unloaded.
func reviewCommand(_ context.Context, setup agent.ReviewSetup) (agent.Invocation, error) {
	policy := filepath.Join(setup.WorkDir, "no-tools.toml")
	var tools, project []string
	if !setup.IsQuick() {
		policy = filepath.Join(setup.WorkDir, "policy.toml")
		tools = readingTools()
		project = []string{"--include-directories=" + setup.Root}
	}
	client := agent.Invocation{Program: name, Dir: setup.WorkDir, Args: append(project,
		"--skip-trust", "--policy="+policy, "--extensions=none", noServers,
		"--approval-mode=default", "--output-format=json",
	)}
	if home := os.Getenv(realHomeVariable); home != "" {
		// A launch's stand-in home holds its hook, which would guard the reviewer and have it reviewed in turn.
		client.Env = client.Environ(homeVariable + "=" + home)
	}
	if setup.Model != "" {
		client.Args = append(client.Args, "--model="+setup.Model)
	}
	return client, writeToolPolicy(policy, tools, nil)
}

// The client has no flag for a schema, so the answer is free text.
func reviewAnswer(stdout []byte) (string, error) {
	var result struct {
		Response string `json:"response"`
		Error    struct {
			Message string `json:"message"`
		} `json:"error"`
	}
	if json.Unmarshal(stdout, &result) == nil && result.Error.Message != "" {
		return "", errors.New(result.Error.Message)
	}
	return result.Response, nil
}
