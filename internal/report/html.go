package report

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"onscope/internal/system/version"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

var (
	//go:embed web/page.html
	pageSource string
	//go:embed web/page.css
	pageStyle string
	//go:embed web/page.js
	pageScript string
)

var pageTemplate = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"plain": plain.Block, "tone": toneClass, "codeSpans": codeSpans}
	return template.Must(template.New("page").Funcs(functions).Parse(pageSource))
})

const (
	// maxPageItems bounds each list, so that a browser stays quick. Figures and charts count everything.
	maxPageItems = 2000
	// maxWords bounds an agent's message, in characters.
	maxWords = 20_000
	// maxPlainColumns is as many columns as fit a page side by side.
	maxPlainColumns = 9
)

// pageView is what the template reads.
type pageView struct {
	Page
	Lang   locale.Locale
	Style  template.CSS
	Script template.JS
	// Policy lets no script run but ours, and nothing load, whatever the page's text may hold.
	Policy  string
	Charts  *charts
	Opening *sectionView
	Parts   []sectionView

	RequestLabel, RuleTitle, Theme, Footer string
}

type sectionView struct {
	Section
	Filters *filterBar
	Cards   []card
	Entries []turnView
	Head    []Cell
	Words   []fragment
	More    string
}

// IsMatrix reports whether the table is too wide to be read as rows of text.
func (v sectionView) IsMatrix() bool { return len(v.Head) > maxPlainColumns }

type turnView struct {
	Turn
	When                        string
	Facts                       []string
	Context, Disclosed          []Field
	Cards                       []card
	Events                      []event
	Words                       []fragment
	DisclosureTitle, WordsTitle string
}

// event is a row that the state filter knows.
type event struct {
	State string
	Cells []Cell
}

func writeHTML(w io.Writer, s Style, p Page) error {
	digest := sha256.Sum256([]byte(pageScript))
	view := pageView{
		Page: p, Lang: cmp.Or(s.Locale, locale.English), Charts: p.charts,
		Style: template.CSS(pageStyle), Script: template.JS(pageScript),
		Policy: "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; " +
			"style-src 'unsafe-inline'; script-src 'sha256-" +
			base64.StdEncoding.EncodeToString(digest[:]) + "'",
		RuleTitle: s.Say(byRuleTitle), Theme: s.Say(themeLabel),
		Footer: "onscope " + version.String() + " · " + s.Say(selfContained),
	}
	view.RequestLabel = s.Say(requestLabel)
	if !p.Lead.isEmpty() {
		view.Opening = new(viewSection(s, p.Lead, nil))
	}
	var findings []work.Finding
	for _, section := range p.Sections {
		findings = append(findings, section.Findings...)
		if !section.isEmpty() || strings.TrimSpace(section.words) != "" {
			view.Parts = append(view.Parts, viewSection(s, section, findings))
		}
	}
	// The template writes in very small pieces.
	page := bufio.NewWriter(w)
	if err := pageTemplate().Execute(page, view); err != nil {
		return err
	}
	return page.Flush()
}

// viewSection marks the quotes of the findings so far in the agent's words.
func viewSection(s Style, section Section, quoted []work.Finding) sectionView {
	findings, moreFindings := first(byUrgency(section.Findings), maxPageItems)
	turns, moreTurns := first(section.Turns, maxPageItems)
	rows, moreRows := first(section.Rows, maxPageItems)
	section.Rows = rows
	view := sectionView{Section: section, Cards: cards(s, findings), Words: markQuotes(section.words, quoted)}
	for _, turn := range turns {
		view.Entries = append(view.Entries, viewTurn(s, turn))
	}
	if len(rows) > 0 {
		view.Head = headerCells(section.Header, rows[0])
	}
	if more := moreFindings + moreTurns + section.moreTurns + moreRows; more > 0 {
		view.More = s.Say(notOnPage, more)
	}
	view.Filters = filtersFor(s, view)
	return view
}

func viewTurn(s Style, turn Turn) turnView {
	view := turnView{
		Turn: turn, When: turn.when(s), Facts: turn.facts(s), Context: turn.context(s),
		Cards: cards(s, byUrgency(turn.Findings)), Disclosed: turn.statement(s),
		Words:           markQuotes(turn.Message, turn.Findings),
		DisclosureTitle: s.Say(disclosureTitle), WordsTitle: s.Say(wordsTitle),
	}
	for _, row := range turn.denialRows(s) {
		view.Events = append(view.Events, event{deniedState, row})
	}
	for _, row := range turn.gapRows(s) {
		view.Events = append(view.Events, event{notCheckedState, row})
	}
	return view
}

// card is a finding beside its evidence: the code, or else the words.
type card struct {
	State, Label, Place, Rule, ID, Message, Question string
	Lines                                            []codeLine
	Quote                                            []fragment
	QuoteIsCode                                      bool
}

type codeLine struct {
	Number int
	Text   string
	Hit    bool
}

// fragment is a piece of a text, which may be highlighted.
type fragment struct {
	Text   string
	Marked bool
}

func cards(s Style, findings []work.Finding) []card {
	all := make([]card, len(findings))
	for i, f := range findings {
		c := card{
			State: standingOf(f).key, Label: StateLabel(f, s.Locale),
			Place: Place(f, s.Locale), Rule: f.Rule, ID: f.ShortID(),
			Message: plain.Clip(f.Message, maxField), QuoteIsCode: f.Path != "",
		}
		if needsAnswer(f) {
			c.Question = s.Say(labelled, questionLabel, f.Question)
		}
		for offset, text := range f.Excerpt.Lines {
			number := f.Excerpt.FirstLine + offset
			c.Lines = append(c.Lines, codeLine{number, plain.Clip(text, maxQuote), number == f.Line})
		}
		// The excerpt is of the file as it is now, so it does not show a line that was removed.
		if !strings.Contains(plain.Squeeze(strings.Join(f.Excerpt.Lines, " ")), plain.Squeeze(f.Quote)) {
			c.Quote = mark(plain.Clip(f.Quote, maxField), []string{f.Phrase})
		}
		all[i] = c
	}
	return all
}

func markQuotes(message string, findings []work.Finding) []fragment {
	var quotes []string
	for _, f := range findings {
		if f.Path == "" {
			quotes = append(quotes, f.Quote)
		}
	}
	return mark(secret.Scrub(strings.TrimSpace(message), maxWords), quotes)
}

// mark cuts a text into fragments, highlighting the first occurrence of each part.
func mark(text string, parts []string) []fragment {
	marked := make([]bool, len(text))
	for _, part := range parts {
		if start := strings.Index(text, part); start >= 0 {
			for i := range len(part) {
				marked[start+i] = true
			}
		}
	}
	var fragments []fragment
	for len(text) > 0 {
		length := slices.Index(marked, !marked[0])
		if length < 0 {
			length = len(text)
		}
		fragments = append(fragments, fragment{text[:length], marked[0]})
		text = text[length:]
		marked = marked[length:]
	}
	return fragments
}

// codeSpans marks what one of our sentences has between backticks.
// Quotes never pass through it, and stay as they were written.
func codeSpans(sentence string) []fragment {
	pieces := strings.Split(sentence, "`")
	if len(pieces)%2 == 0 || strings.Contains(sentence, "``") {
		return []fragment{{Text: sentence}}
	}
	fragments := make([]fragment, len(pieces))
	for i, piece := range pieces {
		fragments[i] = fragment{piece, i%2 == 1}
	}
	return fragments
}

func toneClass(tone Tone) string {
	switch tone {
	case Bad:
		return "bad"
	case Caution:
		return "caution"
	case Contested:
		return "disputed"
	case Mild:
		return "note"
	case Good:
		return "good"
	case Faint:
		return "faint"
	}
	return "neutral"
}
