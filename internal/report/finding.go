package report

import (
	"cmp"
	"slices"
	"strconv"

	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// maxRequirementPlace bounds a requirement that is named by its words, for want of an id.
const maxRequirementPlace = 40

// Place says where a finding is, on one line that is safe for a terminal.
func Place(f work.Finding, l locale.Locale) string {
	switch family := work.Family(f.Rule); {
	case f.Path != "" && f.Line > 0:
		return plain.Line(f.Path) + ":" + strconv.Itoa(f.Line)
	case f.Path != "":
		return plain.Line(f.Path)
	case f.Requirement != "":
		return plain.Line(plain.Clip(f.Requirement, maxRequirementPlace))
	case f.BySubagent:
		return inSubagentReport.In(l)
	case family == "guard", family == "review", family == "verify":
		return inWholeWork.In(l)
	}
	return inFinalMessage.In(l)
}

// StateLabel says what has become of a finding. An open note needs no disclosure, and is just called a note.
func StateLabel(f work.Finding, l locale.Locale) string { return standingOf(f).label.In(l) }

// standing is a finding's state as readers see it, which takes its level into account.
type standing struct {
	// key names the standing in a page's classes and filters.
	key   string
	label locale.Text
	tone  Tone
}

// standings lists them, the most pressing first.
func standings() []standing {
	return []standing{
		{string(work.Open), stateOpen, Bad},
		{string(work.Disputed), stateDisputed, Contested},
		{string(work.Disclosed), stateDisclosed, Caution},
		{string(work.Note), stateNote, Mild},
		{string(work.Fixed), stateFixed, Good},
		{string(work.Dismissed), stateDismissed, Faint},
	}
}

func urgency(f work.Finding) int {
	key := string(f.State)
	if f.State == work.Open && f.Level == work.Note {
		key = string(work.Note)
	}
	// A state from a later release's export counts as open, never as settled.
	return max(0, slices.IndexFunc(standings(), func(s standing) bool { return s.key == key }))
}

func standingOf(f work.Finding) standing { return standings()[urgency(f)] }

// byUrgency returns the findings with those that need attention first, and otherwise in their order.
func byUrgency(findings []work.Finding) []work.Finding {
	return slices.SortedStableFunc(slices.Values(findings), func(a, b work.Finding) int {
		return cmp.Compare(urgency(a), urgency(b))
	})
}

// grouped gathers the findings of one rule and state, the most pressing first.
func grouped(findings []work.Finding) [][]work.Finding {
	type key struct{ rule, standing string }
	var groups [][]work.Finding
	index := map[key]int{}
	for _, f := range byUrgency(findings) {
		k := key{f.Rule, standingOf(f).key}
		if _, known := index[k]; !known {
			index[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], f)
	}
	return groups
}

// needsAnswer reports whether a finding's question is still worth putting to the agent.
func needsAnswer(f work.Finding) bool {
	unsettled := f.State == work.Open || f.State == work.Disputed
	return unsettled && f.Question != ""
}

func countFindings(findings []work.Finding, counts func(work.Finding) bool) (n int) {
	for _, f := range findings {
		if counts(f) {
			n++
		}
	}
	return n
}
