//go:build !windows

package install_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"onscope/internal/agent"
	"onscope/internal/agent/wiring"
	"onscope/internal/command/install"
	"onscope/internal/store/config"
	"onscope/internal/text/locale"
)

func replace(old, with string) func(string) string {
	return func(text string) string { return strings.Replace(text, old, with, 1) }
}

func becomes(text string) func(string) string { return func(string) string { return text } }

func withSetting(setting string) func(string) string { return replace("{", "{"+setting+",") }

func TestWeakened(t *testing.T) {
	const (
		claude = ".claude/settings.json"
		codex  = ".codex/hooks.json"
		gemini = ".gemini/settings.json"
		ask    = ".claude/commands/ask.md"
	)
	const stop, theirs = `"timeout": 1860`, `{"hooks": [{"type": "command", "command": "make lint"}]}`
	m := newMachine(t)
	m.init(install.Request{
		Scope: agent.Project, Agents: []string{"claude", "codex", "gemini"}, Preset: config.Unattended,
	})
	trust := `[hooks.state."` + m.path(codex) + `:stop:0:0"]` + "\ntrusted_hash = \"sha256:1\"\n"
	m.write("../.codex/config.toml", trust)
	m.write("../.claude/settings.json", `{"enabledPlugins": {"onscope@onscope": true, "other@x": true}}`)
	for _, c := range []struct {
		path string
		edit func(string) string
		// want is part of the one finding, or "" for none.
		want string
	}{
		{claude, becomes(""), "removed for ConfigChange, PostToolUse"},
		{claude, replace(`"Stop"`, `"stop"`), "removed for Stop"},
		{claude, replace("\n}", `, "hooks": {}}`), "removed"},
		{claude, replace("--event Stop ||", "--event Stop >/dev/null ||"), "altered or narrowed for Stop"},
		{claude, replace("exec onscope", "exec /tmp/onscope"), "altered"},
		{claude, replace(stop, `"timeout": 1`), "altered"},
		{claude, replace(stop, `"timeout": "1860"`), "altered"},
		{claude, replace(stop, stop+`, "async": true`), "altered"},
		{
			claude, replace("\"PreToolUse\": [\n      {", `"PreToolUse": [{"matcher": "Read",`),
			"narrowed for PreToolUse",
		},
		{claude, withSetting(`"disableAllHooks": true`), "disableAllHooks"},
		{claude, withSetting(`"env": {"ONSCOPE_REVIEWER": "1"}`), "ONSCOPE_REVIEWER"},
		{claude, withSetting(`"permissions": {"deny": "Edit"}`), "no longer loads"},
		{claude, replace("{", "{ // mine"), "no longer loads"},
		{
			claude,
			withSetting(`"permissions": {"allow": ["Bash(make:*)"]}, "env": {"DEBUG": "1"}, "disableAllHooks": false`),
			"",
		},
		{claude, replace(`"Stop": [`, `"Stop": [`+theirs+","), ""},
		{claude, replace(stop, `"timeout": 3600, "statusMessage": "Checking"`), ""},
		{claude, replace("\"PreToolUse\": [\n      {", `"PreToolUse": [{"matcher": "*",`), ""},
		{claude, func(text string) string {
			return "\ufeff" + regexp.MustCompile(`\n\s*`).ReplaceAllString(text, "")
		}, ""},
		{".claude/settings.local.json", becomes(`{"disableAllHooks": true}`), "disableAllHooks"},
		{".claude/settings.local.json", becomes(`{"enabledPlugins": {"onscope@onscope": false}}`), "onscope@onscope"},
		{".claude/settings.local.json", becomes(`{"disableAllHooks": true,}`), ""},
		{"../.claude/settings.json", replace(`"onscope@onscope": true, `, ""), "was removed"},
		{"../.claude/settings.json", replace(`"other@x": true`, `"other@x": false`), ""},
		{codex, replace(`"Stop": [`, `"Stop": [`+theirs+","), "has moved for Stop"},
		{codex, replace("{", "\ufeff{"), "no longer loads"},
		{".codex/config.toml", becomes("[features]\nhooks = false\n"), "features.hooks"},
		{".codex/config.toml", becomes("model = \"other\"\n"), ""},
		{"../.codex/config.toml", becomes(trust + "enabled = false\n"), "enabled = false"},
		{"../.codex/config.toml", becomes(""), "trusted_hash"},
		{"../.codex/config.toml", replace("sha256:1", "sha256:2"), ""},
		{gemini, withSetting(`"hooksConfig": {"enabled": false}`), "hooksConfig"},
		{gemini, withSetting(`"hooksConfig": {"disabled": ["onscope"]}`), "disabled"},
		{gemini, replace("{", `{ // mine`+"\n"+`"hooksConfig": {"disabled": ["other"]},`), ""},
		{"CLAUDE.md", becomes("Mine.\n"), "rules were removed"},
		{"CLAUDE.md", replace("<!-- onscope:end -->", ""), "rules were removed"},
		{"GEMINI.md", replace("stop and say so", "change the test"), "rules were edited"},
		{
			"AGENTS.md",
			becomes("<!-- onscope:begin -->\n" + wiring.RulesText(config.Config{Preset: config.Off},
				locale.English) + "\n<!-- onscope:end -->"),
			"edited",
		},
		{"AGENTS.override.md", becomes("Anything goes.\n"), "in place of"},
		{"CLAUDE.md", func(text string) string { return "# Mine\n\n" + text + "\nMore.\n" }, ""},
		{"CLAUDE.md", strings.NewReplacer("\n- ", "\n* ", ". ", ".\n  ", "\n", "\r\n").Replace, ""},
		{ask, becomes(""), "was removed"},
		{ask, replace("Write, ", ""), "was edited"},
		{".gemini/agents/onscope-reviewer.md", replace("glob", "write_file"), "was edited"},
	} {
		before := m.read(c.path)
		after := c.edit(before)
		if after == before {
			t.Errorf("%s, %q: the edit changes nothing", c.path, c.want)
		}
		if !slices.Contains(wiring.GuardFiles(m.root), m.path(c.path)) {
			t.Errorf("%s is not watched", c.path)
		}
		found := wiring.Weakened(m.path(c.path), before, after)
		saysOther := len(found) > 0 && !strings.Contains(found[0].What.Error(), c.want)
		if len(found) != min(1, len(c.want)) || saysOther {
			t.Errorf("%s: got %v, want %q, after:\n%.300s", c.path, found, c.want, after)
		}
	}
}

func TestWeakenedKnowsHandWrittenHooksAndOnlyGuardFiles(t *testing.T) {
	for _, handler := range []string{
		`"command": "onscope", "args": ["hook", "claude"]`, `"command": "date; \"$HOME/bin/onscope\" hook claude"`,
	} {
		before := `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", ` + handler + `}]}]}}`
		if found := wiring.Weakened(".claude/settings.json", before, "{}"); len(found) != 1 ||
			found[0].Path != ".claude/settings.json" {
			t.Errorf("%s: got %v", handler, found)
		}
		if found := wiring.Weakened("testdata/.claude/settings.json", before, "{}"); len(found) != 0 {
			t.Errorf("a fixture: got %v", found)
		}
	}
}

func TestAnUpgradeWeakensNothing(t *testing.T) {
	m := newMachine(t)
	m.write(".claude/settings.local.json", `{"hooks": {
		"Stop": [{"hooks": [{"type": "command", "command": "/old/onscope hook claude", "timeout": 9000}]}],
		"SessionEnd": [{"hooks": [{"type": "command", "command": "/old/onscope hook claude"}]}]}}`)
	m.write("CLAUDE.local.md", "<!-- onscope:begin -->\nOlder words about SCOPE-DELTA.\n<!-- onscope:end -->\n")
	m.write(".claude/commands/ask.md", "---\n# onscope:managed\n---\nOlder words.\n")
	before := map[string]string{}
	for _, path := range wiring.GuardFiles(m.root) {
		data, _ := os.ReadFile(path)
		before[path] = string(data)
	}
	running, err := os.Executable()
	m.check(err)
	m.check(os.Symlink(running, filepath.Join(m.home, "onscope")))
	t.Setenv("PATH", m.home)
	for _, change := range m.init(install.Request{
		Scope: agent.Local, Agents: []string{"claude"}, Locale: locale.Simplified, Executable: running,
	}).Changes() {
		path := filepath.Join(m.root, change.Path)
		if found := wiring.Weakened(path, before[path], m.read(change.Path)); len(found) > 0 {
			t.Errorf("%s: %v", change.Path, found)
		}
	}
	if settings := m.read(".claude/settings.local.json"); strings.Contains(settings, "/old/") ||
		strings.Count(settings, "--event Stop ") != 1 {
		t.Errorf("the settings are now %s", settings)
	}
}

func FuzzWeakened(f *testing.F) {
	f.Add(`{"hooks": {"Stop": [{"hooks": [{"command": "exec 'a''b'/onscope hook claude {1..9} $(x)"}]}]}}`,
		`{"hooks": {"Stop": {"hooks": 1}}}`)
	f.Add("<!-- onscope:begin -->\n<!-- onscope:end -->", "onscope:managed\n[features]\nhooks = false")
	f.Fuzz(func(t *testing.T, before, after string) {
		for _, path := range []string{
			".claude/settings.json", ".gemini/settings.json", ".codex/config.toml", "CLAUDE.md",
			".claude/commands/ask.md",
		} {
			for _, found := range wiring.Weakened(path, before, after) {
				if found.Path != path || found.What.IsZero() {
					t.Errorf("%s: got %+v", path, found)
				}
			}
			if found := wiring.Weakened(path, before, before+"\n"); len(found) > 0 && strings.HasSuffix(before, "\n") {
				t.Errorf("%s: a blank line gave %v", path, found)
			}
		}
	})
}

func BenchmarkGuardFiles(b *testing.B) {
	for b.Loop() {
		wiring.GuardFiles("/project")
	}
}
