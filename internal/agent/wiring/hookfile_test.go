package wiring

import (
	"os"
	"strings"
	"testing"

	"onscope/internal/agent"
)

// pluginClient has its hooks in a file of onscope's own.
var pluginClient = &agent.Client{
	Name: "sample",
	Install: agent.InstallPart{Layout: func(_ agent.Scope, places agent.Places) agent.Layout {
		return agent.Layout{Settings: places.Root + "/plugin.js"}
	}},
	Hooks: &agent.HookPart{
		Events: []agent.HookEvent{{Name: "stop", Kind: agent.Stop}},
		File: &agent.HookFile{
			Render:  func(call agent.Wiring) string { return "run(<" + call.Program + ">)\n" },
			Program: func(text string) string { return strings.Join(agent.Between(text, "<", ">"), "") },
		},
	},
}

func TestHooksInAFileOfTheirOwn(t *testing.T) {
	site := SiteAt(pluginClient, agent.Project, t.TempDir())
	call := agent.Wiring{Program: "/gone/onscope"}
	if _, err := site.WithHooks("somebody's own plugin", call); err == nil {
		t.Error("a file that is not ours was overwritten")
	}
	text, err := site.WithHooks("", call)
	if err != nil {
		t.Fatal(err)
	}
	for saved, drifts := range map[string]int{text: 0, "return;" + text: 1} {
		if err := os.WriteFile(site.Settings, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		found := site.installations()
		if len(found) != 1 || found[0].Program != call.Program || len(found[0].Drift) != drifts {
			t.Errorf("%q: got %+v", saved, found)
		}
	}
	if left, err := site.Without(site.Written()[0], text); left != "" || err != nil {
		t.Errorf("uninstalling leaves %q, %v", left, err)
	}
	for after, want := range map[string]int{"": 1, "return;" + text: 1, "run(</bin/true>)": 1, text + "\n": 0} {
		if got := weakenedFile(pluginClient, text, after); len(got) != want {
			t.Errorf("%q: got %v", after, got)
		}
	}
}
