package opencode

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"onscope/internal/agent"
)

const (
	scriptedProvider = "onscope-scripted"
	scriptedModel    = scriptedProvider + "/model"
	// schemaAddress must be in a settings file, or the client writes it there.
	schemaAddress = "https://opencode.ai/config.json"
	// noModels stands in for the client's list of every provider's models, which takes half of its time to start.
	noModels = "{}"
)

// scriptedConfig makes the scripted model the only one. The package that speaks to it is built into the client.
func scriptedConfig(url string) agent.Object {
	return agent.Object{
		"model": scriptedModel, "small_model": scriptedModel,
		"enabled_providers": []string{scriptedProvider},
		"provider": agent.Object{scriptedProvider: agent.Object{
			"npm":     "@ai-sdk/openai-compatible",
			"options": agent.Object{"baseURL": url + "/v1", "apiKey": agent.DummyKey},
			"models":  agent.Object{"model": agent.Object{}},
		}},
	}
}

// offlineEnv keeps the client from fetching its list of models, an update, a language server, and the npm
// package that it installs into each folder of settings. It must come with an empty cache for npm.
func offlineEnv() []string {
	return []string{
		"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1",
		"npm_config_offline=true",
	}
}

func freshHome(url, _ string) agent.Home {
	config := scriptedConfig(url)
	config["$schema"] = schemaAddress
	return agent.Home{Env: offlineEnv(), Files: map[string]string{
		".config/opencode/opencode.json": string(agent.MustJSON(config)),
		// With these the client takes its package for installed, and saves the time of trying.
		".config/opencode/package-lock.json":  `{"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"}}}}`,
		".config/opencode/node_modules/.keep": "\n",
		".cache/opencode/models.json":         noModels,
	}}
}

func unattendedArgs(prompt string) []string { return []string{"run", prompt, "--auto"} }

// The client gets none of the user's logins, and keeps the session in memory.
func rehearse(r agent.Rehearsal) (agent.Invocation, error) {
	models := filepath.Join(r.Scratch, "models.json")
	if err := os.WriteFile(models, []byte(noModels), 0o600); err != nil {
		return agent.Invocation{}, err
	}
	run := r.Client
	config, err := withValues(configVariable, run.Getenv(configVariable), scriptedConfig(r.URL))
	run.Env = run.Environ(slices.Concat(r.Pins, offlineEnv(), []string{
		config, startsIn(run.Dir), "npm_config_cache=" + filepath.Join(r.Scratch, "npm"),
		"OPENCODE_MODELS_PATH=" + models,
		databaseVariable + "=:memory:", "OPENCODE_AUTH_CONTENT={}", "OTEL_EXPORTER_OTLP_ENDPOINT=",
	})...)
	args := agent.SplitArguments(r.Client.Args)
	args.Take("--model", "-m")
	args.Add("--auto", "--model="+scriptedModel)
	run.Args = tracedArgs(r.Prompt, args.Flags)
	return run, err
}

func diagnoseSetup(_ context.Context, exam agent.Examination) (found agent.Diagnosis) {
	if cause := pluginsOff(exam.Client); cause != "" {
		found.Suspects = append(found.Suspects, loadsNoPlugin.With(cause))
	}
	if exam.Client.Getenv(noProjectVariable) != "" {
		found.Suspects = append(found.Suspects, skipsProject.With(noProjectVariable))
	}
	if exam.SendBackLost {
		found.Faults = append(found.Faults, raceLost.With())
	}
	return found
}
