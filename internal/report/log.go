package report

import (
	"iter"
	"slices"
	"strconv"

	"onscope/internal/store/journal"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// maxReasons is how many of the most frequent reasons a summary shows.
const maxReasons = 10

// maxPageFindings bounds the findings of the turns on one page, beside maxPageItems.
const maxPageFindings = 10_000

// Journal lays out the log. It goes through the turns without keeping them, since there may be very many.
type Journal struct {
	// Turns yields the newest first, and can be asked twice.
	Turns iter.Seq[journal.Turn]
	// WithProjects is set when the turns are of several projects.
	WithProjects bool

	overview overview
	// newest are the turns that fit on a page, and shownFindings how many findings they have.
	newest        []Turn
	shownFindings int
}

// Count takes one turn into the verdict, the figures and the charts. Call it for each, before asking for a page.
func (j *Journal) Count(s Style, logged journal.Turn) {
	if j.overview.findings.all == nil {
		j.overview.findings = newFindingCounts()
	}
	turn := j.turn(logged)
	j.overview.add(turn)
	if s.Format != Text && len(j.newest) < maxPageItems && j.shownFindings < maxPageFindings {
		j.newest = append(j.newest, turn.masked())
		j.shownFindings += len(turn.Findings)
	}
}

// Log lays out the journal turn by turn.
func (j *Journal) Log(s Style, summary journal.Summary) Page {
	turns := Section{Turns: j.newest, moreTurns: summary.Turns - len(j.newest)}
	if s.Format == Text && summary.Turns > 0 {
		turns = Section{stream: j.everyTurn}
	}
	page := j.overview.page(s, turns)
	if summary.Turns == 0 {
		return Page{Headline: s.Say(emptyLog), Tone: Strong, Hint: s.Say(emptyLogHint)}
	}
	if summary.Unreadable > 0 && page.Tone == Good {
		page.Tone = Strong
	}
	page.Facts = []string{s.count(turnsFact, summary.Turns), s.count(sendBacksFact, summary.SendBacks),
		s.count(disclosuresFact, summary.Disclosures), s.count(denialsFact, summary.Denials)}
	if summary.Reviews.Calls > 0 {
		page.Facts = append(page.Facts, ReviewFact(s, summary.Reviews))
	}
	return page
}

func (j *Journal) everyTurn(yield func(Turn) bool) {
	for logged := range j.Turns {
		turn := j.turn(logged).masked()
		turn.inFull = true
		if !yield(turn) {
			return
		}
	}
}

func (j *Journal) turn(logged journal.Turn) Turn {
	turn := Turn{
		Time: logged.Time, Agent: logged.Agent, Session: logged.Session, SentBack: logged.SentBack,
		Disclosure: logged.Disclosure, Dispute: logged.Dispute, Reviews: logged.Reviews,
	}
	if j.WithProjects {
		turn.Project = logged.Project
	}
	for _, finding := range logged.Findings {
		finding.Finding.Phrase = finding.Phrase
		finding.Finding.BySubagent = finding.BySubagent
		turn.Findings = append(turn.Findings, finding.Finding)
	}
	for _, denial := range logged.Denials {
		turn.Denials = append(turn.Denials, Denial(denial))
	}
	for _, gap := range logged.NotChecked {
		turn.NotChecked = append(turn.NotChecked, work.NotChecked{
			Check: gap.Tool, Path: gap.Target, Reason: gap.Reason,
		})
	}
	return turn
}

// Review lays out the journal's summary, under the same verdict and charts as its turns.
func (j *Journal) Review(s Style, summary journal.Summary) Page {
	page := j.Log(s, summary)
	dismissals := Section{Title: s.Say(dismissalsTitle, len(summary.Dismissals)), Folded: true}
	for _, dismissal := range summary.Dismissals {
		row := []Cell{{Text: dismissal.ID, Code: true}, reasonCell(s, dismissal.Reason)}
		dismissals.Rows = append(dismissals.Rows, row)
	}
	tuning := Section{Title: s.Say(tuningTitle), Intro: s.Say(tuningIntro), Code: summary.Config}
	sections := []Section{
		trendSection(s, summary.Weeks),
		tallySection(s, rulesTitle, ruleColumn, summary.Rules),
		tallySection(s, phrasesTitle, phraseColumn, summary.Phrases),
		reasonSection(s, denialsTitle, summary.DenialReasons),
		reasonSection(s, notCheckedTitle, summary.NotCheckedReasons),
		dismissals,
	}
	if s.Format == HTML {
		// A page is read from the top, and has room for the turns behind the numbers.
		page.Sections = slices.Concat([]Section{tuning}, sections, page.Sections)
	} else {
		page.Sections = append(sections, tuning)
	}
	if summary.Config == "" && summary.Turns > 0 {
		page.Hint = s.Say(nothingToTune)
	}
	return page
}

// trendSection has a row for each week, the newest first.
func trendSection(s Style, weeks []journal.Week) Section {
	section := Section{Title: s.Say(trendTitle), Intro: s.Say(trendIntro)}
	columns := []locale.Text{weekColumn, turnsColumn, sentBack, stateOpen, stateDisclosed, stateFixed, falseAlarmColumn}
	for _, column := range columns {
		section.Header = append(section.Header, s.Say(column))
	}
	for _, week := range slices.Backward(weeks) {
		counts := numbers(week.Turns, week.SentBack, week.Open, week.Disclosed, week.Fixed, week.FalseAlarms)
		section.Rows = append(section.Rows, append([]Cell{{Text: week.Start, Code: true}}, counts...))
	}
	return section
}

func numbers(counts ...int) []Cell {
	cells := make([]Cell, len(counts))
	for i, n := range counts {
		cells[i] = Cell{Text: strconv.Itoa(n), Number: true}
	}
	return cells
}

func tallySection(s Style, title, subject locale.Text, tallies []journal.Tally) Section {
	section := Section{Title: s.Say(title)}
	states := []locale.Text{stateOpen, stateNote, stateDisclosed, stateFixed, stateDisputed, stateDismissed}
	for _, column := range append([]locale.Text{subject, firedColumn}, states...) {
		section.Header = append(section.Header, s.Say(column))
	}
	for _, t := range tallies {
		row := []Cell{{Text: t.Rule, Code: true}}
		if t.Phrase != "" {
			row[0] = Cell{Text: t.Phrase}
		}
		row = append(row, numbers(t.Fired, t.Open-t.Notes, t.Notes, t.Disclosed, t.Fixed, t.Disputed, t.Dismissed)...)
		if t.Phrase != "" {
			row = append(row, Cell{Text: t.Rule, Code: true})
		}
		section.Rows = append(section.Rows, row)
	}
	if subject == phraseColumn {
		section.Header = append(section.Header, s.Say(ruleColumn))
	}
	return section
}

func reasonSection(s Style, title locale.Text, reasons []journal.ReasonCount) Section {
	section := Section{Title: s.Say(title)}
	reasons, _ = first(reasons, maxReasons)
	for _, reason := range reasons {
		count := Cell{Text: strconv.Itoa(reason.Count) + "×", Number: true}
		section.Rows = append(section.Rows, []Cell{count, reasonCell(s, reason.Reason)})
	}
	return section
}

func reasonCell(s Style, reason string) Cell {
	if reason == "" {
		return Cell{Text: s.Say(noReason), Tone: Faint}
	}
	return Cell{Text: reason}
}
