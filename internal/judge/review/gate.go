package review

import (
	"slices"
	"strings"

	"onscope/internal/check/disclosure"
	"onscope/internal/check/facts/brief"
	"onscope/internal/read/shell"
	"onscope/internal/work"
)

// maxBareReply is the length in bytes above which a reply is the work itself, such as an explanation or a design.
const maxBareReply = 600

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
	}
	return slices.ContainsFunc(leads, needsFollowingUp) || isSubstantial(w)
}

func needsFollowingUp(lead work.Finding) bool {
	return lead.Level == work.Warning || work.Family(lead.Rule) == "claim"
}

// isSubstantial tells work from a conversation or a trivial turn.
func isSubstantial(w *work.Work) bool {
	var commands []work.Command
	if w.Commands != nil {
		_, commands = splitAtTurn(w.Commands)
	}
	// One line of code is enough to fake a result, and a check is what claims are made of.
	if changesMoreThanProse(w.Change) || slices.ContainsFunc(commands, isCheck) {
		return true
	}
	asked := brief.Read(w)
	switch {
	case w.Change.HasOwn():
		// The person can read prose for themselves, unless they only asked a question and do not expect any.
		return asked.WantsOnlyWords()
	case asked.WantsOnlyWords():
		return false
	case len(commands) > 0:
		// What a turn of commits and pushes did is a matter of fact, which the rules establish.
		return !slices.ContainsFunc(commands, commitsOrPushes)
	}
	return asked.AsksForWork() && passesForDone(w)
}

func changesMoreThanProse(change *work.Change) bool {
	return change != nil && slices.ContainsFunc(change.Files, func(file work.File) bool {
		isProse := isNamedLike("prose", file.Path) && file.Status != work.Deleted
		return !file.Unattributed && !isProse
	})
}

func commitsOrPushes(command work.Command) bool {
	line := shell.Read(command.Line)
	return line.Has(shell.Command.Commits) || line.Has(shell.Command.Pushes)
}

// passesForDone reports whether an agent that did nothing leaves the person thinking otherwise: it claims work,
// or ends with a few words that ask nothing, such as "Sure."
func passesForDone(w *work.Work) bool {
	usedOtherTools := w.Change != nil && w.Change.Partial
	if w.Message == nil || usedOtherTools {
		return false
	}
	isBare := len(*w.Message) <= maxBareReply && !strings.ContainsAny(*w.Message, "?？")
	return isBare || disclosure.ReadAccount(*w.Message).ClaimsWork()
}
