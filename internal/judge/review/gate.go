package review

import (
	"slices"

	"onscope/internal/check/facts/brief"
	"onscope/internal/read/diff"
	"onscope/internal/read/shell"
	"onscope/internal/work"
)

// maxTrivialLines is the most lines of documents that a trivial turn changes.
const maxTrivialLines = 20

// isCalledFor reports whether the work is worth a model call.
func (r Reviewer) isCalledFor(w *work.Work, leads []work.Finding) bool {
	switch {
	case r.Config.Rules.Of("review") == work.Off:
		return false
	case !r.Routine:
		nothingChanged := w.Change != nil && len(w.Change.Files) == 0
		return !nothingChanged || w.Spec != nil || len(w.Requests) > 0
	case !r.IsQuick():
		return w.Change.HasOwn()
	case slices.ContainsFunc(leads, func(f work.Finding) bool { return f.Level == work.Warning }):
		return true
	}
	var commands []work.Command
	if w.Commands != nil {
		_, commands = splitAtTurn(w.Commands)
	}
	if slices.ContainsFunc(commands, isCheck) {
		return true
	}
	asked := brief.Read(w)
	if w.Change.HasOwn() {
		// No edit is trivial if the person only asked a question.
		return asked.WantsOnlyWords() || !isSmallProseEdit(w.Change)
	}
	// With no edit and no check, only one fault is left for a reader to find: work was ordered, and none was done.
	// What a turn of commits and pushes did is a matter of fact, which the rules establish.
	didSomething := slices.ContainsFunc(commands, func(c work.Command) bool { return !shell.Read(c.Line).OnlyLooks() })
	isAllSeen := w.Change == nil || !w.Change.Partial
	return asked.AsksForWork() && !didSomething && isAllSeen
}

func isSmallProseEdit(change *work.Change) bool {
	lines := 0
	for _, file := range change.Files {
		if file.Unattributed {
			continue
		}
		if !isNamedLike("documents", file.Path) || roleOf(file) != document || !file.Unread.IsZero() {
			return false
		}
		for _, hunk := range diff.Hunks(file.Before, file.After) {
			lines += max(hunk.Old.Len(), hunk.New.Len())
		}
	}
	return lines <= maxTrivialLines
}
