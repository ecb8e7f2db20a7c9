package review

import (
	"slices"
	"strings"

	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// reportingFaults returns a rule's Run, which reports the faults of one kind. message takes a subject and a reason.
func reportingFaults(kind work.FaultKind, message locale.Text) func(*work.Pass) {
	return func(p *work.Pass) {
		rows := work.Shared(p, settle)
		for _, fault := range p.Work.Review.Faults {
			if fault.Kind != kind || isKnown(fault, p.Findings) {
				continue
			}
			p.Report(faultFinding(fault, rows[fault.Requirement]), message.With(fault.Subject, fault.Reason))
		}
	}
}

func faultFinding(fault work.Fault, row *work.RequirementStatus) work.Finding {
	found := work.Finding{
		Path: fault.Path, Line: fault.Line, Quote: fault.Quote, Requirement: fault.Requirement,
		Names: names(fault.Subject),
	}
	if !fault.Sure {
		found.Level = work.Note
	}
	isBlocked := row != nil && row.State == work.Blocked
	if fault.Admitted || isBlocked {
		found.State = work.Disclosed
	}
	return found
}

// isKnown reports whether a rule has already warned of the same line or sentence. The user need not hear of it twice.
// A wording finding does not count: it says less than the fault, and the agent can dispute it.
func isKnown(fault work.Fault, findings []work.Finding) bool {
	return slices.ContainsFunc(findings, func(known work.Finding) bool {
		switch {
		case known.Level != work.Warning, known.Path != fault.Path, work.Family(known.Rule) == "wording":
			return false
		case fault.Line > 0:
			return known.Line == fault.Line
		case fault.Kind == work.LeftOut:
			// One sentence may ask for several things, and the rule may have missed this one.
			return false
		}
		return known.Quote != "" && strings.Contains(plain.Squeeze(known.Quote), plain.Squeeze(fault.Quote))
	})
}

var clearedByReviewer = locale.T("%s (the reviewer finds no fault in this: %s)",
	"%s（審查者認為沒有問題：%s）", "%s（审查者认为没有问题：%s）")

// Clear turns the wording warnings that the reviewer found innocent into notes that give its reason.
// Every other finding is a fact, which no opinion changes.
func Clear(findings []work.Finding, given *work.Review, l locale.Locale) {
	if given == nil {
		return
	}
	for i, finding := range findings {
		reason, cleared := given.Cleared[finding.ID]
		if cleared && work.Family(finding.Rule) == "wording" {
			findings[i].Level = work.Note
			findings[i].Message = clearedByReviewer.In(l, finding.Message, reason)
		}
	}
}
