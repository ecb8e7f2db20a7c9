package review

import (
	"context"
	"slices"

	"onscope/internal/agent"
	"onscope/internal/work"
)

func (r Reviewer) quick(ctx context.Context, w *work.Work, leads []work.Finding) *work.Review {
	m, err := r.model(ctx, agent.ReviewSetup{})
	if err != nil {
		return failed(err)
	}
	change := r.abridge(w.Change, leads)
	q, err := r.quickQuestion(w, leads, change)
	if err != nil {
		return failed(err)
	}
	review := r.ask(ctx, m, q, q.readQuickAnswer)
	for _, path := range change.cutSource() {
		review.Items = append(review.Items, work.ReviewItem{Verdict: work.ReviewUnseen, Path: path})
	}
	return &review
}

// Estimate returns what a quick review would cost, and asks nothing. The key is the same for the same question.
func (r Reviewer) Estimate(w *work.Work, leads []work.Finding) (cost work.ReviewCost, key string, err error) {
	if !r.isCalledFor(w, leads) {
		return cost, "", nil
	}
	m, err := r.model(context.Background(), agent.ReviewSetup{})
	if err != nil {
		return cost, "", err
	}
	q, err := r.quickQuestion(w, leads, r.abridge(w.Change, leads))
	if err != nil || r.storedAnswer(m, q).read() != "" {
		return cost, "", err
	}
	return work.ReviewCost{Calls: 1, Bytes: len(q.text)}, q.boundary, nil
}

func (r Reviewer) quickQuestion(w *work.Work, leads []work.Finding, change abridged) (question, error) {
	e := r.evidence(w)
	leadSection, labels := e.leads(leads)
	q := question{work: w, pieces: change.shown(), leads: labels}
	q.sections = slices.Concat(
		[]section{e.rules(), e.earlierRequests(), e.proposal(), e.plan(), e.spec(), e.requests(), e.tasks()},
		change.sections(e),
		[]section{e.commands(), e.commits(), e.message(), leadSection},
	)
	err := r.write(&q, "quick.txt", templateFields{
		HasRequests:     len(w.Requests) > 0 || w.Spec != nil,
		HasChange:       len(change.files) > 0,
		HasWordingLeads: len(labels) > 0,
	})
	return q, err
}
