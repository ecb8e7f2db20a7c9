package copilot

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/read/jsonl"
	"onscope/internal/system/files"
)

// The file in the client's folder that lists the user's own providers, and the variable that names another.
const (
	providersFile     = "providers.json"
	providersVariable = "COPILOT_PROVIDERS_CONFIG"
)

// The client starts in WorkDir, so the project's settings, hooks and instructions stay unloaded.
func reviewCommand(_ context.Context, setup agent.ReviewSetup) (agent.Invocation, error) {
	own, err := ownModel(setup.Transcript)
	if err != nil {
		return agent.Invocation{}, err
	}
	args := []string{
		"--no-custom-instructions", "--no-auto-update", "--disable-client-telemetry", "--no-ask-user", noServers,
		"--output-format=json",
	}
	if setup.IsQuick() {
		args = append(args, onlyTools(nil))
	} else {
		args = append(args, onlyTools(readingTools()), "--add-dir="+setup.Root)
	}
	if model := cmp.Or(setup.Model, own); model != "" {
		args = append(args, "--model="+model)
	}
	return agent.Invocation{Program: withoutLoader(name), Dir: setup.WorkDir, Args: args}, nil
}

// ownModel returns the model of a session that runs on a provider of the user's own, and "" for any other session.
//
// The client keeps the COPILOT_PROVIDER variables from its hooks. A reviewer that went without them would send the
// code to GitHub, which the user has chosen not to do.
func ownModel(transcript string) (string, error) {
	usage := lastUsage(transcript)
	if usage.Get("byokKind").Str != "local_user" {
		return "", nil
	}
	path := cmp.Or(os.Getenv(providersVariable), filepath.Join(configDirOf(agent.Invocation{}), providersFile))
	// Without the file, no model is found in it.
	providers, _ := files.ReadText(path)
	for _, model := range gjson.Get(providers, "models").Array() {
		if id := model.Get("id").Str; id == usage.Get("model").Str {
			return model.Get("provider").Str + "/" + id, nil
		}
	}
	return "", providerHidden.With(path)
}

// lastUsage returns what a transcript says of the main agent's last call to a model.
func lastUsage(transcript string) gjson.Result {
	for line := range jsonl.Backward(transcript, maxLookBack) {
		if r := parseRecord(line); r.kind == "session.usage_record" && r.subagent == "" {
			return r.data.Get("usage")
		}
	}
	return gjson.Result{}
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
