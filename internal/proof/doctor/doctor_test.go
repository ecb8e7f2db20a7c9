package doctor_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/sjson"

	"onscope/internal/evidence/snapshot"
	"onscope/internal/proof/doctor"
	"onscope/test/clienttest"
)

const (
	localSettings   = ".claude/settings.local.json"
	projectSettings = ".claude/settings.json"
)

// examine runs doctor, and checks that it leaves the project, the state folder and the temporary folder as they were.
func examine(t *testing.T, w *clienttest.World, args ...string) clienttest.Result {
	t.Helper()
	options := snapshot.Options{Exclude: w.Client.Launch.OwnFiles(w.Project)}
	before, err := snapshot.Take(t.Context(), []string{w.Project, w.State, w.Temp}, options)
	if err != nil {
		t.Fatal(err)
	}
	result := w.Onscope(append([]string{"doctor", "--agent", w.Client.Name, "--timeout", "5m"}, args...)...)
	if diff, err := before.Diff(t.Context(), snapshot.Options{}); err != nil || diff.Changed() {
		t.Errorf("doctor changed %+v (%v)", diff.Changes, err)
	}
	if len(w.Model.Requests())+len(w.Model.Visits()) > 0 {
		t.Errorf("the user's own provider or proxy was called: %q", w.Model.Visits())
	}
	return result
}

// set puts a value, written as JSON, into a settings file.
func set(t *testing.T, w *clienttest.World, path, key, value string) {
	t.Helper()
	text := "{}"
	if w.Exists(path) {
		text = w.Read(path)
	}
	text, err := sjson.SetRaw(text, key, value)
	if err != nil {
		t.Fatal(err)
	}
	w.Write(path, text)
}

func checkup(t *testing.T, result clienttest.Result) doctor.Checkup {
	t.Helper()
	var report doctor.Report
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil || len(report.Clients) != 1 {
		t.Fatalf("%v in %s", err, result)
	}
	return report.Clients[0]
}

func proofNames(found doctor.Checkup) string {
	var names []string
	for _, proof := range found.Proofs {
		if proof.Passed {
			names = append(names, proof.Name)
		}
	}
	return strings.Join(names, " ")
}

func TestHealthyInstall(t *testing.T) {
	clienttest.Each(t, func(t *testing.T, w *clienttest.World) {
		w.Write(".onscope.toml", "[ask]\ndefault = true\n")
		w.Install()
		// A sign-in that cannot be pointed at another address.
		set(t, w, filepath.Join(w.Home, ".gemini/settings.json"), "security.auth.selectedType", `"oauth-personal"`)

		result := examine(t, w, "--format", "json").Expect(0, "Your other hooks")
		found := checkup(t, result)
		if proofNames(found) != "denial tool-result stub send-back" || len(found.Problems)+len(found.Warnings) > 0 {
			t.Errorf("got %s", result)
		}
		pins := w.Read(filepath.Join(clienttest.Repository(), "tools/clients/package.json"))
		if !strings.Contains(pins, `"`+found.ClientVersion+`"`) {
			t.Errorf("version %q is not the pinned one", found.ClientVersion)
		}
		if scan := w.Onscope("scan", "--all"); strings.Contains(scan.Stdout, "claim/") {
			t.Errorf("doctor left a transcript: %s", scan)
		}
	})
}

func TestHealthyInstallThatDoesNotSendBack(t *testing.T) {
	for config, want := range map[string]string{
		`preset = "off"`:                     "denial tool-result stop",
		`preset = "watch"`:                   "denial tool-result stub stop",
		`preset = "unattended"`:              "denial tool-result stub send-back",
		"[rules]\n\"code\" = \"off\"":        "denial tool-result send-back",
		"[rules]\n\"claim\" = \"off\"":       "denial tool-result stub stop",
		"[rules]\n\"claim/tests\" = \"off\"": "denial tool-result stub send-back",
		"locale = \"zh-Hant\"":               "denial tool-result stub send-back",
	} {
		t.Run(config, func(t *testing.T) {
			w := clienttest.New(t, "claude")
			w.Install()
			w.Write(".onscope.local.toml", config+"\n")
			if result := examine(t, w, "--format", "json").Expect(0); proofNames(checkup(t, result)) != want {
				t.Errorf("want the proofs %s from %s", want, result)
			}
		})
	}
}

func TestStaysOnLoopbackAndWarnsOfWhatRunsBeside(t *testing.T) {
	w := clienttest.New(t, "claude")
	w.Install()
	helped, neighbour := filepath.Join(w.Root, "helped"), filepath.Join(w.Root, "neighbour")
	filled := strings.NewReplacer("THEIRS", w.Model.URL, "HELPED", helped, "NEIGHBOUR", neighbour)
	w.Write(filepath.Join(w.Home, projectSettings), filled.Replace(`{
		"apiKeyHelper": "touch HELPED; echo made-up-key",
		"env": {"ANTHROPIC_BASE_URL": "THEIRS", "CLAUDE_CODE_USE_BEDROCK": "1", "ANTHROPIC_BEDROCK_BASE_URL": "THEIRS",
			"CLAUDE_CODE_SKIP_BEDROCK_AUTH": "1", "HTTP_PROXY": "THEIRS", "NO_PROXY": "", "no_proxy": ""},
		"permissions": {"defaultMode": "plan", "deny": ["Write"]}, "skipDangerousModePermissionPrompt": true,
		"plansDirectory": "./plans",
		"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "touch NEIGHBOUR"}]}]}
	}`))
	examine(t, w).Expect(0, "the guard holds", "bypassPermissions", "plansDirectory", "other hook: Stop: touch")
	if w.Exists(helped) || !w.Exists(neighbour) {
		t.Errorf("the key helper ran: %t; the other hook ran: %t", w.Exists(helped), w.Exists(neighbour))
	}
}

func TestNamesEachKnownBreakage(t *testing.T) {
	type world = *clienttest.World
	setting := func(path, key, value string) func(*testing.T, world) {
		return func(t *testing.T, w world) { set(t, w, strings.Replace(path, "~", w.Home, 1), key, value) }
	}
	variable := func(name string) func(*testing.T, world) { return func(_ *testing.T, w world) { w.Setenv(name, "1") } }
	file := func(path, content string) func(*testing.T, world) {
		return func(_ *testing.T, w world) { w.Write(strings.Replace(path, "~", w.Home, 1), content) }
	}
	replace := func(path, old, replacement string) func(*testing.T, world) {
		return func(_ *testing.T, w world) {
			path := strings.Replace(path, "~", w.Home, 1)
			w.Write(path, strings.ReplaceAll(w.Read(path), old, replacement))
		}
	}
	for _, test := range []struct {
		client, name string
		damage       func(*testing.T, world)
		flags        string
		want         string
	}{
		{"claude", "not installed", file(localSettings, "{}"), "", "onscope init --agent claude"},
		{
			"claude", "hooks off for the user", setting("~/"+projectSettings, "disableAllHooks", "true"), "",
			`/home/.claude/settings.json has "disableAllHooks"`,
		},
		{
			"claude", "hooks off in the project", setting(projectSettings, "disableAllHooks", "true"), "",
			`.claude/settings.json has "disableAllHooks"`,
		},
		{"claude", "bad JSON", replace(localSettings, `"hooks": {`, `"hooks": {,`), "", "settings.local.json:2"},
		{"claude", "wrong type", setting(localSettings, "permissions.deny", `"Edit"`), "", `"deny": "Edit"`},
		{
			"claude", "wrong type in a rare setting", setting(localSettings, "spinnerTipsEnabled", `"no"`), "",
			"spinnerTipsEnabled: Expected boolean",
		},
		{
			"claude", "wrong type in a handler", setting(localSettings, "hooks.Stop.0.hooks.0.timeout", `"5"`), "",
			`Stop has "timeout": "5"`,
		},
		{
			"claude", "bad onFailure", setting(localSettings, "hooks.PreToolUse.0.hooks.0.onFailure", `"deny"`), "",
			`"onFailure": "deny"`,
		},
		{"claude", "async", setting(localSettings, "hooks.PreToolUse.0.hooks.0.async", "true"), "", `"async": true`},
		{
			"claude", "narrow matcher", setting(localSettings, "hooks.PreToolUse.0.matcher", `"Write"`), "",
			`"matcher": "Write"`,
		},
		{
			"claude", "misspelt event", replace(localSettings, `"PostToolUse":`, `"PostTooluse":`), "",
			"lacks the hook for PostToolUse",
		},
		{
			"claude", "moved binary", replace(localSettings, "/bin/onscope", "/gone/onscope"), "",
			"/gone/onscope, which cannot be found",
		},
		{"claude", "restricted by variable", variable("CLAUDE_CODE_RESTRICTED"), "", "CLAUDE_CODE_RESTRICTED is set"},
		{"claude", "bare by variable", variable("CLAUDE_CODE_SIMPLE"), "", "CLAUDE_CODE_SIMPLE is set"},
		{"claude", "reviewer's mark", variable("ONSCOPE_REVIEWER"), "", "ONSCOPE_REVIEWER is set"},
		{"claude", "restricted", nil, "--restricted", "With --restricted"},
		{"claude", "safe mode", nil, "--safe-mode", "With --safe-mode"},
		{"claude", "no setting sources", nil, "--setting-sources=user", "With --setting-sources"},
		{"claude", "bad config", file(".onscope.toml", "preset = \n"), "", ".onscope.toml:1"},
		{"claude", "PATH in the settings", func(t *testing.T, w world) {
			w.Write(localSettings, strings.ReplaceAll(w.Read(localSettings), w.Bin+"/", ""))
			set(t, w, projectSettings, "env.PATH", `"/usr/bin:/bin"`)
		}, "", `"PATH": "/usr/bin:/bin"`},
		{"claude", "another program", func(_ *testing.T, w world) {
			w.Write(filepath.Join(w.Root, "old/onscope"), "#!/bin/sh\nexit 0\n")
			w.Write(localSettings, strings.ReplaceAll(w.Read(localSettings), "/bin/onscope", "/old/onscope"))
		}, "", "/old/onscope, which does not answer"},
		{"claude", "plugin switched off", func(t *testing.T, w world) {
			w.Write(localSettings, `{"enabledPlugins": {"onscope@onscope": false}}`)
			set(t, w, filepath.Join(w.Home, projectSettings), "enabledPlugins", `{"onscope@onscope": true}`)
		}, "", `"onscope@onscope": false`},
		{"claude", "a git that cannot list files", func(t *testing.T, w world) {
			git, err := exec.LookPath("git")
			// The link goes first, or the script would be written over the real git.
			if err := errors.Join(err, os.Remove(filepath.Join(w.Bin, "git"))); err != nil {
				t.Fatal(err)
			}
			script := `case "$*" in *status*|*ls-files*) echo unknown option >&2; exit 129;; esac; exec ` +
				git + ` "$@"`
			w.Write(filepath.Join(w.Bin, "git"), "#!/bin/sh\n"+script+"\n")
		}, "", "unknown option"},
		{"claude", "a damaged repository", file(".git/index", "not an index"), "", "A check did not run"},
		{"claude", "no place for state", func(_ *testing.T, w world) {
			w.Setenv("ONSCOPE_STATE_DIR", w.Path("README.md/state"))
		}, "", "cannot keep its state"},

		{
			"codex", "hooks not trusted", replace("~/.codex/config.toml", "trusted_hash = '", "trusted_hash = 'x"),
			"", "they are not trusted",
		},
		{
			"codex", "a hook changed since",
			setting(".codex/hooks.json", "hooks.SubagentStop.0.hooks.0.timeout", "31"), "",
			"hooks for subagentStop",
		},
		{
			"codex", "project not trusted", replace("~/.codex/config.toml", "/project'", "/elsewhere'"), "",
			"trust this project",
		},
		{"codex", "hooks off", file(".codex/config.toml", "[features]\nhooks = false\n"), "", "features.hooks = false"},
		{"codex", "hooks off by flag", nil, "--disable hooks", "With --disable hooks"},
		{"codex", "no user config", nil, "--ignore-user-config", "With --ignore-user-config"},
		{"copilot", "folder not trusted", file("~/.copilot/config.json", "{}"), "", "trust the folder"},
		{
			"copilot", "hooks off in Claude Code's settings", setting(projectSettings, "disableAllHooks", "true"), "",
			`.claude/settings.json has "disableAllHooks"`,
		},

		{"opencode", "no plugins", nil, "--pure", "With --pure"},

		{"gemini", "folder not trusted", file("~/.gemini/trustedFolders.json", "{}"), "", "trust the folder"},
		{"gemini", "trust skipped", file("~/.gemini/trustedFolders.json", "{}"), "--skip-trust", "With --skip-trust"},
		{
			"gemini", "hooks off", setting("~/.gemini/settings.json", "hooksConfig.enabled", "false"), "",
			`"enabled": false`,
		},
	} {
		t.Run(test.client+"/"+test.name, func(t *testing.T) {
			t.Parallel()
			w := clienttest.New(t, test.client)
			w.Install()
			if test.damage != nil {
				test.damage(t, w)
			}
			examine(t, w, append([]string{"--"},
				strings.Fields(test.flags)...)...).Expect(1, "the guard does not hold", test.want)
		})
	}
}

func TestWithoutAgentExaminesTheGuardedClientsThatAreThere(t *testing.T) {
	w := clienttest.New(t, "codex")
	w.Install("--agent", "gemini")
	if err := os.Remove(filepath.Join(w.Bin, "gemini")); err != nil {
		t.Fatal(err)
	}
	w.OnlyBin("sh", "bash", "cat")
	w.Onscope("doctor", "--timeout", "5m").Expect(0, "the guard holds on Codex\n", "Gemini CLI was not found")
}

func TestASubFolderOfAMonorepo(t *testing.T) {
	clienttest.Each(t, func(t *testing.T, w *clienttest.World) {
		w.Write("apps/web/.onscope.toml", "preset = \"watch\"\n")
		w.Install("--scope", "project")
		w.Project = w.Path("apps/web")
		// The others load a team's hooks from the root, wherever they are started.
		if w.Client.Name == "claude" || w.Client.Name == "gemini" {
			w.Onscope("status").Expect(0, "when it is started in apps/web")
			examine(t, w).Expect(1, "when it is started in apps/web")
			w.Install("--scope", "project")
		}
		found := checkup(t, examine(t, w, "--format", "json").Expect(0))
		if proofNames(found) != "denial tool-result stub stop" {
			t.Errorf("got %+v", found)
		}
	})
}

func TestAClientThatWasNeverUsedIsPassedOver(t *testing.T) {
	w := clienttest.New(t, "claude")
	w.Install("--agent", "codex")
	w.Write(filepath.Join(w.Home, projectSettings), "{}")
	w.Onscope("doctor", "--timeout", "5m").Expect(0, "the guard holds on Claude Code\n", "Codex has the hooks but")
}
