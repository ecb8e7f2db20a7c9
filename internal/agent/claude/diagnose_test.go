package claude

import (
	"path/filepath"
	"strings"
	"testing"

	"onscope/internal/agent"
	"onscope/internal/agent/agenttest"
	"onscope/internal/system/files"
)

// The real client reads managed settings from a system folder, which no test may write.
func TestNamesManagedSettingsThatSwitchHooksOff(t *testing.T) {
	for _, variable := range append(hookSwitches(), "CLAUDE_CODE_RESTRICTED") {
		t.Setenv(variable, "")
	}
	for name, setting := range map[string]string{
		"managed-settings.json":            `"disableAllHooks": true`,
		"managed-settings.d/10-hooks.json": `"allowManagedHooksOnly": true`,
	} {
		managed, places := t.TempDir(), agent.Places{Root: t.TempDir(), Home: t.TempDir(), Getenv: agenttest.NoEnv}
		if err := files.Write(filepath.Join(managed, name), []byte("{"+setting+"}"), 0o600); err != nil {
			t.Fatal(err)
		}
		found := diagnose(agent.Examination{Places: places}, settingsSources(places, managed))
		if len(found.Suspects) != 1 || !strings.Contains(found.Suspects[0].Error(), setting) ||
			len(found.Sources) != 1 {
			t.Errorf("%s: got %+v", name, found)
		}
	}
}
