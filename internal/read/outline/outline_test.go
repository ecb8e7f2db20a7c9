package outline

import (
	"strings"
	"testing"
)

func FuzzRead(f *testing.F) {
	f.Add("---\ntitle: a\n---\n# Spec\n\n**Must:**\n1. [ ] one\n   more\n\n| a | b |\n|---|---|\n| 1 | 2 |\n```\nx\n```")
	f.Add("\uFEFF需求：\r\n- 匯出\r\n> 引文\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		lastLine := strings.Count(text, "\n") + strings.Count(text, "\r") + 1
		previous := 1
		for _, line := range Read(text) {
			if line.Number < previous || line.Number > lastLine {
				t.Errorf("%+v follows line %d, in a text of %d", line, previous, lastLine)
			}
			previous = line.Number
		}
	})
}
