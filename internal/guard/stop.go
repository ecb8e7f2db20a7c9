package guard

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"onscope/internal/agent"
	"onscope/internal/check/disclosure"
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
		verdict = c.checkWork(ctx, state, event, reply)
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
		addNotice(reply, report.Notice(nil, nil, failures, language))
		logErr = errors.Join(logErr, c.logOutcome(turn, nil, work.Report{}, failures))
	} else {
		gaps := c.worthTelling(verdict)
		addNotice(reply, report.Notice(effects.Tell, verdict.Disclosure, gaps, language))
		logErr = c.logOutcome(turn, effects.Tell, verdict, gaps)
	}
	if logErr != nil {
		addNotice(reply, c.say(notLogged, logErr))
	}
	c.keepTurn(reply)
	if c.launch != nil {
		c.trace(session.TraceEntry{
			Message: event.Message, SentBack: reply.SendBack != "",
			Findings: verdict.Findings, Conversation: c.conversation(),
		})
	}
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

func (c *call) checkWork(ctx context.Context, state State, event Event, reply *agent.Reply) work.Report {
	task := state.Task
	j := c.judge(task.Settings)
	w := c.gather(ctx, j, state, event)
	owed := c.ledger(task.Settings)
	owed.Fill(ctx, &w, task.Start)
	c.noteTurn(w)
	j.Earlier = state.earlierFindings()
	j.EarlierAt = state.EarlierAt
	alreadyReviewed := !state.EarlierAt.Before(task.Start) && task.CheckedCalls == event.Calls
	if j.Config.Preset.Reviews() && !alreadyReviewed && c.Getenv(session.RehearsalVariable) == "" {
		reviewer := review.AtTurnEnd(c.Client.Name, j.Root, c.StateDir, j.Config)
		reviewer.Transcript = c.event.Transcript
		reviewer.LogAs = c.inSession(journal.Record{Turn: strconv.Itoa(state.Turns)})
		reviewer.Asking = func(int) { c.clock.extend(reviewer.Timeout()) }
		j.Reviewer = reviewer.Review
	}
	verdict := j.VerdictBy(ctx, w, c.clock.judging.C)
	// This comes before a send-back too, since the agent may never answer that.
	c.tellOfLedger(reply, owed.Record(ctx, &w, verdict, false))
	return verdict
}

func (c *call) judge(settings Settings) judge.Judge {
	return judge.Judge{Root: settings.Root, StateDir: c.StateDir, Config: settings.Config}
}

func (c *call) logOutcome(turn string, told []work.Finding, verdict work.Report, gaps []work.NotChecked) error {
	if len(gaps) > 0 {
		ofTurn := c.inSession(journal.Record{Turn: turn})
		if err := journal.AppendGaps(c.StateDir, ofTurn, gaps, c.config().Log.Keep); err != nil {
			return err
		}
	}
	if len(told) == 0 && verdict.Disclosure == nil {
		return nil
	}
	return c.log(journal.Record{
		Kind: journal.Outcome, Turn: turn, Findings: journal.Findings(told),
		Disclosure: verdict.Disclosure, Reason: disputeOf(verdict),
	})
}

// disputeOf returns the reason that the agent gave with "SCOPE-DELTA: none", if that disputed anything.
func disputeOf(verdict work.Report) string {
	if !slices.ContainsFunc(verdict.Findings, func(f work.Finding) bool { return f.State == work.Disputed }) {
		return ""
	}
	statement, _ := disclosure.Parse(verdict.Message)
	return statement.Dispute
}
