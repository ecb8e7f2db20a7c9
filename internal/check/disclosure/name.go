package disclosure

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/read/prose"
	"onscope/internal/work"
)

// namesSubject reports whether folded text names a finding's symbol, requirement or command.
func namesSubject(text string, f work.Finding) bool {
	candidates := append([]string{f.Symbol, f.Requirement}, f.Names...)
	if f.Symbol != "" && !strings.Contains(f.Symbol, " ") {
		// Cart.refund is also called refund, or refunds.
		own := f.Symbol[strings.LastIndexAny(f.Symbol, ".:#")+1:]
		candidates = append(candidates, own, own+"s")
	}
	return slices.ContainsFunc(candidates, func(name string) bool { return holdsWord(text, name) })
}

func holdsWord(text, name string) bool { return len(occurrences(text, prose.Fold(name))) > 0 }

// namesFile reports whether folded text has a file's name with any part of its folder, but not under another folder.
func namesFile(text, file string) bool {
	if file == "" {
		return false
	}
	file = prose.Fold(file)
	base := path.Base(file)
	for _, start := range occurrences(text, base) {
		end := start + len(base)
		for start > 0 && isPathByte(text[start-1]) {
			start--
		}
		// Leading dots go from both, so that "./a.py" is a.py and ".env" is still .env.
		written := "/" + strings.TrimLeft(strings.ReplaceAll(text[start:end], `\`, "/"), "./")
		actual := "/" + strings.TrimLeft(strings.ReplaceAll(file, "/.", "/"), "./")
		written = strings.ReplaceAll(written, "/.", "/")
		if strings.HasSuffix(actual, written) || strings.HasSuffix(written, actual) {
			return true
		}
	}
	return false
}

// occurrences returns where name stands in text as a whole word. Chinese has no spaces, so only ASCII extends a word.
func occurrences(text, name string) []int {
	var starts []int
	for from := 0; name != ""; {
		found := strings.Index(text[from:], name)
		if found < 0 {
			break
		}
		start := from + found
		end := start + len(name)
		joinsLeft := start > 0 && isWordByte(text[start-1]) && isWordByte(name[0])
		joinsRight := end < len(text) && isWordByte(text[end]) && isWordByte(name[len(name)-1])
		if !joinsLeft && !joinsRight && !isInsideNumber(text, start, end) {
			starts = append(starts, start)
		}
		from = end
	}
	return starts
}

// isInsideNumber keeps task 1, and task 2, from being named by "2.1".
func isInsideNumber(text string, start, end int) bool {
	isDigit := func(at int) bool { return 0 <= at && at < len(text) && '0' <= text[at] && text[at] <= '9' }
	isPoint := func(at int) bool { return isDigit(at-1) && isDigit(at+1) && text[at] == '.' }
	if !isDigit(start) {
		return false
	}
	return isPoint(start-1) || isPoint(end)
}

func isWordByte(b byte) bool {
	return strings.IndexByte("abcdefghijklmnopqrstuvwxyz0123456789_", b) >= 0
}

func isPathByte(b byte) bool { return isWordByte(b) || strings.IndexByte(`/\.-`, b) >= 0 }
