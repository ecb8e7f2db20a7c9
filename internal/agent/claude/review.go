package claude

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
)

func reviewCommand(_ context.Context, setup agent.ReviewSetup) (agent.Invocation, error) {
	args := []string{
		"--print", "--restricted", "--safe-mode", "--strict-mcp-config", "--no-session-persistence",
		"--permission-mode=dontAsk", "--output-format=json",
	}
	if setup.IsQuick() {
		args = append(args, "--tools=")
	} else {
		args = append(args, "--tools=Read,Grep,Glob", "--json-schema="+setup.Schema)
	}
	// --restricted ignores the user's settings, where their provider may be set up.
	// --safe-mode keeps the hooks in them off.
	settings := filepath.Join(profileDir(), "settings.json")
	if _, err := os.Stat(settings); err == nil {
		args = append(args, "--settings="+settings)
	}
	if setup.Model != "" {
		args = append(args, "--model="+setup.Model)
	}
	return agent.Invocation{Program: name, Args: args, Dir: cmp.Or(setup.Root, setup.WorkDir)}, nil
}

func reviewAnswer(stdout []byte) (string, error) {
	if !json.Valid(stdout) {
		return "", nil
	}
	result := gjson.ParseBytes(stdout)
	// With the setting `verbose`, the result is the last of a list of events.
	if events := result.Array(); len(events) > 0 {
		result = events[len(events)-1]
	}
	if result.Get("is_error").Bool() {
		return "", errors.New(cmp.Or(result.Get("result").Str, result.Get("subtype").Str))
	}
	return cmp.Or(result.Get("structured_output").Raw, result.Get("result").Str), nil
}

// profileDir is where the client keeps the user's settings, plans and transcripts.
func profileDir() string {
	home, _ := os.UserHomeDir()
	return configDir(agent.Places{Home: home, Getenv: os.Getenv})
}
