package record

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Count is how many tests a runner reported.
type Count struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Skipped int `json:"skipped"`
	Total   int `json:"total"`
}

// readCount reads a line such as "1 failed, 3 passed" or "Tests run: 4, Failures: 1".
func readCount(line string) Count {
	var c Count
	fields := strings.FieldsFunc(strings.ToLower(line), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	toLabel := 1
	if putsLabelsFirst(line) {
		toLabel = -1
	}
	for i, field := range fields {
		n, err := strconv.Atoi(field)
		if label := i + toLabel; err == nil && label >= 0 && label < len(fields) {
			c.add(fields[label], n)
		}
	}
	if c.Passed == 0 {
		c.Passed = max(0, c.Total-c.Failed-c.Skipped)
	}
	c.Total = max(c.Total, c.Passed+c.Failed+c.Skipped)
	return c
}

func putsLabelsFirst(line string) bool {
	signs := []string{"Failures:", "Assertions:", "Total:", "total:", "# ", "ℹ"}
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(line, sign) })
}

func (c *Count) add(label string, n int) {
	switch label {
	case "passed", "passing", "pass", "succeeded":
		c.Passed += n
	case "failed", "failing", "fail", "failure", "failures", "error", "errors", "cancelled":
		c.Failed += n
	case "skipped", "skip", "skips", "pending", "ignored", "todo", "xfailed", "incomplete":
		c.Skipped += n
	case "total", "test", "tests", "example", "examples", "spec", "specs", "run", "runs":
		c.Total = n
	}
}
