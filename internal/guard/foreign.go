package guard

import (
	"os"
	"slices"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/agent/wiring"
	"onscope/internal/guard/session"
	"onscope/internal/store/journal"
)

// foreign answers a product that has loaded another client's hooks. It never blocks, and says once a session that
// the product is not guarded, unless that has hooks of its own.
func (c *call) foreign() agent.Reply {
	if c.StateDir == "" || c.event.Subagent != "" || !c.session.Claim("foreign") {
		return agent.Reply{}
	}
	reason := c.say(notGuarded, c.event.Foreign)
	for _, client := range clients.With(agent.HasHooks) {
		if client.Title != c.event.Foreign {
			continue
		}
		if c.hasOwnHooks(client) {
			return agent.Reply{}
		}
		reason = c.say(notSetUp, client.Title, client.Name)
	}
	// The notice says it even if the journal cannot.
	_ = c.log(journal.Record{Kind: journal.NotChecked, Reason: reason})
	return agent.Reply{Notice: "onscope: " + reason}
}

// hasOwnHooks reports whether a client's own hooks have run in this session, or are about to.
func (c *call) hasOwnHooks(client *agent.Client) bool {
	_, err := os.Stat(session.Open(c.StateDir, client.Name, c.event.Session).Path(""))
	if err == nil || c.launch != nil {
		return true
	}
	return slices.ContainsFunc(wiring.Installed(c.folder), func(found wiring.Installation) bool {
		return found.Client == client && found.Settings != ""
	})
}
