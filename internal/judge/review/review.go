// Package review asks a model whether the work is what was asked.
//
// The quick review is one self-contained question, answered without tools. The thorough review starts a read-only
// copy of the user's client in the project. The reviewer's word counts for no more than the agent's: an item of
// its answer is used only if what it quotes or cites exists.
package review

import (
	"cmp"
	"context"
	"time"

	"onscope/internal/store/config"
	"onscope/internal/store/journal"
	"onscope/internal/work"
)

// Variable is set for the reviewer's process, so that installed hooks leave it alone.
const Variable = "ONSCOPE_REVIEWER"

// Reviewer holds one project's work against what was asked.
type Reviewer struct {
	// Agent names the client. If it is empty, it is one on PATH, by preference one that is guarded in the project.
	Agent          string
	Root, StateDir string
	Config         config.Config
	// Quick asks for the quick review. With [review] command, every review is quick.
	Quick bool
	// Blind keeps the agent's own account from a thorough review, which then looks for gaps and untested cases too.
	Blind bool
	// Routine is set when nobody asked for this very review, so that a conversation or a trivial turn gets none.
	Routine bool
	// Asking, if set, is told the size of each question before it is sent. It may be called concurrently.
	Asking func(bytes int)
	// Transcript is that of the session whose turn is reviewed, if the hook asks.
	Transcript string
	// LogAs names the project, session and turn in the journal. Without a project, nothing is logged.
	LogAs journal.Record
}

// AtTurnEnd returns the reviewer that a preset calls for at the end of a turn.
func AtTurnEnd(agent, root, stateDir string, cfg config.Config) Reviewer {
	return Reviewer{
		Agent: agent, Root: root, StateDir: stateDir, Config: cfg,
		Quick: cfg.Preset == config.Careful, Routine: true,
	}
}

// IsQuick reports whether the review is the quick one.
func (r Reviewer) IsQuick() bool { return r.Quick || len(r.Config.Review.Command) > 0 }

// Timeout is how long a review may take.
func (r Reviewer) Timeout() time.Duration {
	if r.IsQuick() {
		return cmp.Or(r.Config.Review.QuickTimeout, config.Default().Review.QuickTimeout)
	}
	return cmp.Or(r.Config.Review.Timeout, config.Default().Review.Timeout)
}

// Review returns the judgements that hold. If there is no whole verdict, Failure says why.
// It returns nil, and costs nothing, for work that needs no review. The leads are what the rules found.
func (r Reviewer) Review(ctx context.Context, w *work.Work, leads []work.Finding) *work.Review {
	if !r.isCalledFor(w, leads) {
		return nil
	}
	ctx, cancel := context.WithTimeoutCause(ctx, r.Timeout(), timedOut.With(config.FormatDuration(r.Timeout())))
	defer cancel()
	started := time.Now()
	var review *work.Review
	if r.IsQuick() {
		review = r.quick(ctx, w, leads)
	} else {
		review = r.thorough(ctx, w)
	}
	if review.Cost.Calls > 0 {
		review.Cost.Milliseconds = time.Since(started).Milliseconds()
		r.log(review.Cost)
	}
	return review
}

func (r Reviewer) log(cost work.ReviewCost) {
	if r.LogAs.Project == "" || r.StateDir == "" {
		return
	}
	record := r.LogAs
	record.Kind = journal.Review
	record.Review = &cost
	// The report carries the cost too, and a verdict that was paid for must not be lost to a full disk.
	_ = journal.Append(r.StateDir, record, r.Config.Log.Keep)
}

func failed(cause error) *work.Review { return &work.Review{Failure: asItStands.With(cause)} }
