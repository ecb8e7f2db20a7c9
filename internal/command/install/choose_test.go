//go:build !windows

package install_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/agent/wiring"
	"onscope/internal/command/install"
	"onscope/internal/store/config"
)

func TestPlainInitPassesOverAClientThatWasNeverUsed(t *testing.T) {
	for _, c := range []struct{ onPath, used, want string }{
		{"claude codex gemini", ".codex", "codex"},
		{"claude gemini", ".claude .codex", "claude codex"},
		{"claude codex gemini copilot opencode", ".claude", "claude"},
		{"claude copilot opencode", ".copilot .local/share/opencode/opencode.db", "copilot opencode"},
		// `opencode --version` alone makes its folder of settings.
		{"claude copilot opencode", ".copilot .config/opencode", "copilot"},
		{"claude codex gemini copilot opencode", "", "name yours with --agent"},
		{"gemini", "", "gemini"},
		{"copilot", "", "copilot"},
		{"", "", "claude"},
		{"codex gemini", "", "name yours with --agent"},
	} {
		m := newMachine(t)
		bin := t.TempDir()
		t.Setenv("PATH", bin)
		for name := range strings.FieldsSeq(c.onPath) {
			m.check(os.WriteFile(filepath.Join(bin, name), nil, 0o755))
		}
		for folder := range strings.FieldsSeq(c.used) {
			m.write("../"+folder+"/", "")
		}
		plan, err := install.PlanInit(t.Context(), install.Request{Folder: m.root, Scope: agent.Local})
		if err != nil && !strings.HasSuffix(err.Error(), c.want) {
			t.Errorf("%+v: %v", c, err)
		}
		if err == nil && strings.Join(clients.List(plan.Clients).Names(), " ") != c.want {
			t.Errorf("%+v: got %q", c, clients.List(plan.Clients).Names())
		}
	}
}

func TestAClientThatHadOnlyTheRulesGainsItsHooks(t *testing.T) {
	for _, scope := range agent.Scopes() {
		m := newMachine(t)
		m.git("init", "-q")
		m.init(install.Request{Scope: scope, Agents: []string{"claude", "copilot"}})
		copilot, err := clients.All().Find("copilot")
		m.check(err)
		hooks := wiring.SiteAt(copilot, scope, m.root).Settings
		// An earlier release wrote the rules, and kept only those out of git.
		m.check(os.Remove(hooks))
		exclude := filepath.Join(m.root, ".git", "info", "exclude")
		patterns, _ := os.ReadFile(exclude)
		m.write(".git/info/exclude", strings.ReplaceAll(string(patterns), "/.github/hooks/onscope.json\n", ""))

		m.init(install.Request{Scope: scope})
		if installed := wiring.Installed(m.root); len(installed) != 2 || installed[1].Settings != hooks {
			t.Errorf("%s: %+v", scope, installed)
		}
	}
}

func TestASubFolderHasItsOwnInstallation(t *testing.T) {
	top := newMachine(t)
	top.git("init", "-q", "--template=")
	top.write("web/main.go", "")
	top.init(install.Request{Scope: agent.Project, Agents: []string{"claude"}, Preset: config.Daily})
	before := top.tree()
	web := top
	web.root = top.path("web")

	web.init(install.Request{Scope: agent.Project, Agents: []string{"claude"}, Preset: config.Watch})
	web.init(install.Request{Scope: agent.Local, Agents: []string{"claude", "gemini"}})
	var got []string
	for _, found := range wiring.Installed(web.root) {
		got = append(got, wiring.Shorten(top.root, found.Settings))
	}
	const want = ".claude/settings.local.json web/.claude/settings.json web/.gemini/settings.json"
	if strings.Join(got, " ") != want || !strings.Contains(web.read(config.ProjectFile), "watch") {
		t.Errorf("got %q, and the config %q", got, web.read(config.ProjectFile))
	}
	web.uninstall(agent.Local)
	web.uninstall(agent.Project)
	top.expectTree(before, "after uninstalling in the sub-folder")
}

func TestHardLinkedRulesStayOneFile(t *testing.T) {
	m := newMachine(t)
	m.write("AGENTS.md", "Ours.\n")
	m.check(os.Link(m.path("AGENTS.md"), m.path("CLAUDE.md")))
	before := m.tree()
	m.init(install.Request{Scope: agent.Project, Agents: []string{"claude", "codex"}})
	if got := strings.Count(m.read("AGENTS.md"), "onscope:begin"); got != 1 {
		t.Errorf("AGENTS.md has %d blocks", got)
	}
	m.uninstall(agent.Project)
	m.expectTree(before, "after uninstall")
	if !wiring.SameFile(m.path("AGENTS.md"), m.path("CLAUDE.md")) {
		t.Error("the link was split")
	}
}

func TestTheDraftOfAKilledRunIsRemoved(t *testing.T) {
	m := newMachine(t)
	before := m.tree()
	m.write(".onscope-draft-123", "half")
	m.init(install.Request{Scope: agent.Project, Agents: []string{"claude"}})
	m.uninstall(agent.Project)
	m.expectTree(before, "after the next run")
}
