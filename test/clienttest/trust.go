package clienttest

import (
	"path/filepath"

	"github.com/pelletier/go-toml/v2"

	"onscope/internal/agent"
	"onscope/internal/agent/codex"
)

// TrustHooks does what a user does when Codex asks whether to trust the hooks that it has found: it stores
// their hashes in the user's config. The other clients trust a folder, and the project is trusted from the start.
func (w *World) TrustHooks() {
	w.t.Helper()
	if w.Client != codex.Client {
		return
	}
	found, err := codex.Inspect(w.t.Context(), agent.Invocation{
		Program: w.lookPath(w.Client.Program), Dir: w.Project, Env: w.Env,
	})
	w.check(err)
	states := agent.Object{}
	for _, hook := range found.Hooks {
		states[hook.Key] = agent.Object{"trusted_hash": hook.Hash}
	}
	path := filepath.Join(w.Home, ".codex", "config.toml")
	var config agent.Object
	w.check(toml.Unmarshal([]byte(w.Read(path)), &config))
	config["hooks"] = agent.Object{"state": states}
	text, err := toml.Marshal(config)
	w.check(err)
	w.Write(path, string(text))
}
