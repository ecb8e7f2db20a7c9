package guard

import (
	"context"
	"slices"
	"sync"
	"time"

	"onscope/internal/check"
	"onscope/internal/evidence/change"
	"onscope/internal/evidence/git"
	"onscope/internal/guard/session"
	"onscope/internal/judge"
	"onscope/internal/work"
)

// MaxMessage bounds the final message that is judged. No model writes a tenth of it in one reply.
const MaxMessage = 1 << 20

// gather returns the work since the task's baseline.
func (c *call) gather(ctx context.Context, j judge.Judge, state State, event Event) work.Work {
	task := state.Task
	spans, whole := c.calls().Spans()
	w := work.Work{
		IsTurn:          true,
		Requests:        slices.Concat(task.Settings.Requests, task.Requests),
		Limits:          append([]work.Limit{}, state.Limits...),
		Message:         event.Message,
		SubagentReports: task.Reports,
		Spec:            task.Settings.Spec,
		Commands:        session.CommandsOf(spans, whole, task.Start),
	}
	c.conversation().Fill(&w)
	if task.StartUnseen {
		w.Gaps = append(w.Gaps, work.Gap{Check: "guard", Reason: startUnseen.With(), Incomplete: true})
	}
	if event.MessageUnread {
		reason := messageUnread.With(event.Transcript)
		w.Gaps = append(w.Gaps, work.Gap{Check: "wording", Reason: reason, Incomplete: true})
	}
	if event.MessageTooLong {
		reason := hugeMessage.With(MaxMessage >> 20)
		w.Gaps = append(w.Gaps, work.Gap{Check: "wording", Reason: reason, Incomplete: true})
	}

	period := session.Period{Start: task.Start, End: event.Time, LastPrompt: state.PromptedAt}
	activity := session.ActivityOf(spans, period)
	activity.OthersWrites = sync.OnceValue(func() map[string]change.Interval {
		return c.calls().OthersWrites(c.StateDir, period)
	})
	if !activity.IsIdle() && (git.Repo{Root: j.Root}).IsLarge() {
		// The wait for git leaves a core idle. In a small project it is too short to pay for the extra work.
		go check.Preload()
	}
	gitCtx, cancel := context.WithTimeout(ctx, gitDeadline)
	defer cancel()
	j.AddChange(gitCtx, &w, c.watch(taskWatch), activity)
	if w.Change == nil && activity.IsIdle() {
		// What the agent did not touch cannot be its change, so the wording of a mere answer is not judged.
		w.Change = &work.Change{Partial: true}
	}
	// Tests may have passed where no hook saw them, as before a fork. That result holds until something is edited.
	if !state.UnseenAt.IsZero() && !isEditedSince(w.Change, state.UnseenAt) {
		w.Commands.Partial = true
	}
	return w
}

func isEditedSince(changed *work.Change, since time.Time) bool {
	isNewer := func(file work.File) bool { return !file.ChangedAt.Before(since) }
	return changed != nil && slices.ContainsFunc(changed.Files, isNewer)
}

func (c *call) checkUntouched(ctx context.Context, state State) work.Report {
	gitCtx, cancel := context.WithTimeout(ctx, gitDeadline)
	defer cancel()
	activity := change.Activity{Everything: true, OnlyObserves: true}
	found := c.watch(readOnlyWatch).Since(gitCtx, state.Task.Settings.Root, activity)
	w := work.Work{IsTurn: true, ReadOnly: true, Change: found.Change, Gaps: found.Gaps}
	if w.Change == nil {
		w.Change = &work.Change{}
	}
	if c.turn == nil {
		// A read-only turn can run no check.
		c.noteTurn(work.Work{Change: w.Change, Commands: &work.CommandLog{}})
	}
	return c.judge(state.Task.Settings).Verdict(ctx, w)
}

// worthTelling returns the gaps that the user should hear of: every one that leaves the turn unjudged,
// and once a session each that is merely a limit.
func (c *call) worthTelling(verdict work.Report) []work.NotChecked {
	// Each gap that is remembered is a file of state, so past these they are remembered by their reason alone.
	const mostRemembered = 20
	var told []work.NotChecked
	isNew := map[string]bool{}
	for i, gap := range verdict.NotChecked {
		key := gap.Reason
		if i < mostRemembered {
			key = gap.Path + "\x00" + gap.Reason
		}
		_, asked := isNew[key]
		switch {
		case gap.Incomplete:
			told = append(told, gap)
			continue
		case gap.Routine:
			// Regenerated code is everyday work.
			continue
		case len(verdict.Files) == 0 && gap.Check != "code":
			// In a turn that changed nothing, the gap hides nothing.
			continue
		case !asked:
			isNew[key] = c.session.Claim(key)
		}
		if isNew[key] {
			told = append(told, gap)
		}
	}
	return told
}
