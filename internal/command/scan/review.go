package scan

import (
	"context"
	"sync"

	evidence "onscope/internal/evidence/change"
	"onscope/internal/judge"
	"onscope/internal/judge/review"
	"onscope/internal/store/journal"
	"onscope/internal/work"
)

// maxFailuresInARow ends the asking, since a model that is down would cost its whole timeout for every turn.
const maxFailuresInARow = 5

// reviews has the turns of a scan reviewed, or only counts what that would take.
type reviews struct {
	isEstimate bool

	mu   sync.Mutex
	cost work.ReviewCost
	// counted holds the keys of the questions in an estimate. A second one of the same gets the stored answer.
	counted  map[string]bool
	failures int
	// err says why an estimate is impossible.
	err error
}

// Estimate returns how many calls and bytes it would take to review the turns. It asks no model.
func Estimate(ctx context.Context, options Options) (work.ReviewCost, error) {
	estimate := &reviews{isEstimate: true, counted: map[string]bool{}}
	if _, err := run(ctx, options, estimate); err != nil {
		return work.ReviewCost{}, err
	}
	return estimate.cost, estimate.err
}

// reviewer returns what gives a session's turns their quick review.
// The transcript goes to the client that wrote it, whose provider has seen it before.
func (r *replay) reviewer() judge.Reviewer {
	client := r.transcript.client.Name
	reviewer := review.Reviewer{
		Agent: client, Root: r.project.root, StateDir: r.judge.StateDir, Config: r.judge.Config,
		Quick: true, Routine: true, Asking: r.scanner.Asking,
		LogAs: journal.Record{Project: r.judge.Project(), Agent: client, Session: r.transcript.Session},
	}
	return func(ctx context.Context, w *work.Work, leads []work.Finding) *work.Review {
		withProject := *w
		if r.project.root != "" {
			// Only the rules file is read from it. Today's is the nearest that a past turn can have.
			withProject.Tree = evidence.OnDisk(r.project.root)
		}
		if r.scanner.reviews.isEstimate {
			r.scanner.reviews.count(reviewer.Estimate(&withProject, leads))
			return nil
		}
		return r.scanner.reviews.ask(func() *work.Review { return reviewer.Review(ctx, &withProject, leads) })
	}
}

func (r *reviews) count(cost work.ReviewCost, key string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err != nil {
		r.err = err
	}
	if !r.counted[key] {
		r.counted[key] = true
		r.cost.Add(cost)
	}
}

func (r *reviews) ask(doReview func() *work.Review) *work.Review {
	r.mu.Lock()
	hasGivenUp := r.failures >= maxFailuresInARow
	r.mu.Unlock()
	if hasGivenUp {
		return &work.Review{Failure: gaveUp.With(maxFailuresInARow)}
	}
	given := doReview()
	if given == nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cost.Add(given.Cost)
	r.failures++
	if given.Failure.IsZero() {
		r.failures = 0
	}
	return given
}
