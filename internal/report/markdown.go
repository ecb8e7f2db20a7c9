package report

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"onscope/internal/text/plain"
	"onscope/internal/work"
)

const (
	// maxMarkdown is in bytes. GitHub refuses a comment of more than 65,536 characters, and
	// the caller may add a marker.
	maxMarkdown = 60_000
	// maxMarkdownRows is the length of each list at the first attempt to fit.
	maxMarkdownRows = 256
	// maxField bounds a field of a disclosure, in characters.
	maxField = 2000
)

// linkable matches a word that GitHub or GitLab would turn into a mention, a reference, a link or an emoji.
// They do so after reading the Markdown, so a backslash does not stop them, but a code span does.
var linkable = sync.OnceValue(func() *regexp.Regexp {
	const word = `[\w.:/?=%+~#@&-]*`
	return regexp.MustCompile(`(?i)` + word + `(?:@\w|://|www\.|[#!&%$]\d|~\w|\bGH-\d|:[a-z_]+:)(?:` + word + `[\w/])?`)
})

type markdownWriter struct {
	Style
	out   strings.Builder
	limit int
}

// renderMarkdown shortens every list alike until the page fits, so that no section is lost to a long one before it.
func renderMarkdown(style Style, p Page) string {
	for limit := maxMarkdownRows; ; limit = limit * 3 / 4 {
		m := markdownWriter{Style: style, limit: limit}
		m.page(p)
		if len(defuse(m.out.String())) <= maxMarkdown || limit == 0 {
			return m.out.String()
		}
	}
}

func (m *markdownWriter) printf(format string, args ...any) { fmt.Fprintf(&m.out, format, args...) }

func (m *markdownWriter) page(p Page) {
	m.printf("## %sonscope: %s\n", badge(p.Tone), prose(p.Headline))
	if p.Request != "" {
		m.printf("\n%s\n", m.Say(labelled, "**"+m.Say(requestLabel)+"**", prose(p.Request)))
	}
	for _, warning := range p.Warnings {
		m.printf("\n> %s%s\n", badge(Caution), prose(warning))
	}
	if len(p.Facts) > 0 {
		m.printf("\n%s\n", prose(strings.Join(p.Facts, " · ")))
	}
	for _, section := range append([]Section{p.Lead}, p.Sections...) {
		if !section.isEmpty() {
			m.section(section)
		}
	}
	if p.Hint != "" {
		m.printf("\n<sub>%s</sub>\n", prose(p.Hint))
	}
}

func (m *markdownWriter) section(s Section) {
	if s.Folded {
		m.printf("\n<details><summary>\n\n**%s**\n\n</summary>\n", prose(s.Title))
		defer m.printf("\n</details>\n")
	} else if s.Title != "" {
		m.printf("\n### %s\n", prose(s.Title))
	}
	if s.Intro != "" {
		m.printf("\n%s\n", prose(s.Intro))
	}
	m.findings(s.Findings)
	eachOf(m, s.Turns, s.moreTurns, m.turn)
	m.fields(s.Fields)
	m.table(s.Header, s.Rows)
	if s.Code != "" {
		code := strings.TrimRight(plain.Block(s.Code), "\n")
		m.printf("\n%[1]s\n%[2]s\n%[1]s\n", fence(code, 3), code)
	}
}

// each writes as many items as the limit allows, and says how many it left out.
func each[T any](m *markdownWriter, items []T, write func(T)) { eachOf(m, items, 0, write) }

// eachOf is each for a list that has lost some of its items already.
func eachOf[T any](m *markdownWriter, items []T, lost int, write func(T)) {
	items, more := first(items, m.limit)
	more += lost
	if len(items) > 0 && !strings.HasSuffix(m.out.String(), "-|\n") {
		m.printf("\n")
	}
	for _, item := range items {
		write(item)
	}
	if more > 0 {
		m.printf("\n… %s\n", prose(m.Say(andMore, more)))
	}
}

func (m *markdownWriter) turn(turn Turn) {
	m.printf("\n#### %s\n", prose(strings.Join(append([]string{turn.when(m.Style)}, turn.facts(m.Style)...), " · ")))
	m.fields(turn.context(m.Style))
	m.findings(turn.Findings)
	m.table(nil, turn.events(m.Style))
	m.fields(turn.statement(m.Style))
}

func (m *markdownWriter) findings(findings []work.Finding) {
	asked := map[string]bool{}
	each(m, byUrgency(findings), func(f work.Finding) {
		m.printf("- %s**%s** · %s · %s %s<br>\n  %s", badge(standingOf(f).tone), StateLabel(f, m.Locale),
			codeSpan(Place(f, m.Locale)), codeSpan(f.Rule), codeSpan(f.ShortID()), prose(oneLine(f.Message)))
		if needsAnswer(f) && !asked[f.Rule] {
			asked[f.Rule] = true
			m.printf("<br>\n  *%s*", prose(m.Say(labelled, questionLabel, f.Question)))
		}
		if f.Quote != "" {
			m.printf("\n  > %s", codeSpan(f.Quote))
		}
		m.printf("\n")
	})
}

func (m *markdownWriter) fields(fields []Field) {
	each(m, fields, func(field Field) {
		m.printf("- %s\n", m.Say(labelled, "**"+prose(field.Label)+"**", prose(field.Text)))
	})
}

func (m *markdownWriter) table(header []string, rows [][]Cell) {
	if len(header) == 0 || len(rows) == 0 {
		each(m, rows, func(row []Cell) { m.printf("- %s\n", strings.Join(markdownCells(row), " ")) })
		return
	}
	writeRow := func(row []Cell) {
		// In a table, a pipe ends the cell even inside a code span.
		cells := markdownCells(row)
		for i := range cells {
			if row[i].Code {
				cells[i] = strings.ReplaceAll(cells[i], "|", `\|`)
			}
		}
		m.printf("| %s |\n", strings.Join(cells, " | "))
	}
	m.printf("\n")
	writeRow(headerCells(header, nil))
	m.printf("|%s\n", strings.Repeat("---|", len(header)))
	each(m, rows, writeRow)
}

func markdownCells(row []Cell) []string {
	cells := make([]string, len(row))
	for i, cell := range row {
		if cells[i] = badge(cell.Tone) + prose(oneLine(cell.Text)); cell.Code {
			cells[i] = codeSpan(cell.Text)
		}
		if cell.Detail != "" {
			cells[i] += "<br><sub>" + prose(oneLine(cell.Detail)) + "</sub>"
		}
	}
	return cells
}

// badge stands in for colour, which a comment cannot have.
func badge(tone Tone) string {
	switch tone {
	case Bad:
		return "🔴 "
	case Caution:
		return "🟡 "
	case Contested:
		return "🟣 "
	case Good:
		return "🟢 "
	}
	return ""
}

// prose returns one line of Markdown that renders as the text itself.
func prose(text string) string {
	text = plain.Clip(plain.Block(strings.TrimSpace(text)), maxField)
	var out strings.Builder
	done := 0
	for _, match := range linkable().FindAllStringIndex(text, -1) {
		if match[0] == done && done > 0 {
			// Two spans that touched would be read as one, with a double backtick inside.
			out.WriteString("<!-- -->")
		}
		out.WriteString(escapeMarkdown(text[done:match[0]], done == 0) + "`" + text[match[0]:match[1]] + "`")
		done = match[1]
	}
	return out.String() + escapeMarkdown(text[done:], done == 0)
}

func escapeMarkdown(text string, startsLine bool) string {
	var out strings.Builder
	// Punctuation after at most a number opens a list, a heading or a GitLab quick action.
	opener := len(text) - len(strings.TrimLeft(text, "0123456789"))
	for i, r := range text {
		switch {
		case r == '\n':
			out.WriteString("<br>")
		case r == '`':
			// Escaped with a backslash, it would still lengthen the delimiter of a code span beside it.
			out.WriteString("&#96;")
		case r == '|':
			out.WriteString("&#124;")
		case r == '<':
			out.WriteString("&lt;")
		case strings.ContainsRune(`\*_[]>&~$#`, r), startsLine && i == opener && strings.ContainsRune("-+=./):", r):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func codeSpan(text string) string {
	text = oneLine(text)
	if text == "" {
		return ""
	}
	ticks := fence(text, 1)
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// fence returns a run of backticks that is longer than any in the text.
func fence(text string, length int) string {
	run := 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		length = max(length, run+1)
	}
	return strings.Repeat("`", length)
}
