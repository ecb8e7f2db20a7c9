package copilot

import (
	"context"
	"errors"
	"strings"

	"onscope/internal/agent"
)

// The client starts in WorkDir, so the project's settings, hooks and instructions stay unloaded.
func reviewCommand(_ context.Context, setup agent.ReviewSetup) (agent.Invocation, error) {
	args := []string{"--no-custom-instructions", "--no-auto-update", "--no-ask-user", noServers, "--output-format=json"}
	if setup.IsQuick() {
		args = append(args, onlyTools(nil))
	} else {
		args = append(args, onlyTools(readingTools()), "--add-dir="+setup.Root)
	}
	if setup.Model != "" {
		args = append(args, "--model="+setup.Model)
	}
	return agent.Invocation{Program: withoutLoader(name), Dir: setup.WorkDir, Args: args}, nil
}

// The client has no flag for a schema, so the answer is free text.
func reviewAnswer(stdout []byte) (answer string, err error) {
	for line := range strings.Lines(string(stdout)) {
		switch r := parseRecord(line); {
		case r.isReply():
			answer = r.data.Get("content").Str
			err = nil
		case r.kind == "session.error":
			err = errors.New(r.data.Get("message").Str)
		}
	}
	return answer, err
}
