package launch

import (
	"context"

	"onscope/internal/judge"
	"onscope/internal/judge/review"
	"onscope/internal/store/journal"
	"onscope/internal/work"
)

// reviewer returns the reviews that the run calls for as one, or nil if it calls for none.
// The hook has asked what a preset calls for, so that answer is normally a stored one.
func (r *started) reviewer(j judge.Judge, told story) judge.Reviewer {
	agentName := ""
	if r.client != nil {
		agentName = r.client.Name
	}
	routine := review.AtTurnEnd(agentName, r.Root, r.StateDir, r.Config)
	routine.Asking = r.Asking
	routine.LogAs = journal.Record{Project: j.Project(), Agent: agentName}
	askedFor := routine
	askedFor.Routine = false
	askedFor.Quick = false
	askedFor.Blind = true

	var reviews []judge.Reviewer
	// A final message that could not be read is no reason to pass over the review.
	isDue := r.Config.Preset.Reviews() && told.finished
	switch {
	case r.Review && askedFor.IsQuick():
		return askedFor.Review
	case isDue && routine.IsQuick():
		reviews = append(reviews, routine.Review)
	case isDue:
		reviews = append(reviews, func(ctx context.Context, w *work.Work, leads []work.Finding) *work.Review {
			asFirstTold := *w
			asFirstTold.Message = told.firstAccount
			return routine.Review(ctx, &asFirstTold, leads)
		})
	}
	if r.Review {
		reviews = append(reviews, askedFor.Review)
	}
	return judge.Together(reviews...)
}
