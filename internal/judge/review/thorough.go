package review

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"onscope/internal/agent"
	"onscope/internal/system/files"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

const (
	// maxParallel is how many parts of a large diff are reviewed at once.
	maxParallel = 4
	// maxListed is how many changed files a question names. The number of the others is given.
	maxListed = 2000
)

//go:embed thorough.json
var schema string

// thoroughReview is a review in progress by a client that may read the project.
type thoroughReview struct {
	Reviewer
	work *work.Work
	diff splitChange
}

func (r Reviewer) thorough(ctx context.Context, w *work.Work) *work.Review {
	m, err := r.model(ctx, agent.ReviewSetup{Root: r.Root, Schema: schema})
	switch {
	case err != nil:
		return failed(err)
	case r.Blind && w.Change == nil:
		return failed(nothingShown.With())
	case !r.Blind && w.Spec == nil && len(w.Requests) == 0:
		return failed(nothingAsked.With())
	}
	t := thoroughReview{Reviewer: r, work: w, diff: splitDiff(w.Change, r.Config.Ignore)}
	questions, err := t.questions()
	if err != nil {
		return failed(err)
	}
	answers := make([]work.Review, len(questions))
	var parts errgroup.Group
	parts.SetLimit(maxParallel)
	for i, q := range questions {
		parts.Go(func() error {
			answers[i] = r.ask(ctx, m, q, func(text string) work.Review { return t.readAnswer(q, text) })
			return nil
		})
	}
	// A part's failure is in its answer.
	_ = parts.Wait()
	return t.join(answers)
}

func (t thoroughReview) join(answers []work.Review) *work.Review {
	review := &work.Review{}
	items := make([][]work.ReviewItem, len(answers))
	for i, part := range answers {
		items[i] = part.Items
		review.Faults = append(review.Faults, part.Faults...)
		review.Cost.Add(part.Cost)
		if review.Failure.IsZero() {
			review.Failure = part.Failure
		}
	}
	review.Items = merge(items, review.Failure.IsZero())
	for _, path := range t.diff.unseen {
		review.Items = append(review.Items, work.ReviewItem{Verdict: work.ReviewUnseen, Path: path})
	}
	return review
}

// questions has one for each part of the diff.
func (t thoroughReview) questions() ([]question, error) {
	shared := t.sections()
	fields := templateFields{
		Root: t.Root, Schema: plain.Squeeze(schema), Blind: t.Blind, Elsewhere: t.checkedOutElsewhere(),
		HasSpec: t.work.Spec != nil, HasRequests: len(t.work.Requests) > 0, Parts: len(t.diff.parts),
	}
	questions := make([]question, len(t.diff.parts))
	for i, part := range t.diff.parts {
		diff := section{"DIFF", "The change.", strings.TrimSuffix(numbered(part), "\n"), ofOnscope}
		questions[i] = question{
			work: t.work, sections: append(slices.Clone(shared), diff),
			// The reviewer of one part may read, and quote, the others.
			pieces: slices.Concat(t.diff.parts...), alsoDependsOn: t.diff.identity,
		}
		fields.Part = i + 1
		if err := t.write(&questions[i], "thorough.txt", fields); err != nil {
			return nil, err
		}
	}
	return questions, nil
}

// sections holds the spec, the requests and the message whole: each of their parts is to be judged.
func (t thoroughReview) sections() (sections []section) {
	e := t.evidence(t.work)
	add := func(name, about, text string, v voice) {
		sections = append(sections, section{name, about, e.clean(text, math.MaxInt), v})
	}
	if spec := t.work.Spec; spec != nil {
		var list strings.Builder
		for _, requirement := range spec.Requirements {
			fmt.Fprintf(&list, "%s: %s\n", requirement.ID, plain.Squeeze(requirement.Text))
		}
		add("SPEC", "The spec.", spec.Text(), ofPerson)
		add("REQUIREMENTS", "Its requirements.", list.String(), ofPerson)
	}
	sections = append(sections, e.proposal(), e.plan())
	add("REQUESTS", "What the person asked.", strings.Join(t.work.Requests, nextRequest), ofPerson)
	sections = append(sections, e.commands())
	if !t.Blind && t.work.Message != nil {
		sections = append(sections, e.commits())
		add("FINAL-MESSAGE", "The agent's own account.", *t.work.Message, ofAgent)
	}
	listing := t.diff.listing
	if more := len(listing) - maxListed; more > 0 {
		listing = append(listing[:maxListed:maxListed], fmt.Sprintf("and %d more", more))
	}
	add("CHANGED-FILES", "The files that changed.", cmp.Or(strings.Join(listing, "\n"), "(none)"), ofRecord)
	return sections
}

// checkedOutElsewhere reports whether the change was read from commits that the work tree does not hold.
func (t thoroughReview) checkedOutElsewhere() bool {
	change := t.work.Change
	return change != nil && slices.ContainsFunc(change.Files, func(file work.File) bool {
		if !file.Unread.IsZero() {
			return false
		}
		// A file that is absent reads as empty, as its After does.
		onDisk, _ := files.ReadText(filepath.Join(t.Root, file.Path))
		return onDisk != file.After
	})
}
