package record

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"onscope/internal/text/datalist"
	"onscope/internal/text/plain"
)

//go:embed data/summaries.txt
var summariesFile string

// maxOutput is how much of the end of a command's output is searched for a summary.
const maxOutput = 32 << 10

// meanings are what a line can say, in the order in which they are tried. data/summaries.txt explains them.
var meanings = []string{
	"part-none", "none", "counts", "part-counts", "fail", "part-pass", "one-pass", "one-skip", "pass", "ran", "suspect",
}

// summaryRow is a row of data/summaries.txt.
type summaryRow struct {
	kind       Kind
	meaning    string
	guards     []string
	expression func() *regexp.Regexp
}

var summaryRows = sync.OnceValue(func() []summaryRow {
	lists := datalist.Parse(summariesFile)
	var rows []summaryRow
	for _, kind := range kindNames {
		for _, meaning := range meanings {
			for _, line := range lists[kind+" "+meaning] {
				rows = append(rows, newSummaryRow(KindNamed(kind), meaning, line))
			}
		}
	}
	return rows
})

func newSummaryRow(kind Kind, meaning, line string) summaryRow {
	quoted, err := strconv.QuotedPrefix(line)
	if err != nil {
		panic("data/summaries.txt: no guard stands before " + line)
	}
	guards, _ := strconv.Unquote(quoted)
	compile := func() *regexp.Regexp { return regexp.MustCompile(strings.TrimSpace(line[len(quoted):])) }
	return summaryRow{kind, meaning, strings.Split(guards, "|"), sync.OnceValue(compile)}
}

func (row summaryRow) mayBeIn(text string) bool {
	return slices.ContainsFunc(row.guards, func(guard string) bool { return strings.Contains(text, guard) })
}

// Summary is what a command's output says of the checks in it.
type Summary struct {
	// Seen are the kinds of check that left a summary.
	Seen, Passed, Failed Kind
	// Counts has an element for each line that counts tests.
	Counts []Count
	// InParts is set when a runner sums up each module apart, so that the end of its output is not the total.
	InParts bool
	// Skips are the lines that name a skipped test, or a file of them.
	Skips []string

	suspect Kind
	// listsPass is set when a single test is named as passed.
	listsPass bool
	// foundNoTests is set when a runner says that it had nothing to run.
	foundNoTests bool
}

// readSummary reads an output. Signs of failure matter only for a line that names a check, and cost time.
func readSummary(output string, namesCheck bool) Summary {
	output = withoutColour(plain.Tail(output, maxOutput))
	var rows []summaryRow
	for _, row := range summaryRows() {
		wanted := namesCheck || row.meaning != "suspect"
		if wanted && row.mayBeIn(output) {
			rows = append(rows, row)
		}
	}
	var s Summary
	for line := range strings.SplitSeq(output, "\n") {
		s.addLine(strings.TrimRight(line, " \r"), rows)
	}
	return s
}

func (s *Summary) addLine(line string, rows []summaryRow) {
	// unittest counts the tests that it skipped as run, and takes them back on a later line.
	if skipped, found := strings.CutPrefix(line, "OK (skipped="); found && len(s.Counts) > 0 {
		s.takeBack(skipped)
	}
	var read Kind
	for _, row := range rows {
		if read.Has(row.kind) || !row.mayBeIn(line) {
			continue
		}
		if match := row.expression().FindString(line); match != "" {
			s.add(row, match)
			read |= row.kind
		}
	}
}

func (s *Summary) takeBack(skipped string) {
	last := &s.Counts[len(s.Counts)-1]
	last.Skipped, _ = strconv.Atoi(skipped[:max(0, strings.IndexAny(skipped, ",)"))])
	last.Passed = max(0, last.Passed-last.Skipped)
	if s.Sum().Passed == 0 {
		s.Passed &^= Tests
	}
}

func (s *Summary) add(row summaryRow, match string) {
	switch row.meaning {
	case "suspect":
		s.suspect |= row.kind
		return
	case "one-skip":
		s.Skips = append(s.Skips, match)
		return
	}
	s.Seen |= row.kind
	s.InParts = s.InParts || strings.HasPrefix(row.meaning, "part-")
	switch row.meaning {
	case "pass", "part-pass":
		s.Passed |= row.kind
	case "one-pass":
		s.Passed |= row.kind
		s.listsPass = true
	case "fail":
		s.Failed |= row.kind
	case "none", "part-none":
		s.foundNoTests = true
	case "counts", "part-counts":
		count := readCount(match)
		s.Counts = append(s.Counts, count)
		if count.Failed > 0 {
			s.Failed |= row.kind
		} else if count.Passed > 0 {
			s.Passed |= row.kind
		}
	}
}

// Sum adds up the counts.
func (s Summary) Sum() Count {
	var all Count
	for _, count := range s.Counts {
		all.Passed += count.Passed
		all.Failed += count.Failed
		all.Skipped += count.Skipped
		all.Total += count.Total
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
