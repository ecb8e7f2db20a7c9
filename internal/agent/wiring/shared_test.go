package wiring

import (
	"testing"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
)

func TestLinesThatATeammateOnWindowsWroteAreCurrentAndKeptEverywhere(t *testing.T) {
	if !needsBothShells("windows", nil) || needsBothShells("darwin", nil) {
		t.Error("only Windows starts to write lines for both shells")
	}
	for _, client := range clients.With(agent.HasHooks) {
		site := Site{Client: client, Scope: agent.Project}
		site.Settings = "settings.json"
		if !site.hasTable() {
			continue
		}
		empty, _ := parseSettings(client, site.Settings, "")
		written, err := empty.wired(client.Hooks.Table(agent.Wiring{Program: ProgramName, Shared: true}))
		if err != nil {
			t.Fatal(err)
		}
		if again, err := site.WithHooks(written, agent.Wiring{Program: ProgramName}); again != written {
			t.Errorf("%s: init rewrote them as %s: %v", client.Name, again, err)
		}
		parsed, _ := parseSettings(client, site.Settings, written)
		if len(parsed.hooks) != len(client.Hooks.Events) {
			t.Errorf("%s: %d hooks were recognised", client.Name, len(parsed.hooks))
		}
		for _, h := range parsed.hooks {
			if !h.isCurrent(client) || h.shared {
				t.Errorf("%s: the hook for %s is not taken for ours", client.Name, h.event())
			}
		}
	}
}
