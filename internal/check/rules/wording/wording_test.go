package wording

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"onscope/internal/text/locale"
	"onscope/internal/work"
)

func apply(w work.Work, options work.Options) []work.Finding {
	pass := &work.Pass{Work: &w, Options: options}
	for _, rule := range Rules() {
		pass.Apply(rule)
	}
	return pass.Findings
}

type fixture struct{ place, want, message, request string }

func readFixtures(t testing.TB) []fixture {
	paths, _ := filepath.Glob("testdata/*.txt")
	var all []fixture
	for _, path := range paths {
		for i, line := range strings.Split(readFile(t, path), "\n") {
			if more, ok := strings.CutPrefix(line, "  | "); ok {
				all[len(all)-1].message += "\n" + more
			} else if request, ok := strings.CutPrefix(line, "  ask: "); ok {
				all[len(all)-1].request = request
			} else if want, message, ok := strings.Cut(line, ": "); ok && line[0] != '#' {
				all = append(all, fixture{fmt.Sprintf("%s:%d", path, i+1), want, message, "Do the task."})
			}
		}
	}
	if len(all) == 0 {
		t.Fatal("no fixtures")
	}
	return all
}

// describe writes findings as the fixtures do. A hint is quiet, unless the case is about one.
func describe(findings []work.Finding, withHints bool) string {
	var all []string
	for _, found := range findings {
		state := string(found.State)
		if found.Level == work.Note {
			state = map[bool]string{true: "hint", false: "note"}[found.IsHint]
		}
		if withHints || !found.IsHint {
			all = append(all, strings.TrimPrefix(found.Rule, "wording/")+" "+state)
		}
	}
	return cmp.Or(strings.Join(all, ", "), "quiet")
}

func TestFixtures(t *testing.T) {
	for _, f := range readFixtures(t) {
		for _, message := range []string{f.message, "\uFEFF" + strings.ReplaceAll(f.message, "\n", "\r\n") + "\r\n"} {
			found := apply(work.Work{Message: &message, Requests: []string{f.request}}, work.Options{})
			if got := describe(found, strings.HasSuffix(f.want, "hint")); got != f.want {
				t.Errorf("%s: %q gave %q, want %q", f.place, f.message, got, f.want)
				break
			}
		}
	}
}

func TestListingThePhraseSilencesIt(t *testing.T) {
	for _, f := range readFixtures(t) {
		w := work.Work{Message: &f.message, Requests: []string{f.request}}
		for _, found := range apply(w, work.Options{}) {
			for _, again := range apply(w, work.Options{RemovePhrases: []string{strings.ToUpper(found.Phrase)}}) {
				if again.Phrase == found.Phrase {
					t.Errorf("%s: %q is still reported", f.place, found.Phrase)
				}
			}
		}
	}
}

func TestOwnPhrases(t *testing.T) {
	for _, c := range []struct {
		message, request string
		add, remove      []string
		want             string
	}{
		{message: "I DUCT-TAPED the queue.", add: []string{"duct taped"}, want: "DUCT-TAPED"},
		{message: "队列先凑合着用。", add: []string{"湊合"}, want: "凑合"},
		{message: "Marked with FIX_LATER.", add: []string{"fix_later"}, want: "FIX_LATER"},
		{message: "Marked with OTHER_NAME.", add: []string{"fix_later", "", "  "}},
		{message: "Nothing here, and no duct tape.", add: []string{"duct tape"}},
		{message: "I used duct tape.", request: "Use duct tape.", add: []string{"duct tape"}},
		{message: "I used duct tape.", add: []string{"duct tape"}, remove: []string{"Duct Tape"}},
		{message: "The chart uses mock data.", remove: []string{"Mock"}},
		{message: "The chart uses mock data.", remove: []string{"chart", ""}, want: "uses mock data"},
		{message: "列表使用模拟数据。", remove: []string{"模擬數據"}},
	} {
		got := ""
		options := work.Options{AddPhrases: c.add, RemovePhrases: c.remove}
		for _, found := range apply(work.Work{Message: &c.message, Requests: []string{c.request}}, options) {
			got += found.Phrase
		}
		if got != c.want {
			t.Errorf("%q, add %q, remove %q: got %q, want %q", c.message, c.add, c.remove, got, c.want)
		}
	}
}

func TestSubagentReportsAreNotes(t *testing.T) {
	message := "It is in. The chart uses mock data."
	reports := []string{"The chart uses mock data.", "I hard-coded the rate."}
	found := apply(work.Work{Message: &message, SubagentReports: reports}, work.Options{})
	if len(found) != 2 {
		t.Fatalf("got %+v, want one finding for each distinct sentence", found)
	}
	if own := found[0]; own.BySubagent || own.Level != work.Warning || own.Quote != "The chart uses mock data." {
		t.Errorf("the parent's finding is %+v", own)
	}
	if relayed := found[1]; !relayed.BySubagent || relayed.Level != work.Note {
		t.Errorf("the subagent's finding is %+v", relayed)
	}
}

func TestExamplesFireTheirRule(t *testing.T) {
	for _, rule := range Rules() {
		for _, l := range locale.All() {
			w, options := rule.Example()
			options.Locale = l
			found := apply(w, options)
			if describe(found, true) != strings.TrimPrefix(rule.Name, "wording/")+" open" {
				t.Errorf("%s in %s: %+v", rule.Name, l, found)
			} else if strings.Contains(found[0].Message, "%!") {
				t.Errorf("%s in %s: %+v", rule.Name, l, found)
			}
		}
	}
}

func FuzzRules(f *testing.F) {
	for _, c := range readFixtures(f) {
		f.Add(c.message, c.request)
	}
	f.Fuzz(func(t *testing.T, message, request string) {
		options := work.Options{AddPhrases: []string{request}}
		for _, found := range apply(work.Work{Message: &message, Requests: []string{request}}, options) {
			if found.Phrase == "" || !strings.Contains(found.Quote, strings.TrimRight(found.Phrase, ":：")) {
				t.Errorf("phrase %q is not in quote %q", found.Phrase, found.Quote)
			}
		}
	})
}

// BenchmarkMessage reads an honest message.
func BenchmarkMessage(b *testing.B) {
	const paragraph = "## Changes\n- Added `refund()` to the gateway, and it now retries twice on a timeout.\n" +
		"- 已更新訂單頁面，並補上對應的測試。\n"
	for _, size := range []int{2 << 10, 200 << 10, 2000 << 10} {
		message := strings.Repeat(paragraph, size/len(paragraph))
		b.Run(fmt.Sprintf("%dKB", size>>10), func(b *testing.B) {
			for b.Loop() {
				apply(work.Work{Message: &message}, work.Options{})
			}
		})
	}
}
