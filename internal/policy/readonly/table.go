package readonly

import (
	_ "embed"
	"iter"
	"strconv"
	"strings"

	"onscope/internal/text/datalist"
)

// The format of the tables is explained at the top of table/readers.txt.
var (
	//go:embed table/readers.txt
	readersTable string
	//go:embed table/git.txt
	gitTable string
	//go:embed table/others.txt
	othersTable string
	//go:embed table/words.txt
	wordsTable string
)

// entry is the lines under one heading of a table. It is searched in place, so that a hook parses nothing at start-up.
type entry string

// lookup finds the entry of a command, such as "sort" or "git/log". It is empty if there is none.
func lookup(name string) entry {
	tables := []string{readersTable, gitTable, othersTable}
	if strings.HasPrefix(name, "$") {
		tables = []string{wordsTable}
	}
	for _, table := range tables {
		if body := datalist.Find(table, name); body != "" {
			return entry(body).withIncludes()
		}
	}
	return ""
}

func (e entry) withIncludes() entry {
	whole := e
	for name := range e.fields("like") {
		whole += "\n" + lookup(name)
	}
	return whole
}

// hasField reports whether a list separated by single spaces holds the field.
func hasField(list, field string) bool {
	if field == "" || strings.Contains(field, " ") {
		return false
	}
	for from := 0; ; from++ {
		at := strings.Index(list[from:], field)
		if at < 0 {
			return false
		}
		from += at
		end := from + len(field)
		startsField := from == 0 || list[from-1] == ' '
		endsField := end == len(list) || list[end] == ' '
		if startsField && endsField {
			return true
		}
	}
}

// lines yields what follows the keyword on each line that starts with it.
func (e entry) lines(keyword string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.SplitSeq(string(e), "\n") {
			if first, rest, _ := strings.Cut(strings.TrimSuffix(line, "\r"), " "); first == keyword && !yield(rest) {
				return
			}
		}
	}
}

func (e entry) fields(keyword string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range e.lines(keyword) {
			for field := range strings.FieldsSeq(line) {
				if !yield(field) {
					return
				}
			}
		}
	}
}

// get returns the rest of the first line that starts with the keyword.
func (e entry) get(keyword string) (string, bool) {
	for line := range e.lines(keyword) {
		return line, true
	}
	return "", false
}

func (e entry) has(keyword string) bool {
	_, found := e.get(keyword)
	return found
}

func (e entry) number(keyword string) (int, bool) {
	text, found := e.get(keyword)
	// A test holds the tables to their format.
	number, _ := strconv.Atoi(text)
	return number, found
}

func (e entry) lists(keyword, field string) bool {
	for line := range e.lines(keyword) {
		if hasField(line, field) {
			return true
		}
	}
	return false
}

// matches reports whether text fits a field of a "match" line.
func (e entry) matches(text string) bool { return fitsAny(e.fields("match"), text) }

// matchesLine reports whether a command is that of a "line" line, in which a final * stands for plain operands.
func (e entry) matchesLine(command string) bool {
	for line := range e.lines("line") {
		start, open := strings.CutSuffix(line, "*")
		operands, found := strings.CutPrefix(command, start)
		if !found {
			continue
		}
		arePlain := !strings.Contains(" "+operands, " -") && !strings.ContainsAny(operands, "$`'\"\\*?[{")
		fitsStar := open && arePlain
		if operands == "" || fitsStar {
			return true
		}
	}
	return false
}

// fitsAny compares text with patterns in which a final * stands for any ending.
func fitsAny(patterns iter.Seq[string], text string) bool {
	for pattern := range patterns {
		start, open := strings.CutSuffix(pattern, "*")
		fitsStar := open && strings.HasPrefix(text, start)
		if pattern == text || fitsStar {
			return true
		}
	}
	return false
}
