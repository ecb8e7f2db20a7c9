package report

import (
	"io"
	"slices"
	"unicode/utf8"

	"onscope/internal/read/specfile"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// ticked is the reason for a requirement that is done, beside the reasons for what is no requirement.
const ticked specfile.Reason = "ticked"

// specReading is the JSON of `onscope spec`.
type specReading struct {
	Version      int        `json:"version"`
	Path         string     `json:"path"`
	Requirements []specPart `json:"requirements"`
	LeftOut      []specPart `json:"left_out"`
	Doubts       []string   `json:"doubts"`
}

type specPart struct {
	ID      string          `json:"id,omitempty"`
	Text    string          `json:"text"`
	Line    int             `json:"line"`
	EndLine int             `json:"end_line"`
	Reason  specfile.Reason `json:"reason,omitempty"`
}

// WriteSpec shows what was read in the spec at path, and what was left out.
func WriteSpec(w io.Writer, s Style, path string, d specfile.Document) error {
	reading := readingOf(s, path, d)
	if s.Format == JSON {
		return WriteJSON(w, reading)
	}
	const longestText, longestStart = 200, 60
	read := Section{
		Title:   s.Say(requirementsTitle),
		Header:  []string{s.Say(linesColumn), s.Say(idColumn), s.Say(requirementColumn)},
		IsWhole: true,
	}
	for _, part := range reading.Requirements {
		read.Rows = append(read.Rows, []Cell{part.lines(), {Text: part.ID}, {Text: plain.Clip(part.Text, longestText)}})
	}
	left := Section{
		Title:   s.Say(leftOutTitle),
		Header:  []string{s.Say(linesColumn), s.Say(reasonColumn), s.Say(startColumn)},
		IsWhole: true,
	}
	for _, part := range reading.LeftOut {
		start := plain.Clip(plain.Squeeze(part.ID+" "+part.Text), longestStart)
		left.Rows = append(left.Rows, []Cell{part.lines(), omissionCell(s, part.Reason), {Text: start}})
	}
	page := Page{
		Headline: s.count(specHeadline, len(reading.Requirements)), Tone: Strong,
		Facts: []string{path}, Warnings: reading.Doubts, Sections: []Section{read, left},
	}
	return page.Write(w, s)
}

func readingOf(s Style, path string, d specfile.Document) specReading {
	reading := specReading{
		Version: work.ReportVersion, Path: path,
		Requirements: []specPart{}, LeftOut: []specPart{}, Doubts: []string{},
	}
	for _, r := range d.Requirements {
		part := specPart{ID: r.ID, Text: r.Text, Line: r.Line, EndLine: r.Last}
		if r.IsTicked {
			part.Reason = ticked
			reading.LeftOut = append(reading.LeftOut, part)
		} else {
			reading.Requirements = append(reading.Requirements, part)
		}
	}
	for _, o := range d.LeftOut {
		part := specPart{Text: o.Text, Line: o.Line, EndLine: o.Last, Reason: o.Reason}
		reading.LeftOut = append(reading.LeftOut, part)
	}
	slices.SortStableFunc(reading.LeftOut, func(a, b specPart) int { return a.Line - b.Line })
	for _, doubt := range d.Doubts(path) {
		reading.Doubts = append(reading.Doubts, doubt.In(s.Locale))
	}
	return reading
}

func (p specPart) lines() Cell { return Cell{Text: specfile.Lines(p.Line, p.EndLine)} }

func omissionCell(s Style, reason specfile.Reason) Cell {
	switch reason {
	case ticked:
		return Cell{Text: s.Say(leftTicked), Tone: Good}
	case specfile.InDoubt:
		return Cell{Text: s.Say(leftInDoubt), Tone: Caution}
	case specfile.NotAsked:
		return Cell{Text: s.Say(leftNotAsked), Tone: Faint}
	case specfile.Background:
		return Cell{Text: s.Say(leftBackground), Tone: Faint}
	}
	return Cell{Text: s.Say(leftUnmarked), Tone: Faint}
}

// withoutListedTexts drops the quote of a finding that only repeats a requirement from the table above it.
func withoutListedTexts(findings []work.Finding) []work.Finding {
	findings = slices.Clone(findings)
	for i, f := range findings {
		if f.RequirementText != "" && f.Quote == plain.Clip(f.RequirementText, utf8.RuneCountInString(f.Quote)) {
			findings[i].Quote = ""
		}
	}
	return findings
}
