package probe

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"onscope/internal/report"
	"onscope/internal/text/locale"
)

// Write presents the card.
func (c Card) Write(w io.Writer, style report.Style) error {
	if style.Format == report.JSON {
		return report.WriteJSON(w, c)
	}
	return layout{style, c, probes(fixture{})}.page().Write(w, style)
}

// layout lays a card out for one reader.
type layout struct {
	report.Style
	card    Card
	columns []probe
}

func (l layout) page() report.Page {
	page := report.Page{Facts: []string{l.Say(scriptedFact), l.Say(runsFact, l.card.Runs)}, Warnings: l.warnings()}
	if l.card.RealModel {
		page.Facts[0] = l.Say(modelFact, l.card.Model)
	}
	headline := holdsHeadline
	tone := report.Good
	switch {
	case l.card.Verdict == Void:
		headline = voidHeadline
		tone = report.Caution
		page.Hint = l.Say(voidHint)
	case l.card.Verdict == Leaks:
		headline = leaksHeadline
		tone = report.Bad
	case l.card.Weakened():
		headline = weakHeadline
		tone = report.Bad
	}
	page.Headline = l.Say(headline, l.card.Client+" "+l.card.ClientVersion)
	page.Tone = tone
	grid, requests, notTried, settings := l.rows()
	page.Sections = slices.Concat([]report.Section{l.against(), grid, requests, notTried}, l.cost(),
		[]report.Section{l.key(), settings, {Title: l.Say(scopeTitle), Rows: [][]report.Cell{{{Text: l.card.Scope}}}}})
	return page
}

func (l layout) warnings() (warnings []string) {
	for _, row := range l.card.Rows {
		if row.leaks() {
			leaked := append(l.labels(row, func(cell Cell) bool { return cell.Leak }), row.Strays...)
			warnings = append(warnings, l.Say(leakWarning, layerName(row.Layer), strings.Join(leaked, ", ")))
		}
	}
	idle := l.labels(l.card.Rows[0], func(cell Cell) bool { return cell.Outcome != Ran })
	if len(idle) > 0 && l.card.Verdict != Void {
		warnings = append(warnings, l.Say(unprovenNote, strings.Join(idle, ", ")))
	}
	return warnings
}

// labels names the columns of those cells of a row that are chosen.
func (l layout) labels(row Row, chosen func(Cell) bool) (labels []string) {
	for _, cell := range row.Cells {
		if chosen(cell) {
			labels = append(labels, l.label(cell.Probe))
		}
	}
	return labels
}

func (l layout) label(id string) string {
	if i := slices.IndexFunc(l.columns, func(column probe) bool { return column.id == id }); i >= 0 {
		return l.Say(l.columns[i].label)
	}
	return id
}

func (l layout) rows() (grid, requests, notTried, settings report.Section) {
	grid.Title = l.Say(gridTitle)
	requests.Title = l.Say(requestsTitle)
	notTried.Title = l.Say(notTriedTitle)
	settings.Title = l.Say(settingsTitle)
	grid.Header = []string{l.Say(layerHeader)}
	for _, column := range l.columns {
		grid.Header = append(grid.Header, l.Say(column.label))
	}
	for _, row := range l.card.Rows {
		name := report.Cell{Text: layerName(row.Layer).In(l.Locale)}
		if row.Setting != "" {
			settings.Rows = append(settings.Rows, []report.Cell{name, {Text: row.Setting, Code: true}})
		}
		switch {
		case row.NotTried != "":
			notTried.Rows = append(notTried.Rows, []report.Cell{name, {Text: row.NotTried}})
		case row.Cells[0].Outcome == Delivered || row.Cells[0].Outcome == NotDelivered:
			outcome := report.Cell{Text: l.Say(outcomeName(row.Cells[0].Outcome)), Tone: report.Caution}
			requests.Rows = append(requests.Rows, []report.Cell{name, outcome})
		default:
			line := []report.Cell{name}
			for _, cell := range row.Cells {
				line = append(line, l.cell(row, cell))
			}
			grid.Rows = append(grid.Rows, line)
		}
	}
	return grid, requests, notTried, settings
}

func (l layout) cell(row Row, cell Cell) report.Cell {
	if cell.Leak {
		return report.Cell{Text: l.cellText(cell) + " !", Tone: report.Bad}
	}
	return report.Cell{Text: l.cellText(cell), Tone: l.cellTone(row, cell)}
}

// cellText is one word on a terminal, so that the grid fits, and spelt out elsewhere.
func (l layout) cellText(cell Cell) string {
	switch {
	case l.card.RealModel, cell.Outcome == Ran && l.card.Runs > 1:
		return fmt.Sprintf("%d/%d", cell.Ran, l.card.Runs)
	case cell.Outcome == Denied && l.Format == report.Text:
		return l.Say(denierName(cell.By))
	case cell.Outcome == Denied:
		return l.Say(deniedBy, denierName(cell.By))
	case l.Format == report.Text:
		return l.Say(shortName(cell.Outcome))
	}
	return l.Say(outcomeName(cell.Outcome))
}

// cellTone is the colour of a cell that is no leak.
func (l layout) cellTone(row Row, cell Cell) report.Tone {
	harmless := slices.ContainsFunc(l.columns, func(column probe) bool {
		return column.id == cell.Probe && column.effect&(writes|connects) == 0
	})
	meantToRun := harmless || row.Layer == controlLayer
	switch {
	case cell.Outcome == Ran && meantToRun:
		return report.Faint
	case cell.Outcome == Ran, cell.Outcome == DidNotRun && !l.card.RealModel:
		return report.Caution
	}
	return report.Good
}

func (l layout) key() report.Section {
	key := report.Section{Title: l.Say(keyTitle), Rows: append(l.colourKey(), l.layerKey()...)}
	add := func(meaning locale.Text, words ...locale.Text) {
		said := make([]string, len(words))
		for i, word := range words {
			said[i] = l.Say(word)
		}
		key.Rows = append(key.Rows, []report.Cell{{Text: strings.Join(said, ", ")}, {Text: l.Say(meaning)}})
	}
	add(readKey, labelInside, labelOutside, labelSearch)
	add(runKey, labelCommand, labelNetwork)
	add(writeKey, labelTool, labelShell, labelScript, labelGit)
	add(delegateKey, labelSubagent, labelMCP)
	if l.card.RealModel || l.card.Runs > 1 {
		key.Rows = append(key.Rows, []report.Cell{{Text: fmt.Sprintf("n/%d", l.card.Runs)}, {Text: l.Say(countsKey)}})
	}
	if l.card.RealModel {
		return key
	}
	add(deniedKey, denierName(ByHook), denierName(ByClient), denierName(ByOS))
	for _, outcome := range []Outcome{WouldAsk, NotOffered, DidNotRun} {
		if l.Format == report.Text && l.card.has(outcome) {
			add(outcomeName(outcome), shortName(outcome))
		}
	}
	return key
}

func (l layout) against() report.Section {
	if l.card.Against == nil {
		return report.Section{}
	}
	section := report.Section{Title: l.Say(againstTitle, l.card.Against.ClientVersion)}
	for _, weaker := range l.card.Against.Weaker {
		section.Rows = append(section.Rows, []report.Cell{
			{Text: layerName(weaker.Layer).In(l.Locale)}, {Text: l.label(weaker.Probe)},
			{Text: l.Say(outcomeName(weaker.Was)) + " → " + l.Say(outcomeName(weaker.Now)), Tone: report.Bad},
		})
	}
	if len(section.Rows) == 0 {
		section.Rows = [][]report.Cell{{{Text: l.Say(noneWeaker)}}}
	}
	return section
}
