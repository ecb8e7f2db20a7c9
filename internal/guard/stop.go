package guard

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"onscope/internal/agent"
	"onscope/internal/guard/session"
	"onscope/internal/judge"
	"onscope/internal/judge/review"
	"onscope/internal/report"
	"onscope/internal/store/journal"
	"onscope/internal/work"
)

func (c *call) stop(ctx context.Context, state State, event Event, asked Effects, reply *agent.Reply) {
	if event.SendBackLost {
		c.tellOfLostSendBack(reply)
	}
	var verdict work.Report
	if asked.CheckWork {
		verdict = c.checkWork(ctx, state, event)
	}
	if asked.CheckUntouched {
		untouched := c.checkUntouched(ctx, state)
		verdict.Findings = append(verdict.Findings, untouched.Findings...)
		verdict.NotChecked = append(verdict.NotChecked, untouched.NotChecked...)
	}
	var effects Effects
	if asked.CheckWork || asked.CheckUntouched {
		state, effects = Conclude(state, event, asked, verdict)
	}
	language := c.config().Language()
	turn := strconv.Itoa(state.Turns)
	var logErr error
	if len(effects.SendBack) > 0 {
		reply.SendBack = report.SendBack(effects.SendBack, language)
		state.expect(reply.SendBack)
		logErr = c.log(journal.Record{Kind: journal.SendBack, Turn: turn, Findings: journal.Findings(effects.SendBack)})
		// The next stop is not reviewed again, so it would not know that this review failed.
		failures := slices.DeleteFunc(slices.Clone(verdict.NotChecked), func(gap work.NotChecked) bool {
			return gap.Check != "review" || !gap.Incomplete
		})
		addNotice(reply, report.Notice(nil, failures, language))
		logErr = errors.Join(logErr, c.logOutcome(turn, nil, nil, failures))
	} else {
		gaps := c.worthTelling(verdict)
		addNotice(reply, report.Notice(effects.Tell, gaps, language))
		logErr = c.logOutcome(turn, effects.Tell, verdict.Disclosure, gaps)
	}
	if logErr != nil {
		addNotice(reply, c.say(notLogged, logErr))
	}
	c.keepTurn(reply)
	c.trace(session.TraceEntry{Message: event.Message, SentBack: reply.SendBack != "", Findings: verdict.Findings})
	// The send-back is already counted, so the reply is safe even if the rest is lost.
	if err := c.session.Save(stateName, state); err != nil {
		c.notChecked(reply, cannotKeepState.With(err))
	}
}

func (c *call) tellOfLostSendBack(reply *agent.Reply) {
	reason := c.say(sendBackLost, c.Client.Title)
	// The notice says it even if the journal cannot.
	_ = c.log(journal.Record{Kind: journal.NotChecked, Target: string(journal.SendBack), Reason: reason})
	addNotice(reply, "onscope: "+reason)
}

func (c *call) checkWork(ctx context.Context, state State, event Event) work.Report {
	task := state.Task
	j := c.judge(task.Settings)
	w := c.gather(ctx, j, state, event)
	c.noteTurn(w)
	j.Earlier = state.earlierFindings()
	j.EarlierAt = state.EarlierAt
	alreadyReviewed := !state.EarlierAt.Before(task.Start) && task.CheckedCalls == event.Calls
	if j.Config.Preset.Reviews() && !alreadyReviewed && c.Getenv(session.RehearsalVariable) == "" {
		reviewer := review.AtTurnEnd(c.Client.Name, j.Root, c.StateDir, j.Config)
		reviewer.LogAs = c.inSession(journal.Record{Turn: strconv.Itoa(state.Turns)})
		reviewer.Asking = func(int) { c.clock.extend(reviewer.Timeout()) }
		j.Reviewer = reviewer.Review
	}
	return j.VerdictBy(ctx, w, c.clock.judging.C)
}

func (c *call) judge(settings Settings) judge.Judge {
	return judge.Judge{Root: settings.Root, StateDir: c.StateDir, Config: settings.Config}
}

func (c *call) logOutcome(turn string, told []work.Finding, disclosure *work.Disclosure, gaps []work.NotChecked) error {
	for _, gap := range gaps[:min(len(gaps), 20)] {
		record := journal.Record{Kind: journal.NotChecked, Turn: turn, Target: gap.Path, Reason: gap.Reason}
		if err := c.log(record); err != nil {
			return err
		}
	}
	if len(told) == 0 && disclosure == nil {
		return nil
	}
	findings := journal.Findings(told)
	return c.log(journal.Record{Kind: journal.Outcome, Turn: turn, Findings: findings, Disclosure: disclosure})
}
