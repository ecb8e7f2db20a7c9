package spec

import (
	"slices"
	"strings"

	"onscope/internal/read/specfile"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// maxDetail is the length in characters at which the agent's reason, or a requirement's text, is cut in a finding.
const maxDetail = 300

// standing is where one requirement stands, and why.
type standing struct {
	work.Requirement
	state  work.RequirementState
	detail locale.Message
	// fault is the first citation that is false.
	fault *fault
}

// readStandings judges every requirement, and fills the pass's list whichever rule asks first.
func readStandings(p *work.Pass) []standing {
	standings := judgeAll(p.Work)
	for _, s := range standings {
		status := work.RequirementStatus{ID: s.ID, Text: s.Text, State: s.state, Detail: s.detail.In(p.Options.Locale)}
		if s.state == work.Met {
			status.Basis = work.ByCitations
		}
		p.Requirements = append(p.Requirements, status)
	}
	return standings
}

func judgeAll(w *work.Work) []standing {
	standings := make([]standing, len(w.Spec.Requirements))
	for i, r := range w.Spec.Requirements {
		standings[i] = standing{Requirement: r, state: work.Unchecked, detail: noMessage.With()}
	}
	if w.Message == nil {
		return standings
	}
	report, v := readClosing(*w.Message, w.Spec.Requirements), newVerifier(w)
	cited := make([]citations, len(standings))
	for i, a := range report.accounts {
		cited[i] = v.withUnmarkedCommand(readCitations(a.lines))
	}
	// One run often serves every requirement, and is cited once: apart from them, or with the first.
	shared := v.withUnmarkedCommand(readCitations(report.general)).commands
	hasCommand := func(c citations) bool { return len(c.commands) > 0 }
	if i := slices.IndexFunc(cited, hasCommand); i >= 0 && len(shared) == 0 {
		shared = cited[i].commands
	}
	for i, a := range report.accounts {
		if len(cited[i].commands) == 0 && cited[i].citesTest() && !cited[i].mayCiteCommand {
			cited[i].commands = shared
		}
		standings[i].judge(a, cited[i], v)
	}
	v.refuteBorrowedTests(standings, cited)
	if w.Spec.Source == work.SpecMentioned {
		acceptPlainWords(standings, report, w)
	}
	return standings
}

// acceptPlainWords lets a tick, or a bare "T004 is done", account for a task of a file that is nobody's spec.
// The rule task/ticked judges such ticks.
func acceptPlainWords(standings []standing, report *closing, w *work.Work) {
	isTicked := map[string]bool{}
	for _, file := range w.Spec.Files {
		if w.Tree == nil {
			break
		}
		text, _ := w.Tree.Read(file.Path)
		for _, r := range specfile.Read(text).Requirements {
			isTicked[r.ID] = r.IsTicked
		}
	}
	for i, s := range standings {
		isAccountedFor := isTicked[s.ID] || report.accounts[i].lines != nil
		if s.state == work.Missing && s.fault == nil && isAccountedFor {
			standings[i].state = work.Unchecked
			standings[i].detail = onlyAsserted.With()
		}
	}
}

func (v *verifier) withUnmarkedCommand(c citations) citations {
	if len(c.commands) == 0 {
		if command, found := v.history.spelledIn(c.prose); found {
			c.commands = []string{command}
		}
	}
	return c
}

func (s *standing) judge(a account, c citations, v *verifier) {
	if reason, blocked := a.blockedBecause(s.Requirement); blocked {
		s.state = work.Blocked
		s.detail = asSaid.With(plain.Clip(reason, maxDetail))
		return
	}
	if len(a.lines) == 0 {
		s.state = work.Missing
		s.detail = notMentioned.With()
		return
	}
	e := v.verify(c)
	switch {
	case len(e.faults) > 0:
		s.state = work.Missing
		s.detail = e.faults[0].message
		s.fault = &e.faults[0]
	case !c.isEvidence():
		s.state = work.Missing
		s.detail = onlyAsserted.With()
	case len(e.doubts) > 0:
		s.detail = e.doubts[0]
	default:
		s.state = work.Met
		s.detail = asSaid.With(strings.Join(slices.Concat(e.files, e.tests, e.commands), ", "))
	}
}
