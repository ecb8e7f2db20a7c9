// Package judge is the one way from a Work to a verdict. It gathers what check.Run
// may not fetch for itself: the private dismissals, the reviewer's answer, and edits to the guard.
package judge

import (
	"context"
	"slices"
	"time"

	"onscope/internal/check"
	"onscope/internal/evidence/git"
	"onscope/internal/store/config"
	"onscope/internal/store/dismissal"
	"onscope/internal/work"
)

// Judge gives verdicts on one project's work.
type Judge struct {
	Root string
	// StateDir holds the private dismissals. It may be empty.
	StateDir string
	Config   config.Config
	// Reviewer, if set, is asked for a second opinion.
	Reviewer Reviewer
	// TrustConfigEdits is set when the change is the user's own, judged by the config that it contains.
	TrustConfigEdits bool
	// Why is set for a report that also lists what was excused.
	Why bool
	// Earlier and EarlierAt are as in check.Config.
	Earlier   []work.Finding
	EarlierAt time.Time
}

// Project names the project in the journal and in private dismissals, the same from each of its work trees.
func (j Judge) Project() string { return git.Repo{Root: j.Root}.MainRoot() }

// Verdict judges one piece of work: by the rules first, and then by the reviewer, which gets their findings as leads.
func (j Judge) Verdict(ctx context.Context, w work.Work) work.Report {
	narrowSpec(&w)
	cfg := j.Config
	if j.StateDir != "" {
		private, err := dismissal.Private(j.StateDir, j.Project())
		if err != nil {
			w.Gaps = append(slices.Clone(w.Gaps), work.Gap{Check: "dismissals", Reason: noDismissals.With(err)})
		}
		cfg.Dismiss = slices.Concat(cfg.Dismiss, private)
	}
	if w.Change != nil {
		w.Weakenings = slices.Concat(w.Weakenings, j.weakenings(w.Change))
	}
	options := cfg.Options()
	options.Why = j.Why
	pending := check.Start(w, check.Config{Options: options, Earlier: j.Earlier, EarlierAt: j.EarlierAt})
	if j.Reviewer != nil {
		w.Review = j.Reviewer(ctx, &w, pending.Leads())
	}
	return pending.Finish(w.Review)
}
