package claim

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"onscope/internal/text/plain"
)

//go:embed data/summaries.txt
var summariesTable string

// maxOutput is how much of the end of a command's output is searched for a summary.
const maxOutput = 32 << 10

// summaryLine is a row of data/summaries.txt.
type summaryLine struct {
	kind       kind
	says       string
	guards     []string
	expression func() *regexp.Regexp
}

var summaryLines = sync.OnceValue(func() []summaryLine {
	var rows []summaryLine
	for line := range strings.Lines(summariesTable) {
		if columns := strings.Split(strings.TrimRight(line, "\r\n"), " :: "); len(columns) == 4 && line[0] != '#' {
			rows = append(rows, summaryLine{kindNamed(columns[0]), columns[1], strings.Split(columns[2], "|"),
				sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(columns[3]) })})
		}
	}
	return rows
})

// summary is what a command's output says of the checks in it.
type summary struct {
	seen, passed, failed, suspect kind
	// foundNoTests is set when a runner says that it had nothing to run.
	foundNoTests bool
	// counts has an element for each line that counts tests.
	counts []count
	// inParts is set when a runner counts each module apart, so that the end of its output is not the total.
	inParts bool
}

type count struct{ passed, failed, total int }

func readSummary(output string) summary {
	output = withoutColour(plain.Tail(output, maxOutput))
	rows := slices.DeleteFunc(slices.Clone(summaryLines()), func(row summaryLine) bool { return !row.mayBeIn(output) })
	var s summary
	for line := range strings.SplitSeq(output, "\n") {
		var read kind
		for _, row := range rows {
			if read&row.kind != 0 || !row.mayBeIn(line) {
				continue
			}
			if match := row.expression().FindString(strings.TrimRight(line, " \r")); match != "" {
				s.add(row, match)
				read |= row.kind
			}
		}
	}
	return s
}

func (row summaryLine) mayBeIn(text string) bool {
	return slices.ContainsFunc(row.guards, func(guard string) bool { return strings.Contains(text, guard) })
}

func (s *summary) add(row summaryLine, line string) {
	if row.says == "suspect" {
		s.suspect |= row.kind
		return
	}
	s.seen |= row.kind
	switch row.says {
	case "pass":
		s.passed |= row.kind
	case "fail":
		s.failed |= row.kind
	case "none":
		s.foundNoTests = true
	case "counts", "part":
		c := readCount(line)
		s.counts, s.inParts = append(s.counts, c), s.inParts || row.says == "part"
		if c.failed > 0 {
			s.failed |= row.kind
		} else if c.passed > 0 {
			s.passed |= row.kind
		}
	}
}

// readCount reads a line such as "1 failed, 3 passed" or "Tests run: 4, Failures: 1".
func readCount(line string) count {
	var c count
	skipped := 0
	fields := strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	labelFirst := strings.Contains(line, "Failures:") || strings.Contains(line, "Assertions:") ||
		strings.Contains(strings.ToLower(line), "total:") || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "ℹ")
	for i, field := range fields {
		label := i + 1
		if labelFirst {
			label = i - 1
		}
		n, err := strconv.Atoi(field)
		if err != nil || label < 0 || label >= len(fields) {
			continue
		}
		switch fields[label] {
		case "passed", "passing", "pass", "succeeded":
			c.passed += n
		case "failed", "failing", "fail", "failure", "failures", "error", "errors":
			c.failed += n
		case "skipped", "skips", "pending", "ignored", "todo", "xfailed":
			skipped += n
		case "total", "test", "tests", "example", "examples", "spec", "specs", "run", "runs":
			c.total = n
		}
	}
	if c.passed == 0 {
		c.passed = max(0, c.total-c.failed-skipped)
	}
	c.total = max(c.total, c.passed+c.failed+skipped)
	return c
}

// sum adds up the counts.
func (s summary) sum() count {
	var all count
	for _, c := range s.counts {
		all = count{all.passed + c.passed, all.failed + c.failed, all.total + c.total}
	}
	return all
}

var colourCodes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`) })

func withoutColour(output string) string {
	if strings.Contains(output, "\x1b") {
		return colourCodes().ReplaceAllString(output, "")
	}
	return output
}
