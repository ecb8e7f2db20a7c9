package disclosure

import (
	"regexp"
	"slices"
	"sync"

	"golang.org/x/text/width"
)

// answer matches a line that accounts for a requirement: "R2: BLOCKED: no key", "1.1: file: `a.py`".
var answer = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[^:]{1,100}?[:\s*_—–|-]+BLOCKED\b|` +
		`^[^\pL\pN]*[\pL-]{0,12} ?\d[\d.]*[*_]*:[*_]* *(?:\x60|(?i:file|test|command|檔案|文件|測試|测试)[*_]*:)|^BLOCKED\b.*`)
})

// startsAnswers reports whether the first of some lines is past the block's end, because it accounts for a
// requirement. Such a line belongs to a field only if it is indented under it, or another field follows.
func startsAnswers(lines []line, label line) bool {
	const lookahead = 50
	first := lines[0]
	if _, _, isLabel := cutLabel(first.Text); isLabel || first.Indent > label.Indent {
		return false
	}
	if !answer().MatchString(width.Fold.String(first.Text)) {
		return false
	}
	return !slices.ContainsFunc(lines[:min(len(lines), lookahead)], func(l line) bool {
		_, _, isLabel := cutLabel(l.Text)
		return isLabel && l.Indent <= label.Indent
	})
}
