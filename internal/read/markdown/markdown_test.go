package markdown

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// describe writes a block as its first line's number, ">" if quoted, a dot for each list that holds it, and its text.
func describe(b Block) string {
	mark := [...]string{"P", fmt.Sprint("H", b.Level), "I" + b.Ordinal, "R", "C" + b.Info, "RULE", "FRONT"}[b.Kind]
	mark += [...]string{"", "[ ]", "[x]", "[-]"}[b.Box]
	text := b.Text()
	if b.Kind == Row {
		text = strings.Join(b.Cells, ";") + " of " + strings.Join(b.Header, ";")
	}
	if b.IsQuoted {
		mark = ">" + mark
	}
	return strings.TrimSpace(fmt.Sprintf("%d %s%s %s", b.First, strings.Repeat(".", b.Depth), mark, text))
}

func TestRead(t *testing.T) {
	for text, want := range map[string][]string{
		"\uFEFF# Top ##\r\n\r\ntwo\r\nlines\r\n":    {"1 H1 Top", "3 P two\nlines"},
		"##Goals\n＃ 目標\n# C#\n#12 is fixed":         {"1 H2 Goals", "2 H1 目標", "3 H1 C#", "4 P #12 is fixed"},
		"Top\n===\nSub\n---\none\ntwo\n---":         {"1 H1 Top", "3 H2 Sub", "5 P one\ntwo", "7 RULE"},
		"1. a\n  - b\nwrapped\n\n   c\n2) d":        {"1 .I1 a", "2 ..I b\nwrapped", "5 .P c", "6 .I2 d"},
		"•a\n（２）乙\n3.Export\n-匯出\n\n3.x\n-race":     {"1 .I a", "2 .I2 乙", "3 .I3 Export", "4 .I 匯出", "6 P 3.x\n-race"},
		"- [ ] a\n- [X] b\n[~] c\n- [x](link)":      {"1 .I[ ] a", "2 .I[x] b", "3 .I[-] c", "4 .I [x](link)"},
		"See\na | b\n-|-\n`x|y` | c \\| d\n\n| e |": {"1 P See", "2 R a;b of a;b", "4 R x;c | d of a;b", "6 R e of"},
		"````md\n```\n# no\n```\n````\n~~~\nopen":   {"1 Cmd ```\n# no\n```", "6 C open"},
		"- ```sh\n  make\n  ```\n```a``` b":         {"1 .I", "1 .Csh make", "4 P ```a``` b"},
		"> ```\n> code\nout\n> - in":                {"1 >C code", "3 P out", "4 .>I in"},
		"---\ntitle: x\n---\nText":                  {"1 FRONT title: x", "4 P Text"},
		"---\nText\n\n---":                          {"1 RULE", "2 P Text", "4 RULE"},
		"\x1b[1m- a\u200b\x1b[0m\n\n    indented":   {"1 .I a", "3 .P indented"},
		"a <!-- b --> c <!-- d\ne --> f":            {"1 P a  c\nf"},
		"a\n<!--\n\n```\n-->\nb\n[//]: # (c)":       {"1 P a", "6 P b"},
		"a\n<!-- never closed\n\nb":                 {"1 P a"},
		"type <!-- or `<!--`\n\nb -->":              {"1 P type <!-- or `<!--`", "3 P b -->"},
		"```html\n<!-- never closed\n```\nKept":     {"1 Chtml <!-- never closed", "4 P Kept"},
	} {
		var got []string
		for _, block := range Read(text) {
			got = append(got, strings.ReplaceAll(describe(block), "`x|y`", "x"))
		}
		if !slices.Equal(got, want) {
			t.Errorf("Read(%q)\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestVisibleLinesKeepTheirNumbers(t *testing.T) {
	got := VisibleLines("- a <!-- b -->\r\n<!--\nc\n-->\n```\n<!-- d -->")
	if want := []string{"- a ", "", "", "", "```", "<!-- d -->"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("---\na: b\n---\n# A\n- [ ] b <!-- c\n> ```\n| d |\n|-|\n\xff")
	f.Fuzz(func(t *testing.T, text string) {
		previous := 0
		for _, block := range Read(text) {
			if block.First < previous || block.Last < block.First || block.Depth > MaxDepth {
				t.Errorf("%+v is out of place after line %d", block, previous)
			}
			previous = block.Last
		}
		if previous > len(VisibleLines(text)) {
			t.Errorf("there is no line %d", previous)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for name, piece := range map[string]string{"list": "- one `two`\n  - three\n", "comments": "a <!-- b\n"} {
		text := strings.Repeat(piece, 1<<20/len(piece))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Read(text)
			}
		})
	}
}
