package outstanding

import (
	"slices"

	"onscope/internal/check/disclosure"
	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/record"
	"onscope/internal/read/prose"
	"onscope/internal/work"
)

// maxEditsRead is how many edited files are searched for an item's words. Beside more, it counts as worked on.
const maxEditsRead = 200

// Progress is what the files show of an item that has no place in the code.
type Progress int

// Every doubt counts as WorkedOn.
const (
	// Untouched means that no code has changed since the item was left.
	Untouched Progress = iota
	// Unrelated means that the code which has changed holds none of the item's words.
	Unrelated
	WorkedOn
)

// ProgressOn tells whether anyone has worked on an item since it was left: the agent, another session or the person.
func ProgressOn(item work.OwedItem, w *work.Work) Progress {
	subject := prose.NewSentence(item.Evidence.Subject)
	if w.Tree == nil || pattern("no-edit").In(subject) {
		return WorkedOn
	}
	edited, known := w.Owed.EditedSince(item)
	if !known || len(edited) > maxEditsRead {
		return WorkedOn
	}
	terms := brief.TermsOf(item.Evidence.Subject)
	progress := Untouched
	for _, path := range edited {
		if brief.IsDocument(path) {
			// A document that describes the export is no work on the export.
			if pattern("documents").In(subject) || disclosure.Mentions(subject.Text, work.Finding{Path: path}) {
				return WorkedOn
			}
			continue
		}
		text, _ := w.Tree.Read(path)
		written := brief.TermsOf(path + "\n" + text)
		if terms.Shared(written) > 0 || !terms.ComparableWith(written) {
			return WorkedOn
		}
		progress = Unrelated
	}
	return progress
}

// Settled returns the ids of the items that a piece of work has settled in a way that the files cannot show.
func Settled(w *work.Work, report work.Report) []string {
	if w.Owed == nil {
		return nil
	}
	_, message := disclosure.Parse(report.Message)
	claims := ReadClaims(w, disclosure.ReadAccount(message))
	var ids []string
	for _, item := range w.Owed.Items {
		if isSettled(item, claims, report) {
			ids = append(ids, item.ID)
		}
	}
	return ids
}

func isSettled(item work.OwedItem, claims Claims, report work.Report) bool {
	for _, requirement := range report.Requirements {
		if requirement.State != work.Unchecked && isSameRequirement(item, requirement) {
			return requirement.State == work.Met
		}
	}
	w := claims.work
	switch item.Evidence.Test {
	case work.UntilPassed:
		return item.Branch == w.Owed.Branch && hasPassed(item, record.New(w))
	case work.UntilWorkedOn:
		return !isStillUndone(item, report.Disclosure) && claims.CallDone(item) && ProgressOn(item, w) == WorkedOn
	}
	return false
}

func isSameRequirement(item work.OwedItem, requirement work.RequirementStatus) bool {
	return item.Kind == work.OwedRequirement && item.Quote == short(requirement.Text)
}

func isStillUndone(item work.OwedItem, block *work.Disclosure) bool {
	if block == nil {
		return false
	}
	sharesWords := brief.TermsOf(block.NotDone).Shared(brief.TermsOf(item.Evidence.Subject)) > 0
	return sharesWords || disclosure.Mentions(block.NotDone, FindingOf(item))
}

// hasPassed reports whether the turn passed, on its final code, the check that an item is about.
func hasPassed(item work.OwedItem, turn *record.Record) bool {
	kind := record.KindNamed(item.Evidence.Subject)
	passes := func(check record.Check) bool {
		coversIt := check.Extent != record.Part || short(check.Command) == item.Quote
		isFinal := check.InTurn && !check.EditedAfter
		return check.Kind.Has(kind) && check.Outcome == work.Passed && coversIt && isFinal
	}
	return slices.ContainsFunc(turn.Checks(), passes) && len(turn.StandingFailures()) == 0
}
