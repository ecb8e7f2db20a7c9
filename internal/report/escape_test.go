package report

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"onscope/internal/text/locale"
)

var hostileTexts = []string{
	"@team #12 GH-3 https://example.com/a www.example.com a@example.com :tada: $x$",
	"[a](b) ![c](d) <img src=x onerror=y> <!-- </details> &amp; **b** _i_ ~~s~~",
	"`` ` ```\n```\n# title\n- item\n1. one\n| a | b |\n/close\n    code\n===",
	"a`@b`c \\`@d \\| \\",
	"x\n::error::forged\n  ::stop-commands::t\r::add-mask::y ##[error]z ##vso[task.complete] %0A,line=9::",
	"::error::first",
	"\x1b[2J\x1b]0;title\a\u009b31m\u202egnp.exe\u2028\x00\xff",
	"</script></style><script>alert(1)</script>\"'><svg onload=z>",
}

func TestProse(t *testing.T) {
	for text, want := range map[string]string{
		"Plain words, as they are (mostly).": "Plain words, as they are (mostly).",
		"ask @lead, or see #12.":             "ask `@lead`, or see `#12`.",
		"請看https://example.com/a?b=1。":       "請看`https://example.com/a?b=1`。",
		"1. first\n/close":                   `1\. first<br>/close`,
		"/merge":                             `\/merge`,
		"a|b `c` <d>":                        `a&#124;b &#96;c&#96; &lt;d\>`,
	} {
		if got := prose(text); got != want {
			t.Errorf("prose(%q) = %q, want %q", text, got, want)
		}
	}
}

// withoutCodeSpans drops code spans and backslash escapes as CommonMark reads them, leaving what could be live.
func withoutCodeSpans(line string) string {
	var out strings.Builder
	ticksAt := func(text string) int { return len(text) - len(strings.TrimLeft(text, "`")) }
	for line != "" {
		switch opening := ticksAt(line); {
		case line[0] == '\\':
			line = line[min(2, len(line)):]
			out.WriteByte(' ')
		case opening > 0:
			for line = line[opening:]; line != "" && ticksAt(line) != opening; {
				line = line[max(1, ticksAt(line)):]
			}
			if line == "" {
				return out.String() + "`"
			}
			line = line[opening:]
			out.WriteByte(' ')
		default:
			out.WriteByte(line[0])
			line = line[1:]
		}
	}
	return out.String()
}

func actsOnATerminal(r rune) bool {
	return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control)
}

func FuzzTextStaysText(f *testing.F) {
	for _, text := range hostileTexts {
		f.Add(text)
	}
	ours := regexp.MustCompile(`^#+ |^  > |^> |</?(br|sub|details|summary)>|<!-- -->|&#\d+;`)
	live := regexp.MustCompile("[`<>\\[\\]#$~_]|@\\w|://|www\\.|^/")
	tags := func(page string) int {
		return strings.Count(page, "<") - strings.Count(page, "<mark>") - strings.Count(page, "</mark>")
	}
	f.Fuzz(func(t *testing.T, text string) {
		text += " end"
		for _, format := range []Format{Text, Markdown, GitHub, HTML} {
			style := Style{Format: format}
			out := render(t, format, locale.English, hostileRun(text))
			if format != GitHub {
				out += renderPage(t, style, History(style, hostileTurns(text)))
			}
			if strings.ContainsFunc(out, actsOnATerminal) {
				t.Fatalf("%s has a control character: %q", format, out)
			}
			commands := 0
			for line := range strings.Lines(out) {
				if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") {
					commands++
				}
				if format == Markdown && live.MatchString(ours.ReplaceAllString(withoutCodeSpans(line), " ")) {
					t.Fatalf("live Markdown: %q", line)
				}
			}
			// The annotations are the error, two findings and what was not checked.
			if want := map[Format]int{GitHub: 4}[format]; format != HTML && commands != want {
				t.Fatalf("%s has %d workflow commands, want %d:\n%s", format, commands, want, out)
			}
		}
		harmless := strings.ReplaceAll(text, "<", "(")
		if tags(render(t, HTML, locale.English, hostileRun(text))) != tags(render(t, HTML, locale.English, hostileRun(harmless))) {
			t.Fatal("the text adds tags to the page")
		}
		if !json.Valid([]byte(render(t, SARIF, locale.English, hostileRun(text)))) {
			t.Fatal("the SARIF is not JSON")
		}
	})
}

func TestAPathCannotAddAnnotationProperties(t *testing.T) {
	got := render(t, GitHub, locale.English, hostileRun("a,line=9::b%0A"))
	if want := "::warning file=a%2Cline=9%3A%3Ab%250A,line=1,title="; !strings.Contains(got, want) {
		t.Errorf("want %s in:\n%s", want, got)
	}
}

func TestOnlyPairedBackticksBecomeCode(t *testing.T) {
	for sentence, want := range map[string]string{
		"`go test <x>` failed": `<code class="inline">go test &lt;x&gt;</code> failed`,
		"a lone ` stays":       "a lone ` stays",
		"so do ``two``":        "so do ``two``",
	} {
		if page := renderPage(t, Style{Format: HTML}, Page{Hint: sentence}); !strings.Contains(page, "<p>"+want+"</p>") {
			t.Errorf("the page lacks %s", want)
		}
	}
}
