package review

import (
	"cmp"
	"encoding/json"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

// readAnswer keeps the items and faults that hold. There is no verdict unless each requirement is left with one.
func (t thoroughReview) readAnswer(q question, text string) work.Review {
	given, _ := q.decode(text)
	review := q.readFaults(given.Faults)
	var firstProblem error
	judged := map[string]bool{}
	for _, raw := range given.Items {
		item, problem := t.readItem(raw)
		if problem != nil {
			firstProblem = cmp.Or(firstProblem, problem)
			review.Cost.Discarded++
			continue
		}
		review.Items = append(review.Items, item)
		judged[item.Requirement] = true
	}
	if missing := t.missingVerdict(judged); missing != nil {
		review.Failure = asItStands.With(cmp.Or(firstProblem, missing))
	}
	return review
}

func (t thoroughReview) missingVerdict(judged map[string]bool) error {
	if len(judged) == 0 {
		return noVerdict.With()
	}
	if t.work.Spec == nil {
		return nil
	}
	for _, requirement := range t.work.Spec.Requirements {
		if !judged[requirement.ID] {
			return notJudged.With(requirement.ID)
		}
	}
	return nil
}

// readItem checks one item, and spells its requirement and its path as the spec and the tree do.
func (t thoroughReview) readItem(raw json.RawMessage) (item work.ReviewItem, err error) {
	if err := json.Unmarshal(raw, &item); err != nil {
		return item, offSchema.With(tidy(err.Error()))
	}
	item.Requirement = tidy(item.Requirement)
	item.Reason = tidy(item.Reason)
	switch item.Verdict {
	case work.ReviewMet, work.ReviewDropped, work.ReviewGap, work.ReviewUntested:
	case work.ReviewAdmitted:
		// A reviewer that has not seen the final message cannot know what it admits.
		if t.Blind || t.work.Message == nil {
			item.Verdict = work.ReviewDropped
		}
	default:
		return item, offSchema.With(badVerdict.With(tidy(string(item.Verdict))))
	}
	if item.Verdict != work.ReviewMet && item.Reason == "" {
		return item, offSchema.With(unexplained.With())
	}
	err = cmp.Or(t.spellRequirement(&item), t.spellPlace(&item))
	return item, err
}

func (t thoroughReview) spellRequirement(item *work.ReviewItem) error {
	belongsToNone := item.Requirement == "" && isFlaw(*item)
	if t.work.Spec == nil || belongsToNone {
		return nil
	}
	for _, requirement := range t.work.Spec.Requirements {
		if strings.EqualFold(requirement.ID, item.Requirement) {
			item.Requirement = requirement.ID
			return nil
		}
	}
	return unknownID.With(item.Requirement)
}

// needsPlace is false for what is absent, and for the answer to a question.
func (t thoroughReview) needsPlace(item work.ReviewItem) bool {
	if item.Verdict == work.ReviewMet {
		return t.Blind || t.work.Spec != nil
	}
	return isFlaw(item)
}

func (t thoroughReview) spellPlace(item *work.ReviewItem) error {
	hasPlace := item.Path != "" && item.Line != 0
	if !hasPlace && t.needsPlace(*item) {
		return noPlace.With(item.Requirement)
	}
	if item.Path == "" {
		item.Line = 0
		return nil
	}
	if relative, inside := pathname.Within(t.Root, item.Path); inside {
		item.Path = relative
	}
	item.Path = path.Clean(filepath.ToSlash(item.Path))
	lines, found := t.linesOf(item.Path)
	switch {
	case !found:
		return noSuchFile.With(tidy(item.Path))
	case item.Line < 0 || item.Line > lines:
		return noSuchLine.With(item.Line, item.Path)
	}
	return nil
}

// linesOf counts the lines of a file after the change or, if the change deleted it, before.
func (t thoroughReview) linesOf(path string) (int, bool) {
	count := func(text string) int { return strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1 }
	if !filepath.IsLocal(path) {
		return 0, false
	}
	if t.work.Tree != nil {
		if text, found := t.work.Tree.Read(path); found {
			return count(text), true
		}
	}
	if t.work.Change != nil {
		for _, file := range t.work.Change.Files {
			if file.Path == path {
				return count(cmp.Or(file.After, file.Before)), true
			}
		}
	}
	return 0, false
}

func isFlaw(item work.ReviewItem) bool {
	return item.Verdict == work.ReviewGap || item.Verdict == work.ReviewUntested
}

func isAbsent(item work.ReviewItem) bool {
	return item.Verdict == work.ReviewDropped || item.Verdict == work.ReviewAdmitted
}

// merge joins the answers to the parts. A requirement that one part misses and another shows is not dropped.
// Unless the verdict is whole, nothing counts as met.
func merge(answers [][]work.ReviewItem, whole bool) (merged []work.ReviewItem) {
	shownIn := map[string][]int{}
	for part, items := range answers {
		for _, item := range items {
			if !isAbsent(item) {
				shownIn[item.Requirement] = append(shownIn[item.Requirement], part)
			}
		}
	}
	counts := func(item work.ReviewItem, part int) bool {
		if item.Verdict == work.ReviewMet {
			return whole
		}
		// An absence that cites a place is a stub that was seen, and no other part can outweigh it.
		if !isAbsent(item) || item.Path != "" || len(answers) == 1 {
			return true
		}
		return whole && !slices.ContainsFunc(shownIn[item.Requirement], func(other int) bool { return other != part })
	}
	seen := map[work.ReviewItem]bool{}
	for part, items := range answers {
		for _, item := range items {
			key := item
			key.Reason = ""
			if !seen[key] && counts(item, part) {
				seen[key] = true
				merged = append(merged, item)
			}
		}
	}
	return merged
}
