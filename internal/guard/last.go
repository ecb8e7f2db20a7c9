package guard

import (
	"time"

	"onscope/internal/agent"
	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/record"
	"onscope/internal/guard/session"
	"onscope/internal/report"
	"onscope/internal/work"
)

// noteTurn takes down the facts of the work that a stop judges.
func (c *call) noteTurn(w work.Work) {
	turn := record.New(&w).Turn(c.roleOf)
	turn.Time = time.Now()
	turn.Agent = c.Client.Name
	c.turn = &turn
}

func (c *call) roleOf(path string) record.Role {
	switch {
	case code.RoleUnder(c.config().Paths, path) == code.Test:
		return record.TestFile
	case code.IsSafeguard(c.config().Paths, path):
		return record.GateFile
	}
	return ""
}

// keepTurn saves the record for `onscope last` and, once the turn may end, adds the receipt if the user wants one.
func (c *call) keepTurn(reply *agent.Reply) {
	if c.turn == nil {
		return
	}
	if err := session.SaveLastTurn(c.StateDir, c.root, *c.turn); err != nil {
		addNotice(reply, c.say(notLogged, err))
	}
	changedSomething := c.turn.Changed+len(c.turn.Commits) > 0
	if c.config().Receipt && changedSomething && reply.SendBack == "" {
		addNotice(reply, report.Receipt(*c.turn, c.config().Language()))
	}
}
