package claude

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/sjson"

	"onscope/internal/agent"
	"onscope/internal/text/plain"
)

// complaintAbout returns the first fault that the client finds in some settings. Only the client knows every
// setting's type, and only its own doctor tells. A client that cannot be asked has no complaint.
func complaintAbout(ctx context.Context, client agent.Invocation, settings []byte) error {
	dir, err := os.MkdirTemp("", "onscope-settings-")
	if err != nil {
		return nil
	}
	defer os.RemoveAll(dir)
	// With no provider, key or profile, the client has no server to call.
	for _, key := range []string{"env", "apiKeyHelper"} {
		// The keys are well formed.
		settings, _ = sjson.DeleteBytes(settings, key)
	}
	client.Env = slices.DeleteFunc(slices.Clone(client.Environ()), func(pair string) bool {
		return strings.HasPrefix(pair, "ANTHROPIC_") || strings.HasPrefix(pair, "CLAUDE_")
	})
	client.Env = append(client.Env, "CLAUDE_CONFIG_DIR="+dir, "TMPDIR="+dir,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		// It asks npm where it is installed, which must neither log nor look for updates.
		"npm_config_cache="+dir, "npm_config_update_notifier=false")
	const name = "given.json"
	if os.WriteFile(filepath.Join(dir, name), settings, 0o600) != nil {
		return nil
	}
	// The path may be relative to the folder that the client is about to leave.
	if client.Program != filepath.Base(client.Program) {
		client.Program, _ = filepath.Abs(client.Program)
	}
	client.Dir = dir
	client.Args = []string{"--settings=" + name, "doctor"}
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	// Its exit code says nothing about the settings.
	printed, _ := client.Command(ctx).Output()
	for _, complaint := range agent.Between(string(printed), name+" › ", "\n") {
		// An entry that is passed over leaves the rest in force.
		if !strings.Contains(complaint, " was ignored") && !strings.Contains(complaint, " was skipped") {
			complaint, _, _ = strings.Cut(complaint, " — ")
			return clientRejects.With(plain.Line(plain.Clip(strings.TrimSuffix(complaint, "."), 200)))
		}
	}
	return nil
}
