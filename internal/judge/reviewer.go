package judge

import (
	"context"
	"maps"

	"onscope/internal/work"
)

// Reviewer gives a second opinion on the work, or nil if it needs none. The leads are what the rules have found.
type Reviewer func(ctx context.Context, w *work.Work, leads []work.Finding) *work.Review

// Together returns a reviewer that asks each in turn and joins their answers, or nil if there is none to ask.
func Together(reviewers ...Reviewer) Reviewer {
	if len(reviewers) == 0 {
		return nil
	}
	return func(ctx context.Context, w *work.Work, leads []work.Finding) (all *work.Review) {
		for _, reviewer := range reviewers {
			one := reviewer(ctx, w, leads)
			if one == nil {
				continue
			}
			if all == nil {
				all = &work.Review{Cleared: map[string]string{}}
			}
			all.Items = append(all.Items, one.Items...)
			all.Faults = append(all.Faults, one.Faults...)
			maps.Copy(all.Cleared, one.Cleared)
			all.Cost.Add(one.Cost)
			if all.Failure.IsZero() {
				all.Failure = one.Failure
			}
		}
		return all
	}
}
