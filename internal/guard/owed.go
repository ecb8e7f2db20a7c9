package guard

import (
	"context"
	"strings"
	"time"

	"onscope/internal/agent"
	"onscope/internal/judge/ledger"
	"onscope/internal/report"
	"onscope/internal/store/config"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

// reminderDeadline bounds the wait of a session's first prompt. What could not be looked for by then stays owed.
const reminderDeadline = 3 * time.Second

func (c *call) ledger(settings Settings) ledger.Ledger {
	return ledger.Ledger{Root: settings.Root, StateDir: c.StateDir, Config: settings.Config}
}

// remind tells the agent of a new session what earlier ones have left.
func (c *call) remind(ctx context.Context, settings Settings, reply *agent.Reply) {
	if settings.Config.Preset == config.Off {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, reminderDeadline)
	defer cancel()
	items, err := c.ledger(settings).List(ctx)
	c.tellOfLedger(reply, err)
	reply.Context = strings.TrimSpace(reply.Context + "\n\n" + report.Reminder(items, settings.Config.Language()))
}

func (c *call) tellOfLedger(reply *agent.Reply, err error) {
	if err != nil {
		addNotice(reply, "onscope: "+plain.Line(locale.Explain(err, c.config().Language())))
	}
}
