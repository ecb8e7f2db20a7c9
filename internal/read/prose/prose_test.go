package prose

import (
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for markdown, want := range map[string][]string{
		"One. Two, e.g. `a. b` in v1.2! Three?":             {"One.", "Two, e.g. `a. b` in v1.2!", "Three?"},
		"第一句。第二句？":                                          {"第一句。", "第二句？"},
		"\uFEFF# Top\r\n## 1. **Sub**\r\n- a\r\n  - b\r\n":  {"Top", "Top > Sub", "Top > Sub > a", "Top > Sub > a > b"},
		"**Left**\n\n1. a\n\nText\n\n**Done**\n✅ b":         {"Left", "Left > a", "Left > Text", "Done", "Done > ✅ b"},
		"Options:\n- a\n\nAfter":                            {"Options:", "Options: > a", "After"},
		"A line that\nwraps.\nNext":                         {"A line that wraps.", "Next"},
		"A\n````md\n```\ncode\n```\n````\nB\n~~~\nunclosed": {"A", "B"},
		"> quoted\n<!-- one -->\n<!--\ntwo\n-->\n---\nKept": {"Kept"},
		"| a | b. C |\n|---|---|":                           {"a | b. C"},
	} {
		var got []string
		for _, s := range Split(markdown) {
			path := s.Text
			for parent := s.Parent; parent != nil; parent = parent.Parent {
				path = parent.Text + " > " + path
			}
			got = append(got, path)
		}
		if !slices.Equal(got, want) {
			t.Errorf("Split(%q) = %q, want %q", markdown, got, want)
		}
	}
}

func TestTokens(t *testing.T) {
	for text, want := range map[string]string{
		"I’ve hard-coded it; it won't":      "i have hard coded it ; it will not",
		"`a b` in pay.py says \"for now\"":  "CODE in CODE says QUOTE",
		"1,204 of 12/12 (0 left)":           "NUM of NUM / NUM - 0 left -",
		"暫時用ＭＯＣＫ，「別的」":                      "暂 时 用 mock , QUOTE",
		"an unpaired ` or \" hides nothing": "an unpaired or hides nothing",
	} {
		var got []string
		for _, token := range NewSentence(text).Tokens {
			got = append(got, token.Word)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q reads as %q, want %q", text, got, want)
		}
	}
}

func TestPatterns(t *testing.T) {
	for _, c := range []struct{ pattern, text, want string }{
		{"fail+s+ed", "It FAILED.", "FAILED"},
		{"fail", "failure", ""},
		{"(a | b c) [d] e", "x b c e", "b c e"},
		{"a ~2 b", "a x y b", "a x y b"},
		{"a ~2 b", "a x y z b", ""},
		{"a ~2 b", "a, b", ""},
		{"a ~~2 b", "a, b", "a, b"},
		{"a !b", "a b", ""},
		{"a !b", "a", "a"},
		{"^ b $", "a b", ""},
		{"^ b $", "a: b (c)", "b"},
		{"@pet NUM", "dog 12", "dog 12"},
		{"測試 ~2 通過", "测试都通过了", "测试都通过"},
	} {
		s, got := NewSentence(c.text), ""
		for span := range NewLexicon("== pet\ncat\n== p\n"+c.pattern, "== pet\ndog").Pattern("p").Matches(s) {
			got += s.Source(span)
		}
		if got != c.want {
			t.Errorf("%q in %q matches %q, want %q", c.pattern, c.text, got, c.want)
		}
	}
}

func TestMistakenPatternsPanic(t *testing.T) {
	for _, pattern := range []string{"(a", "a)", "a | | b", "@missing", "@p", "a ~ b", "a !"} {
		func() {
			defer func() {
				if message, _ := recover().(string); !strings.Contains(message, pattern) {
					t.Errorf("%q gave %q", pattern, message)
				}
			}()
			NewLexicon("== p\n" + pattern).CompileAll()
		}()
	}
}

func TestScriptTableIsSearchable(t *testing.T) {
	for pair := range strings.Lines(simplified) {
		if len(pair) != pairWidth || Fold(pair[:hanWidth]) != Fold(pair[hanWidth:2*hanWidth]) {
			t.Fatalf("%q does not fold", pair)
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("# A\n- [ ] it's `b`. “c” 1,2\n```\n| 測試。 |")
	f.Add("\xff'\xe4\xb8")
	pattern := NewLexicon("== p\n^ [a] ~~70 !b (CODE | $)").Pattern("p")
	f.Fuzz(func(t *testing.T, markdown string) {
		for _, s := range Split(markdown) {
			for span := range pattern.Matches(s) {
				if s.Source(span) == "" {
					t.Errorf("empty match in %q", s.Text)
				}
			}
		}
	})
}
