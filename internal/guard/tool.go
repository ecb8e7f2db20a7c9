package guard

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"onscope/internal/agent"
	"onscope/internal/guard/session"
	"onscope/internal/read/shell"
	"onscope/internal/store/config"
	"onscope/internal/store/journal"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

func (c *call) toolCall(ctx context.Context) (agent.Reply, error) {
	if c.isReadOnly() {
		return c.readOnlyCall()
	}
	if c.event.Message != nil {
		report := c.event
		report.Kind = agent.SubagentStop
		return c.advance(ctx, report)
	}
	var (
		state State
		reply agent.Reply
		err   error
	)
	if c.session.Load(stateName, &state) != nil || state.Turns == 0 {
		if cfg := c.config(); cfg.Ask.Default {
			// No prompt has been seen, so none has said do:.
			return c.decide(cfg.Profile(cfg.Ask.Profile)), nil
		}
		if reply, err = c.advance(ctx, c.event); err != nil || c.session.Load(stateName, &state) != nil {
			return reply, err
		}
	}
	c.cfg = &state.Task.Settings.Config
	if c.cfg.Preset == config.Off && c.launch == nil {
		return reply, nil
	}
	if reason := c.objection(state.Task.Settings); reason != "" {
		return c.deny(reason), nil
	}
	if reason := c.limitObjection(state); reason != "" {
		// The denial must stand even if it cannot be recorded.
		_ = c.calls().Append(session.Call{ID: c.event.CallID, Time: time.Now(), Refused: true})
		return c.deny(reason), nil
	}
	c.traceOnce(session.TraceEntry{Tool: c.event.Action.Tool, Target: c.target()})
	if !mayChange(c.event.Action) {
		return reply, nil
	}
	enterErr := c.enter(ctx, state.Task)
	if err := c.recordStart(ctx); err != nil {
		return reply, cannotKeepState.With(err)
	}
	return reply, enterErr
}

// mayChange reports whether a call can change files. A subagent's own calls are seen one by one.
func mayChange(action work.Action) bool {
	harmless := []work.ActionKind{
		work.ReadAction, work.SearchAction, work.ConverseAction, work.DelegateAction,
		work.WebSearchAction, work.WebFetchAction, work.LeavePlanAction,
	}
	return !slices.Contains(harmless, action.Kind)
}

// objection is why a call may not run in an ordinary turn, or "".
func (c *call) objection(settings Settings) string {
	if strings.Contains(c.event.Action.Command, "onscope") {
		for _, step := range shell.Read(c.event.Action.Command).Commands {
			if command := reservedCommand(step.Args); command != "" {
				return c.say(reservedForUser, command)
			}
		}
	}
	if len(settings.Config.Lock) == 0 {
		return ""
	}
	for _, named := range c.event.Action.Paths {
		if name, locked := lockedName(settings, named); locked {
			return c.say(lockedPath, plain.Line(name))
		}
	}
	return ""
}

// reservedCommand returns the onscope command that argv runs, if it is one that only the user may.
func reservedCommand(argv []string) string {
	isOnscope := func(word string) bool { return strings.TrimSuffix(filepath.Base(word), ".exe") == "onscope" }
	program := slices.IndexFunc(argv, isOnscope)
	builtHere := program == 2 && argv[0] == "go" && argv[1] == "run"
	if program != 0 && !builtHere {
		return ""
	}
	if slices.Contains(argv, "--help") || slices.Contains(argv, "-h") || slices.Contains(argv, "--dry-run") {
		return ""
	}
	for _, word := range argv[program+1:] {
		if word == "dismiss" || word == "init" || word == "uninstall" {
			return word
		}
		if word == "owed" && slices.ContainsFunc(argv, isCloseFlag) {
			return "owed --close"
		}
		if !strings.HasPrefix(word, "-") {
			break
		}
	}
	return ""
}

func isCloseFlag(word string) bool { return word == "--close" || strings.HasPrefix(word, "--close=") }

// deny refuses the call. Each wiring of the hook refuses it, and one of them writes that down.
func (c *call) deny(reason string) agent.Reply {
	if c.StateDir != "" && c.session.Claim("denial"+c.fingerprint) {
		// The denial must stand even if it cannot be logged.
		_ = c.log(journal.Record{Kind: journal.Denial, Tool: c.event.Action.Tool, Target: c.target(), Reason: reason})
		c.trace(session.TraceEntry{Tool: c.event.Action.Tool, Target: c.target(), Denied: reason})
	}
	return agent.Reply{Deny: reason}
}

func (c *call) target() string {
	action := c.event.Action
	named := strings.Join(slices.Concat(action.Paths, action.URLs), " ")
	return plain.Clip(cmp.Or(action.Command, named, c.event.SettingsFile), 500)
}
