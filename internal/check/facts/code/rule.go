package code

import (
	"cmp"
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// maxQuoteRunes keeps a finding to one line of a terminal or so.
const maxQuoteRunes = 160

// Exemption is a narrow reason to let a mark be. Each has a case in the fixtures of its rule.
type Exemption struct {
	Name   string
	Reason locale.Text
	// Notes is set when the mark is still worth a note.
	Notes   bool
	Applies func(Mark) bool

	// asked is set instead of Applies for what the person can ask for.
	asked []brief.Kind
}

var wasAskedFor = locale.T("The request asks for this, or allows it.", "要求裡指定或允許這麼做。", "要求里指定或允许这么做。")

// Asked is the exemption for what the person asked for or allowed, for that very function, test or file.
func Asked(kinds ...brief.Kind) Exemption {
	return Exemption{Name: "asked", Reason: wasAskedFor, Notes: true, asked: kinds}
}

// Define registers a rule that is one detector and a table of exemptions.
func Define(rule work.Rule, detect func(*Change) []Mark, exemptions ...Exemption) *work.Rule {
	rule.Needs |= work.NeedsChange
	rule.Exemptions = slices.Grow(rule.Exemptions, len(exemptions))
	for _, e := range exemptions {
		rule.Exemptions = append(rule.Exemptions, e.described())
	}
	rule.Run = func(p *work.Pass) {
		c := Of(p)
		for _, m := range detect(c) {
			c.report(m, exemptions)
		}
	}
	return work.Register(&rule)
}

func (e Exemption) described() work.Exemption {
	return work.Exemption{Name: e.Name, Reason: e.Reason, Notes: e.Notes}
}

// excuses reports whether the exemption applies and, if it rests on the request, on which words.
func (e Exemption) excuses(m Mark) (because string, applies bool) {
	if e.Applies != nil {
		return "", e.Applies(m)
	}
	object := brief.Object{Path: m.Side.Of.Path, Symbol: m.Symbol, Words: m.Side.SourceLine(m.Line)}
	for _, kind := range e.asked {
		if quote, permitted := brief.Of(m.Side.Of.Change.Pass).Permits(kind, object); permitted {
			return quote, true
		}
	}
	return "", false
}

// report asks the exemptions that drop a mark before those that leave a note, so that the table's order is no matter.
func (c *Change) report(m Mark, exemptions []Exemption) {
	finding := m.finding()
	isExcused := func(notes bool) bool {
		for _, e := range exemptions {
			if e.Notes != notes {
				continue
			}
			if because, applies := e.excuses(m); applies {
				c.Pass.Excuse(finding, e.described(), because)
				return true
			}
		}
		return false
	}
	if isExcused(false) {
		return
	}
	if finding.Level != work.Note && isExcused(true) {
		finding.Level = work.Note
	}
	if len(c.Pass.Options.Dismissed) > 0 {
		finding.OtherQuotes = append(finding.OtherQuotes, m.neighbours()...)
	}
	c.Pass.Report(finding, m.Message)
}

// neighbours returns the changed lines around a mark in a function: a function that invents five figures is
// one finding, and an earlier release may have quoted another of the five.
func (m Mark) neighbours() (quotes []string) {
	const reach = 30
	if m.Symbol == "" {
		return nil
	}
	for _, line := range m.Side.ChangedIn(m.Line-reach, m.Line+reach) {
		quotes = append(quotes, asQuote(m.Side.SourceLine(line)))
	}
	return quotes
}

func (m Mark) finding() work.Finding {
	f := m.Side.Of
	quote := asQuote(cmp.Or(m.Quote, m.Side.SourceLine(m.Line)))
	finding := work.Finding{Path: f.Path, Line: m.Line, Symbol: m.Symbol, Quote: quote, Level: m.Level}
	for line := m.Covers.First; m.QuotesAny && line < m.Covers.End; line++ {
		finding.OtherQuotes = append(finding.OtherQuotes, asQuote(m.Side.SourceLine(line)))
	}
	if m.Side.IsNew() {
		finding.Anchor = m.Line
		finding.Covers = work.Extent{First: m.Covers.First, Last: m.Covers.End - 1}
	} else if f.Status != work.Deleted {
		finding.Line = f.NewLine(m.Line)
	}
	if f.Fragment {
		finding.Line = 0
	}
	return finding
}

func asQuote(text string) string {
	quote := []rune(strings.Join(strings.Fields(text), " "))
	if len(quote) > maxQuoteRunes {
		quote = append(quote[:maxQuoteRunes-1], '…')
	}
	return string(quote)
}

// Example builds a rule's example from groups of three: a path, its text before and its text after.
func Example(files ...string) func() (work.Work, work.Options) {
	return func() (work.Work, work.Options) {
		change := &work.Change{}
		for file := range slices.Chunk(files, 3) {
			status := work.Modified
			if file[1] == "" {
				status = work.Added
			} else if file[2] == "" {
				status = work.Deleted
			}
			changed := work.File{Path: file[0], Status: status, Before: file[1], After: file[2]}
			change.Files = append(change.Files, changed)
		}
		return work.Work{Change: change}, work.Options{}
	}
}
