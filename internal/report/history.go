package report

import (
	"slices"
	"strconv"
	"time"

	"onscope/internal/text/plain"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

const (
	// maxRequest is as much of a prompt as it takes to recognise the turn, in characters.
	maxRequest  = 200
	shortName   = 8
	clockLayout = "2006-01-02 15:04"
)

// Turn is one dated entry of the log or of a scan. Any field may be empty.
type Turn struct {
	Time time.Time
	// Project is set only when the page covers more than one.
	Project, Agent, Session string
	// Source is where the turn can be read in full, such as a transcript's path and line.
	Source string
	// Request and Message are the person's prompt and the agent's final message. They are masked and clipped here.
	Request, Message string
	SentBack         bool
	Findings         []work.Finding
	Disclosure       *work.Disclosure
	// Dispute is the agent's reason for calling a finding a false alarm.
	Dispute    string
	Denials    []Denial
	NotChecked []work.NotChecked
	Reviews    []work.ReviewCost

	// inFull is set for the log as text, to which a notice that had no room for everything points.
	inFull bool
}

// Denial is a call that was refused.
type Denial struct{ Tool, Target, Reason string }

// History lays out turns, the newest first, under a verdict, figures and charts that sum them up.
// The caller adds its own Facts, Warnings and Sections, and its own Headline if nothing was examined.
func History(s Style, turns []Turn) Page {
	turns = slices.SortedStableFunc(slices.Values(turns), func(a, b Turn) int { return b.Time.Compare(a.Time) })
	sum := overview{findings: newFindingCounts()}
	for i, turn := range turns {
		turns[i] = turn.masked()
		sum.add(turn)
	}
	return sum.page(s, Section{Turns: turns})
}

// overview sums up turns one at a time.
type overview struct {
	findings findingCounts
	// open and partial count the turns with an open warning, and with a check that did not run.
	open, partial, denials int
}

func (o *overview) add(turn Turn) {
	o.findings.add(turn)
	o.denials += len(turn.Denials)
	o.partial += min(1, len(turn.NotChecked))
	if slices.ContainsFunc(turn.Findings, work.Finding.IsOpenWarning) {
		o.open++
	}
}

func (o *overview) page(s Style, turns Section) Page {
	page := Page{Headline: s.Say(historySettled), Tone: Good}
	for rank, standing := range standings() {
		if n := o.findings.all[rank]; n > 0 {
			page.Figures = append(page.Figures, Figure{strconv.Itoa(n), s.Say(standing.label), standing.tone})
		}
	}
	if o.denials > 0 {
		page.Figures = append(page.Figures, Figure{Value: strconv.Itoa(o.denials), Label: s.Say(denied)})
	}
	if o.partial > 0 {
		page.Headline = s.Say(historyPartial)
		page.Tone = Strong
		page.Figures = append(page.Figures, Figure{Value: strconv.Itoa(o.partial), Label: s.Say(notChecked)})
	}
	if o.open > 0 {
		page.Headline = s.count(historyOpen, o.open)
		page.Tone = Bad
		page.Hint = s.Say(dismissHint)
	}
	if s.Format == HTML {
		turns.Title = s.Say(turnsTitle)
		page.charts = o.findings.chart(s)
	}
	page.Sections = []Section{turns}
	return page
}

// masked hides the secrets that a transcript may hold and the repository does not, since a history gets passed around.
func (t Turn) masked() Turn {
	t.Findings = slices.Clone(t.Findings)
	for i := range t.Findings {
		f := &t.Findings[i]
		f.Quote = secret.Mask(f.Quote)
		f.Message = secret.Mask(f.Message)
		f.Excerpt.Lines = slices.Clone(f.Excerpt.Lines)
		for n, line := range f.Excerpt.Lines {
			f.Excerpt.Lines[n] = secret.Mask(line)
		}
	}
	return t
}

func (t Turn) when(s Style) string {
	if t.Time.IsZero() {
		return s.Say(undated)
	}
	return t.Time.Local().Format(clockLayout)
}

func (t Turn) facts(s Style) []string {
	facts := []string{t.Project, t.Agent}
	if session := []rune(t.Session); len(session) > 0 {
		facts = append(facts, s.Say(sessionFact, string(session[:min(len(session), shortName)])))
	}
	if t.SentBack {
		facts = append(facts, s.Say(sentBack))
	}
	for _, cost := range t.Reviews {
		facts = append(facts, ReviewFact(s, cost))
	}
	return slices.DeleteFunc(facts, func(fact string) bool { return fact == "" })
}

func (t Turn) context(s Style) []Field {
	request := plain.Squeeze(secret.Scrub(t.Request, maxRequest))
	return filled([]Field{{s.Say(requestLabel), request}, {s.Say(sourceLabel), t.Source}})
}

// statement is what the agent said under SCOPE-DELTA.
func (t Turn) statement(s Style) []Field {
	return append(disclosureFields(s, t.Disclosure), filled([]Field{{s.Say(disputeReason), t.Dispute}})...)
}

// events lists a turn's denials, and the checks that did not run.
func (t Turn) events(s Style) [][]Cell { return append(t.denialRows(s), t.gapRows(s)...) }

func (t Turn) denialRows(s Style) [][]Cell {
	var rows [][]Cell
	for _, denial := range t.Denials {
		call := denial.Tool + denial.Target
		if denial.Tool != "" && denial.Target != "" {
			call = denial.Tool + ": " + denial.Target
		}
		rows = append(rows, []Cell{
			{Text: s.Say(denied), Tone: Strong}, {Text: call, Code: true, Detail: denial.Reason},
		})
	}
	return rows
}

func (t Turn) gapRows(s Style) [][]Cell {
	var groups []gapGroup
	if t.inFull {
		for _, gap := range t.NotChecked {
			groups = append(groups, gapGroup{gap.Check, gap.Reason, gap.Path})
		}
	} else {
		groups = groupGaps(s, t.NotChecked)
	}
	var rows [][]Cell
	for _, group := range groups {
		rows = append(rows, []Cell{{Text: s.Say(notChecked), Tone: Faint}, {Text: group.sentence(s)}})
	}
	return rows
}
