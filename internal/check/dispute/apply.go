package dispute

import (
	"slices"
	"strings"
	"unicode"

	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// placeholder stands for the reason in the line that a report offers.
const placeholder = "REASON"

// Apply marks the findings that the disputes name, offers a line for each open warning, and returns the disputes
// with what came of each.
func Apply(disputes []work.Dispute, findings []work.Finding, l locale.Locale) []work.Dispute {
	var outcomes []work.Dispute
	seen := map[work.Dispute]bool{}
	for _, d := range disputes {
		// A description often repeats a commit's message.
		said := work.Dispute{ID: d.ID, Reason: d.Reason}
		if seen[said] {
			continue
		}
		seen[said] = true
		if problem := apply(&d, findings); !problem.IsZero() {
			d.Problem = problem.In(l)
		}
		outcomes = append(outcomes, d)
	}
	for i, f := range findings {
		if f.IsOpenWarning() && isDisputable(f) {
			findings[i].DisputeLine = "onscope-dispute: " + f.ShortID() + " " + placeholder
		}
	}
	return outcomes
}

// isDisputable is false for tampering, for the spec and for onscope's own runs: those are not matters of opinion.
func isDisputable(f work.Finding) bool {
	return !slices.Contains([]string{"guard", "spec", "verify"}, work.Family(f.Rule))
}

func apply(d *work.Dispute, findings []work.Finding) (problem locale.Message) {
	if d.ID == "" {
		return noID.With()
	}
	isNamed := func(f work.Finding) bool { return strings.HasPrefix(f.ID, d.ID) }
	first := slices.IndexFunc(findings, isNamed)
	if first < 0 {
		return noSuchFinding.With()
	}
	named := findings[first]
	if slices.ContainsFunc(findings, func(f work.Finding) bool { return isNamed(f) && f.ID != named.ID }) {
		return severalFindings.With()
	}
	d.Rule = named.Rule
	switch {
	case !isDisputable(named):
		return notDisputable.With(named.Rule)
	case !isReason(d.Reason):
		return noReason.With()
	case named.State == work.Dismissed:
		return alreadyDismissed.With()
	}
	for i, f := range findings {
		if isNamed(f) && f.Dispute == "" {
			findings[i].State = work.Disputed
			findings[i].Dispute = d.Reason
		}
	}
	return locale.Message{}
}

func isReason(reason string) bool {
	words := strings.TrimFunc(reason, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return words != "" && !strings.EqualFold(words, placeholder)
}
