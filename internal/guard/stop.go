package guard

import (
	"context"
	"slices"
	"strconv"
	"time"

	"onscope/internal/agent"
	"onscope/internal/check"
	"onscope/internal/evidence/change"
	"onscope/internal/guard/session"
	"onscope/internal/judge"
	"onscope/internal/judge/review"
	"onscope/internal/report"
	"onscope/internal/store/journal"
	"onscope/internal/work"
)

// longestCall is how long a call whose end was never seen, such as one that the user refused, is taken to have run.
const longestCall = 10 * time.Minute

func (c *call) stop(ctx context.Context, state State, event Event, asked Effects, reply *agent.Reply) {
	var verdict work.Report
	if asked.CheckWork {
		verdict = c.checkWork(ctx, state, event)
	}
	if asked.CheckUntouched {
		untouched := c.checkUntouched(ctx, state)
		verdict.Findings, verdict.NotChecked = append(verdict.Findings, untouched.Findings...), append(verdict.NotChecked, untouched.NotChecked...)
	}
	var effects Effects
	if asked.CheckWork || asked.CheckUntouched {
		state, effects = Conclude(state, event, asked, verdict)
	}
	language, turn := c.config().Language(), strconv.Itoa(state.Turns)
	var logErr error
	if len(effects.SendBack) > 0 {
		reply.SendBack = report.SendBack(effects.SendBack, language)
		state.expect(reply.SendBack)
		logErr = c.log(journal.Record{Kind: journal.SendBack, Turn: turn, Findings: journal.Findings(effects.SendBack)})
	} else {
		gaps := c.worthTelling(verdict)
		addNotice(reply, report.Notice(effects.Tell, gaps, language))
		logErr = c.logOutcome(turn, effects.Tell, verdict.Disclosure, gaps)
	}
	if logErr != nil {
		addNotice(reply, c.say(notLogged, logErr))
	}
	c.trace(session.TraceEntry{Message: event.Message, SentBack: reply.SendBack != "", Findings: verdict.Findings})
	// The send-back is already counted, so the reply is safe even if the rest is lost.
	if err := c.session.Save(stateName, state); err != nil {
		c.notChecked(reply, cannotKeepState.With(err))
	}
}

func (c *call) checkWork(ctx context.Context, state State, event Event) work.Report {
	task := state.Task
	spans, whole := c.calls().Spans()
	activity, entered := activityOf(spans, task.Start, event.Time)
	if len(activity.Busy)+len(activity.Written) > 0 {
		// The wait for git leaves a core idle.
		go check.Preload()
	}
	gitCtx, cancel := context.WithTimeout(ctx, gitDeadline)
	defer cancel()
	found := c.watch(taskWatch).Since(gitCtx, task.Settings.Root, activity, entered...)
	w := work.Work{
		IsTurn: true, Requests: slices.Concat(task.Settings.Requests, task.Requests), Message: event.Message, SubagentReports: task.Reports,
		Change: found.Change, Tree: found.Tree, Gaps: found.Gaps, Spec: task.Settings.Spec,
		Commands: session.CommandsOf(spans, whole, task.Start),
	}
	if w.Change == nil && len(activity.Busy)+len(activity.Written) == 0 {
		// What the agent did not touch cannot be its change, so the wording of a mere answer is not judged.
		w.Change = &work.Change{Partial: true}
	}
	// A run that no hook saw can vouch for a claim until the agent edits something.
	editedSince := w.Change != nil && slices.ContainsFunc(w.Change.Files, func(f work.File) bool { return !f.ChangedAt.Before(state.UnseenAt) })
	w.Commands.Partial = w.Commands.Partial || !state.UnseenAt.IsZero() && !editedSince
	c.conversation().Fill(&w)
	j := c.judge(task.Settings)
	j.Earlier, j.EarlierAt = state.earlierFindings(), state.EarlierAt
	alreadyReviewed := !state.EarlierAt.Before(task.Start) && task.CheckedCalls == event.Calls
	if j.Config.Preset.Reviews() && !alreadyReviewed && c.Getenv(session.RehearsalVariable) == "" {
		reviewer := review.AtTurnEnd(c.Client.Name, j.Root, c.StateDir, j.Config)
		reviewer.LogAs = c.inSession(journal.Record{Turn: strconv.Itoa(state.Turns)})
		reviewer.Asking = func(int) { c.extend(reviewer.Timeout()) }
		j.Reviewer = reviewer.Review
	}
	return j.Verdict(ctx, w)
}

func (c *call) checkUntouched(ctx context.Context, state State) work.Report {
	gitCtx, cancel := context.WithTimeout(ctx, gitDeadline)
	defer cancel()
	found := c.watch(readOnlyWatch).Since(gitCtx, state.Task.Settings.Root, change.Activity{Everything: true})
	if found.Change == nil {
		found.Change = &work.Change{}
	}
	return c.judge(state.Task.Settings).Verdict(ctx, work.Work{IsTurn: true, ReadOnly: true, Change: found.Change, Gaps: found.Gaps})
}

func (c *call) judge(settings Settings) judge.Judge {
	return judge.Judge{Root: settings.Root, StateDir: c.StateDir, Config: settings.Config}
}

// activityOf sums up the calls since a time, and lists the other work trees in which one of them ended.
func activityOf(spans []session.Span, since, now time.Time) (activity change.Activity, entered []string) {
	for _, span := range spans {
		if span.Start.Before(since) {
			continue
		}
		if span.Root != "" && !slices.Contains(entered, span.Root) {
			entered = append(entered, span.Root)
		}
		end := span.End
		switch {
		case span.Paths != nil:
			activity.Written = append(activity.Written, span.Paths...)
			continue
		case span.Running:
			end = now
		case end.IsZero():
			end = span.Start.Add(longestCall)
		}
		activity.Busy = append(activity.Busy, change.Interval{Start: span.Start, End: end})
	}
	return activity, entered
}

// worthTelling returns the gaps that the user should hear of: every one that leaves the turn unjudged,
// and once a session each that is merely a limit. Gaps in a turn that changed nothing hide nothing,
// and regenerated code is everyday work.
func (c *call) worthTelling(verdict work.Report) []work.NotChecked {
	return slices.DeleteFunc(slices.Clone(verdict.NotChecked), func(gap work.NotChecked) bool {
		return !gap.Incomplete && (gap.Routine || len(verdict.Files) == 0 && gap.Check != "code" || !c.session.Claim(gap.Path+"\x00"+gap.Reason))
	})
}

func (c *call) logOutcome(turn string, told []work.Finding, disclosure *work.Disclosure, gaps []work.NotChecked) error {
	for _, gap := range gaps[:min(len(gaps), 20)] {
		if err := c.log(journal.Record{Kind: journal.NotChecked, Turn: turn, Target: gap.Path, Reason: gap.Reason}); err != nil {
			return err
		}
	}
	if len(told) == 0 && disclosure == nil {
		return nil
	}
	return c.log(journal.Record{Kind: journal.Outcome, Turn: turn, Findings: journal.Findings(told), Disclosure: disclosure})
}
