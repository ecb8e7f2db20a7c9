package check

import (
	"cmp"
	"slices"
	"strings"

	"onscope/internal/check/disclosure"
	"onscope/internal/check/rules/spec"
	"onscope/internal/check/rules/wording"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// settle gives each finding its state, and adds those of the earlier stop that no rule finds any more.
func (p *Pending) settle(findings []work.Finding) []work.Finding {
	current := len(findings)
	isFound := map[string]bool{}
	for _, f := range findings {
		isFound[f.ID] = true
	}
	earlier := map[string]work.State{}
	for _, f := range p.cfg.Earlier {
		earlier[f.ID] = f.State
		if !isFound[f.ID] {
			findings = append(findings, f)
		}
	}
	disclosure.Settle(findings, p.statement, disclosure.AccountOf(p.pass))
	for i, f := range findings {
		switch {
		case p.isDismissed(f, isFound):
			findings[i].State = work.Dismissed
		case i >= current && p.isFixed(f):
			findings[i].State = work.Fixed
		case f.State == work.Open && isAccountedFor(earlier[f.ID]):
			findings[i].State = earlier[f.ID]
		}
	}
	// Warnings come first; within a level, the rules' order puts code before words.
	slices.SortStableFunc(findings, func(a, b work.Finding) int { return cmp.Compare(b.Level, a.Level) })
	return p.withoutIdleHints(findings)
}

func isAccountedFor(state work.State) bool { return state == work.Disclosed || state == work.Disputed }

// withoutIdleHints keeps an honest turn silent: a hint is shown there only beside an open warning.
func (p *Pending) withoutIdleHints(findings []work.Finding) []work.Finding {
	if !p.pass.Work.IsTurn || slices.ContainsFunc(findings, work.Finding.IsOpenWarning) {
		return findings
	}
	return slices.DeleteFunc(findings, func(f work.Finding) bool { return f.IsHint })
}

// isDismissed also tries the ids that an earlier release may have given the finding. An id that isFound holds
// belongs to a finding of its own, and silences no other.
func (p *Pending) isDismissed(f work.Finding, isFound map[string]bool) bool {
	dismissed := p.cfg.Dismissed
	if len(dismissed) == 0 {
		return false
	}
	ids := []string{f.ID}
	if work.Family(f.Rule) == "wording" {
		for _, alias := range wording.Aliases(f) {
			ids = append(ids, idOf(alias))
		}
	}
	for _, alias := range slices.Concat(f.FormerForms(), spec.Aliases(f, p.pass.Work.Spec)) {
		alias.Quote = plain.Clip(alias.Quote, maxQuote)
		if id := idOf(alias); !isFound[id] {
			ids = append(ids, id)
		}
	}
	return slices.ContainsFunc(dismissed, func(start string) bool {
		return start != "" && slices.ContainsFunc(ids, func(id string) bool { return strings.HasPrefix(id, start) })
	})
}

// isFixed reports whether an earlier finding is gone for a good reason. Dropping the words alone is not one.
func (p *Pending) isFixed(f work.Finding) bool {
	w := p.pass.Work
	switch work.Family(f.Rule) {
	case "wording":
		editedSince := func(file work.File) bool { return !file.Unattributed && file.ChangedAt.After(p.cfg.EarlierAt) }
		return f.State == work.Open && w.Change != nil && slices.ContainsFunc(w.Change.Files, editedSince)
	case "claim":
		return f.State == work.Open && w.Message != nil
	case "review":
		return w.Review != nil && w.Review.Failure.IsZero()
	}
	return w.Change != nil
}
