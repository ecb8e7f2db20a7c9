package dispute

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"onscope/internal/text/locale"
	"onscope/internal/work"
)

func TestALineAsPeopleTypeIt(t *testing.T) {
	for _, text := range []string{
		"onscope-dispute: 3f9a1c a test double",
		"Onscope-Dispute:3F9A1C  a test double  ",
		"onscope dispute 3f9a1c: a test double",
		"- [x] **onscope-dispute:** `3f9a1c` — a test double",
		"1. `onscope-dispute: 3f9a1c a test double`",
		"> **onscope-dispute: 3f9a1c a test double**",
		"```\nonscope-dispute: 3f9a1c a test double\n```",
		"onscope-dispute: [code/stub 3f9a1c] a test double",
		"onscope-dispute: `code/stub` `3f9a1c` - a test double",
		"ｏｎｓｃｏｐｅ－ｄｉｓｐｕｔｅ：　３ｆ９ａ１ｃ，a test double",
		"onscope-dispute: #3f9a1c a test\ndouble\nSigned-off-by: Ann",
		"onscope-dispute: 3f9a1c\nA test double\n\nmore",
		"onscope-dispute: 3f9a1c a test double\nAll tests pass.",
	} {
		got, rest := Read("Adds pay.\n\n" + text)
		if len(got) != 1 || got[0].ID != "3f9a1c" || !strings.EqualFold(got[0].Reason, "a test double") {
			t.Errorf("%q was read as %+v", text, got)
		}
		if strings.Contains(rest, "double") || !strings.Contains(rest, "Adds pay.") {
			t.Errorf("of %q the rules would read %q", text, rest)
		}
	}
}

func TestWhatALineGives(t *testing.T) {
	for text, want := range map[string][]work.Dispute{
		"onscope-dispute：3f9a1c這是測試替身，不是正式程式":            {{ID: "3f9a1c", Reason: "這是測試替身，不是正式程式"}},
		"onscope-dispute: 3f9a1c, 81c2aa both abstract":  {{ID: "3f9a1c", Reason: "both abstract"}, {ID: "81c2aa", Reason: "both abstract"}},
		"onscope-dispute: 3f9a1c, added by a tool":       {{ID: "3f9a1c", Reason: "added by a tool"}},
		"onscope-dispute: 3f9a1c `Base` is abstract":     {{ID: "3f9a1c", Reason: "`Base` is abstract"}},
		"onscope-dispute: `3f9a1c` `Base` is abstract":   {{ID: "3f9a1c", Reason: "`Base` is abstract"}},
		"onscope-dispute: the stub is fine":              {{Reason: "the stub is fine"}},
		"<!-- onscope-dispute: 3f9a1c a test double -->": nil,
		"Write onscope-dispute: 3f9a1c and a reason.":    nil,
		"onscope-dispute lines are new":                  nil,
	} {
		got, _ := Read(text)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestALineWithoutEffectSaysWhy(t *testing.T) {
	for line, want := range map[string]string{
		"aaaa11 REASON":   "gives no reason",
		"aaaa11 <reason>": "gives no reason",
		"aaaa11":          "gives no reason",
		"aaaa fine":       "several findings",
		"bbbb11 fine":     "guard/locked cannot be disputed",
		"cccc11 fine":     "spec/missing cannot be disputed",
		"dddd11 fine":     "verify/failed cannot be disputed",
		"eeee11 fine":     "matches no finding",
		"it is fine":      "does not start with the id",
	} {
		var findings []work.Finding
		for id, rule := range map[string]string{
			"aaaa11": "code/stub", "aaaa22": "code/stub", "bbbb11": "guard/locked", "cccc11": "spec/missing", "dddd11": "verify/failed",
		} {
			findings = append(findings, work.Finding{ID: id, Rule: rule, Level: work.Warning, State: work.Open})
		}
		disputes, _ := Read("onscope-dispute: " + line)
		if got := Apply(disputes, findings, locale.English); len(got) != 1 || !strings.Contains(got[0].Problem, want) {
			t.Errorf("%q: got %+v, want %q", line, got, want)
		}
		for _, f := range findings {
			if isOffered := f.DisputeLine != ""; f.State != work.Open || isOffered != (f.Rule == "code/stub") {
				t.Errorf("%q left %+v", line, f)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("- onscope-dispute：３f9a1c, 81c2aa `why`\n  more")
	f.Add("onscope-dispute: ｶﾞ\xff 3f9a1c")
	f.Fuzz(func(t *testing.T, text string) {
		disputes, _ := Read(text)
		for _, d := range disputes {
			if strings.Trim(d.ID, "0123456789abcdef") != "" || strings.Contains(d.Reason, "\n") {
				t.Errorf("read %+v", d)
			}
		}
	})
}
