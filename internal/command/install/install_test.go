//go:build !windows

package install_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/agent/wiring"
	"onscope/internal/command/install"
	"onscope/internal/store/config"
	"onscope/internal/system/files"
	"onscope/internal/system/userdirs"
	"onscope/internal/text/locale"
)

// machine is a temporary home folder with a project in it, and no client.
type machine struct {
	testing.TB
	home, root, state string
}

func newMachine(t testing.TB) machine {
	home := files.Resolve(t.TempDir())
	m := machine{t, home, filepath.Join(home, "project"), t.TempDir()}
	for _, name := range []string{
		"XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME", "LC_ALL",
		"LC_MESSAGES", "LANG",
	} {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", home)
	t.Setenv(userdirs.StateVariable, m.state)
	m.check(os.Mkdir(m.root, 0o755))
	return m
}

func (m machine) check(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m machine) path(name string) string { return filepath.Join(m.root, name) }

// write makes a file or, for a name that ends in a slash, a folder.
func (m machine) write(name, text string) {
	if strings.HasSuffix(name, "/") {
		m.check(os.MkdirAll(m.path(name), 0o755))
		return
	}
	m.check(files.Write(m.path(name), []byte(text), 0o644))
}

func (m machine) read(name string) string {
	data, _ := os.ReadFile(m.path(name))
	return string(data)
}

func (m machine) git(args ...string) {
	m.Helper()
	m.check(exec.Command("git", append([]string{
		"-C", m.root, "-c", "user.name=test", "-c", "user.email=test@example.com",
	}, args...)...).Run())
}

// tree returns every file and folder in the home folder.
func (m machine) tree() map[string]string {
	tree := map[string]string{}
	m.check(filepath.WalkDir(m.home, func(path string, entry fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		tree[strings.TrimPrefix(path, m.home)] = entry.Type().String() + string(data)
		return err
	}))
	return tree
}

func (m machine) tryInit(request install.Request) (*install.Plan, error) {
	if request.Folder = m.root; request.Executable == "" {
		request.Executable = "/opt/onscope"
	}
	plan, err := install.PlanInit(m.Context(), request)
	if err == nil {
		err = plan.Apply()
	}
	return plan, err
}

func (m machine) init(request install.Request) *install.Plan {
	m.Helper()
	plan, err := m.tryInit(request)
	m.check(err)
	return plan
}

func (m machine) uninstall(scope agent.Scope, agents ...string) {
	m.Helper()
	plan, err := install.PlanUninstall(m.Context(), m.root, scope, agents)
	m.check(err)
	m.check(plan.Apply())
}

func (m machine) expectTree(want map[string]string, when string) {
	m.Helper()
	if diff := cmp.Diff(want, m.tree()); diff != "" {
		m.Errorf("%s:\n%s", when, diff)
	}
}

func everything(scope agent.Scope) install.Request {
	request := install.Request{
		Scope: scope, Agents: clients.All().Names(), Preset: config.Unattended, Locale: locale.Traditional,
		PullRequestTemplate: true,
	}
	if scope == agent.User {
		request.Agents = clients.With(agent.HasHooks).Names()
	}
	return request
}

// sample is what each kind of file holds before init.
type sample struct{ settings, rules, config string }

var samples = map[string]sample{
	"empty files": {},
	"hollow":      {"{ }", "\n", "\n"},
	"empty containers": {
		"{\n  \"hooks\": {\n    \"Stop\": [],\n    \"AfterAgent\": [ ]\n  }\n}\n", "@AGENTS.md\n", "[ask]\n",
	},
	"one line": {
		`{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"make lint"}]}]},"x":1.50}`, "# Rules",
		`preset = "watch"`,
	},
	"CRLF and tabs": {
		"{\r\n\t\"theme\": \"深色\\u00e9\"\r\n}\r\n", "# 規則\r\n\r\n- 一\r\n\r\n", "# mine\r\nPreset='off' # why\r\n",
	},
	"marks and mixed": {"\n\n{\"hooks\": {}\n}  ", "\ufeffa\r\nb\n", "\ufefflocale = \"en\"\n"},
	"another tool's hook": {
		`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "other hook claude --event Stop"}]}]}}`,
		"a\rb\r", "lock = [\n  \"a\",\n]\n",
	},
}

func (m machine) furnish(scope agent.Scope, s sample) {
	places := agent.Places{Root: m.root, Home: m.home, Getenv: os.Getenv}
	for _, client := range clients.All() {
		layout := client.Install.Layout(scope, places)
		if client.Hooks != nil && client.Hooks.File != nil {
			// That file is onscope's alone.
			layout.Settings = ""
		}
		for path, text := range map[string]string{layout.Settings: s.settings, layout.Rules: s.rules} {
			if path != "" {
				m.check(files.Write(path, []byte(text), 0o644))
			}
		}
	}
	m.write(map[agent.Scope]string{
		agent.Local: config.LocalFile, agent.Project: config.ProjectFile,
		agent.User: "../.config/onscope/config.toml",
	}[scope], s.config)
	m.write("docs/PULL_REQUEST_TEMPLATE.md", s.rules)
	m.write(".claude/commands/", "")
}

func roundTrip(m machine, scope agent.Scope) {
	m.Helper()
	before := m.tree()
	m.init(everything(scope))
	installed := m.tree()
	if got := wiring.Installed(m.root); len(got) != len(everything(scope).Agents) || len(got[0].Drift) > 0 ||
		got[0].Scope != scope {
		m.Errorf("installed: %+v", got)
	}
	m.init(everything(scope))
	m.expectTree(installed, "a second init changed something")
	m.init(install.Request{
		Scope: scope, Agents: []string{"claude"}, Preset: config.Daily, Executable: "/elsewhere/onscope",
	})
	m.uninstall(scope)
	m.expectTree(before, "uninstall did not restore")
	if left, _ := os.ReadDir(m.state); len(left) > 0 {
		m.Errorf("the state folder still holds %v", left)
	}
}

func TestUninstallRestoresEveryByte(t *testing.T) {
	for _, scope := range agent.Scopes() {
		t.Run(string(scope)+"/nothing", func(t *testing.T) {
			m := newMachine(t)
			m.git("init", "-q", "--template=")
			roundTrip(m, scope)
		})
		t.Run(string(scope)+"/outside git", func(t *testing.T) { roundTrip(newMachine(t), scope) })
		for name, s := range samples {
			t.Run(string(scope)+"/"+name, func(t *testing.T) {
				m := newMachine(t)
				m.git("init", "-q")
				m.furnish(scope, s)
				roundTrip(m, scope)
			})
		}
	}
}

func FuzzRoundTrip(f *testing.F) {
	for _, s := range samples {
		f.Add(s.settings, s.rules, s.config)
	}
	f.Add("// mine\n{\"hooks\": { // none\n\"AfterAgent\": [/* yet */]}}", "<!-- onscope:end -->", "preset =")
	f.Fuzz(func(t *testing.T, settings, rules, toml string) {
		m := newMachine(t)
		m.write(".gemini/settings.json", settings)
		m.write("GEMINI.md", rules)
		m.write(config.ProjectFile, toml)
		before := m.tree()
		_, err := m.tryInit(install.Request{Scope: agent.Project, Agents: []string{"gemini"}, Preset: config.Watch})
		if err == nil && strings.Contains(strings.ToLower(settings+rules+toml), "onscope") {
			return
		}
		if err == nil {
			m.uninstall(agent.Project)
		}
		m.expectTree(before, "after a refusal or an uninstall")
	})
}

func TestUninstallKeepsLaterEdits(t *testing.T) {
	m := newMachine(t)
	m.init(install.Request{Scope: agent.Project, Agents: []string{"claude"}, Preset: config.Watch})
	m.write("CLAUDE.md", "Before.\n\n"+m.read("CLAUDE.md")+"\nAfter.\n")
	m.write(config.ProjectFile, m.read(config.ProjectFile)+"lock = [\"tests\"]\n")
	m.write(".claude/settings.json", strings.NewReplacer(
		"{\n  \"hooks\"", "{\n  \"model\": \"mine\",\n  \"hooks\"",
		"\"Stop\": [\n      {\n        \"hooks\": [",
		"\"Stop\": [\n      {\n        \"hooks\": [\n          {\"command\": \"mine\"},",
	).Replace(m.read(".claude/settings.json")))
	m.uninstall(agent.Project)
	for name, want := range map[string]string{
		"CLAUDE.md":        "Before.\n\nAfter.\n",
		config.ProjectFile: "lock = [\"tests\"]\n",
		".claude/settings.json": "{\n  \"model\": \"mine\",\n  \"hooks\": {\n    \"Stop\": [\n      {\n" +
			"        \"hooks\": [\n          {\"command\": \"mine\"}\n        ]\n      }\n    ]\n  }\n}\n",
	} {
		if got := m.read(name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestLinkedRulesGetOneBlockWhichStaysWhileItIsNeeded(t *testing.T) {
	m := newMachine(t)
	m.write("AGENTS.md", "Ours.\n")
	m.check(os.Symlink("AGENTS.md", m.path("CLAUDE.md")))
	before := m.tree()
	m.init(install.Request{Scope: agent.Project, Agents: []string{"claude", "codex"}})
	m.uninstall(agent.Project, "claude")
	if got := strings.Count(m.read("AGENTS.md"), "onscope:begin"); got != 1 {
		t.Errorf("AGENTS.md has %d blocks", got)
	}
	m.uninstall(agent.Project, "codex")
	m.expectTree(before, "after both have gone")
}

func TestAFailedWritePutsTheOtherFilesBack(t *testing.T) {
	m := newMachine(t)
	m.write("CLAUDE.md", "Mine.\n")
	// Its folder cannot be made, which only shows when it is written.
	m.check(os.Symlink(m.path(".claude/settings.json/commands"), m.path("commands")))
	m.write(".claude/", "")
	m.check(os.Symlink(m.path("commands"), m.path(".claude/commands")))
	before := m.tree()
	if _, err := m.tryInit(install.Request{Scope: agent.Project, Agents: []string{"claude"}}); err == nil ||
		!strings.Contains(err.Error(), "cannot write") {
		t.Errorf("got %v", err)
	}
	m.expectTree(before, "after the failure")
}

func TestAnEditSincePlanningStopsEverything(t *testing.T) {
	m := newMachine(t)
	plan, err := install.PlanInit(t.Context(), install.Request{
		Folder: m.root, Scope: agent.Project, Agents: []string{"claude"},
	})
	m.check(err)
	m.write("CLAUDE.md", "Just saved.\n")
	before := m.tree()
	if plan.Apply() == nil {
		t.Error("the plan was applied")
	}
	m.expectTree(before, "after the refusal")
}

func TestAReceiptOfVersionOneIsStillRead(t *testing.T) {
	m := newMachine(t)
	m.init(install.Request{Scope: agent.Project, Agents: []string{"claude"}})
	sample, err := os.ReadFile(filepath.Join("testdata", "receipt-v1.json"))
	m.check(err)
	m.check(files.Write(filepath.Join(m.state, "installs", userdirs.Key(m.path(".claude/settings.json"))+".json"),
		sample, 0o600))
	m.uninstall(agent.Project)
	if got := m.read(".claude/settings.json"); got != "{\"hooks\": {}}\n" {
		t.Errorf("got %q", got)
	}
}

func TestTheProgramIsOneThatWillBeFound(t *testing.T) {
	bin := t.TempDir()
	onPath, temporary := filepath.Join(bin, "onscope"), "/tmp/go-build1/b001/exe/onscope"
	if err := os.WriteFile(onPath, nil, 0o755); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		scope                              agent.Scope
		path, executable, program, warning string
	}{
		{agent.Local, bin, onPath, onPath, ""},
		{agent.User, "", "/it's a $HOME/tool", "/it's a $HOME/tool", ""},
		{agent.Local, "", temporary, "onscope", "go install"},
		{agent.User, "", "/cache/0f/" + strings.Repeat("0f", 32) + "-d/onscope", "onscope", "go install"},
		{agent.Local, bin, temporary, "onscope", "not the one running now"},
		{agent.Project, bin, onPath, "onscope", ""},
		{agent.Project, "", "/opt/onscope", "onscope", "Add /opt to PATH"},
	} {
		m := newMachine(t)
		t.Setenv("PATH", c.path)
		warnings := m.init(install.Request{
			Scope: c.scope, Agents: []string{"claude"}, Executable: c.executable,
		}).Warnings
		if got := wiring.Installed(m.root)[0].Program; got != c.program {
			t.Errorf("%+v: the program is %q", c, got)
		}
		if (len(warnings) > 0) != (c.warning != "") || !strings.Contains(fmt.Sprint(warnings), c.warning) {
			t.Errorf("%+v: warnings: %v", c, warnings)
		}
	}
}
