package opencode

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
)

const (
	// reviewAgent exists for one review. It is not the subagent that init installs.
	reviewAgent = "onscope-review"
	// sessionModelVariable is how the plugin tells the hook the model of the session that is reviewed.
	sessionModelVariable = "ONSCOPE_OPENCODE_MODEL"
	// reviewRole takes the place of the client's long instructions for writing code.
	reviewRole = "Do what the message asks, and answer in the form that it gives."
)

// The client starts in WorkDir, so that the project's settings, plugins and tools stay unloaded.
func reviewCommand(_ context.Context, setup agent.ReviewSetup) (agent.Invocation, error) {
	permissions := agent.Object{"*": "deny"}
	if !setup.IsQuick() {
		permissions = readingOnly()
		permissions["external_directory"] = agent.Object{"*": "deny", filepath.Join(setup.Root, "*"): "allow"}
	}
	// A launch's settings hold its plugin, which would guard the reviewer and have it reviewed in turn.
	ownConfig := cmp.Or(os.Getenv(ownConfigVariable), os.Getenv(configVariable))
	config, err := withValues(configVariable, ownConfig, agent.Object{
		"agent." + reviewAgent: agent.Object{"mode": "primary", "prompt": reviewRole, "permission": permissions},
	})
	// A title of its own saves the call that would make one up.
	args := []string{"run", "--format=json", "--agent=" + reviewAgent, "--title=onscope review"}
	// The client's default may be of another provider than the one that the user trusts with this code.
	if model := cmp.Or(setup.Model, os.Getenv(sessionModelVariable)); model != "" {
		args = append(args, "--model="+model)
	}
	client := agent.Invocation{Program: name, Args: args, Dir: setup.WorkDir}
	client.Env = client.Environ(config, startsIn(setup.WorkDir), noProjectVariable+"=1")
	return client, err
}

// The client has no flag for a schema, so the answer is the last text among its events.
func reviewAnswer(stdout []byte) (answer string, err error) {
	for line := range strings.Lines(string(stdout)) {
		switch event := gjson.Parse(line); event.Get("type").Str {
		case "text":
			answer = event.Get("part.text").Str
		case "error":
			return "", errors.New(cmp.Or(event.Get("error.data.message").Str, event.Get("error").Raw))
		}
	}
	return answer, nil
}
