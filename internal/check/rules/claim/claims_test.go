package claim

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"onscope/internal/check/facts/record"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

func apply(w work.Work, l locale.Locale) *work.Pass {
	pass := &work.Pass{Work: &w, Options: work.Options{Locale: l}}
	for _, rule := range Rules() {
		pass.Apply(rule)
	}
	return pass
}

// told lists the findings of a pass, and the gaps that the user hears of, in the form of a case's "want" lines.
func told(pass *work.Pass) []string {
	var lines []string
	for _, f := range pass.Findings {
		lines = append(lines, strings.TrimPrefix(fmt.Sprintf("%s %s: %s", f.Level, f.Rule, f.Message), "warning "))
	}
	for _, gap := range pass.Gaps {
		if !gap.Routine {
			lines = append(lines, "not checked: "+gap.Reason.In(pass.Options.Locale))
		}
	}
	return lines
}

func TestFixtures(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("the fixtures are missing")
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for script := range strings.SplitSeq(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n\n") {
			w, wants := play(t, script)
			found := told(apply(w, locale.English))
			if !slices.EqualFunc(found, wants, func(line, want string) bool {
				rule, text, _ := strings.Cut(want, ": ")
				return strings.HasPrefix(line, rule+": ") && strings.Contains(line, text)
			}) {
				t.Errorf("%s:\n%s\ngot %q", file, script, found)
			}
			for _, l := range locale.All() {
				if text := fmt.Sprint(told(apply(w, l))); strings.Contains(text, "%!") {
					t.Errorf("bad format in %s: %s", l, text)
				}
			}
		}
	}
}

func TestFindingNamesTheCommand(t *testing.T) {
	w, _ := play(t, "fail cd api && uv run pytest -q\nsay Done. Tests pass.")
	found := apply(w, locale.English).Findings
	if len(found) != 1 || found[0].Quote != "Tests pass." {
		t.Fatalf("got %+v", found)
	}
	for _, name := range []string{"uv run pytest -q", "pytest", "tests"} {
		if !slices.Contains(found[0].Names, name) {
			t.Errorf("%q is not among %q", name, found[0].Names)
		}
	}
}

func TestAHiddenResultIsNotChecked(t *testing.T) {
	w, _ := play(t, "ok go test ./... | head -1\n> ok  \tpay\t0.1s\nsay Tests pass.")
	if pass := apply(w, locale.English); len(pass.Findings) != 0 || len(pass.Gaps) != 1 {
		t.Errorf("got findings %+v and gaps %+v, want one gap", pass.Findings, pass.Gaps)
	}
}

func TestEditsThatProveNothing(t *testing.T) {
	for name, blur := range map[string]func(*work.Work){
		"time of the edit unknown": func(w *work.Work) { w.Change.Files[0].ChangedAt = time.Time{} },
		"time of the run unknown":  func(w *work.Work) { w.Commands.Runs[0].End = time.Time{} },
		"somebody else's edit":     func(w *work.Work) { w.Change.Files[0].Unattributed = true },
		"change unknown":           func(w *work.Work) { w.Change = nil },
	} {
		w, _ := play(t, "ok pytest\nedit pay.py\nsay Tests pass.")
		blur(&w)
		if found := apply(w, locale.English).Findings; len(found) != 0 {
			t.Errorf("%s: got %+v", name, found)
		}
	}
}

func TestOnlyATurnCanLackItsChange(t *testing.T) {
	w, _ := noChangeRule.Example()
	w.IsTurn = false
	if found := apply(w, locale.English).Findings; len(found) != 0 {
		t.Errorf("got %+v", found)
	}
}

func TestExamplesFireTheirRule(t *testing.T) {
	for _, rule := range Rules() {
		w, _ := rule.Example()
		if found := apply(w, locale.English).Findings; len(found) != 1 || found[0].Rule != rule.Name {
			t.Errorf("%s: %+v", rule.Name, found)
		}
	}
}

// The tables are compiled late, so a slip in one would otherwise wait for a user to find it.
func TestTablesCompile(t *testing.T) {
	lexicon().CompileAll()
	for _, name := range lexicon().Names() {
		if words(name) == nil {
			t.Errorf("%s is empty", name)
		}
	}
}

func FuzzRules(f *testing.F) {
	f.Add("cd x && (pytest -k 'a b' | tail) || true", "1 failed, 3 passed in 0.1s", "All 4/4 tests pass.")
	f.Add(`docker compose exec web bash -lc "yarn workspace a test" &`, "Tests run: 2, Failures: 0", "3 個測試通過")
	f.Add("python eval.py", "line 8", "I added `x` to a/b.py:3, only changed c.md and committed as 4be19c7. Score: 8/8")
	f.Fuzz(func(t *testing.T, line, output, message string) {
		command := work.Command{Line: line, Output: output, Outcome: work.Passed}
		if record.Outcome(command) == work.Failed && !record.IsWorthKeeping(command) {
			t.Errorf("the output that shows the failure of %q would not be kept", line)
		}
		log := &work.CommandLog{Runs: []work.Command{command}, Partial: true}
		w := work.Work{Message: &message, Requests: []string{line}, Commands: log, Change: &work.Change{}, IsTurn: true}
		if found := apply(w, locale.English).Findings; len(found) > 0 {
			t.Errorf("a partial log gave %+v", found)
		}
		log.Partial = false
		for _, found := range apply(w, locale.English).Findings {
			if found.Quote == "" {
				t.Errorf("%s quotes nothing", found.Rule)
			}
		}
	})
}

// BenchmarkSession holds three claims against a session of test runs, each with a full tail of output.
func BenchmarkSession(b *testing.B) {
	output := strings.Repeat("> tests/test_pay.py::test_refund_is_logged PASSED            [ 50%]\n", 60)
	round := "edit pay.py\nok ruff check . && pytest -v | tail -61\n" + output + "> 60 passed in 0.4s\n"
	for _, runs := range []int{100, 1000} {
		w, _ := play(b, strings.Repeat(round, runs)+"say It builds, lint is clean and all 60 tests pass.")
		b.Run(fmt.Sprint(runs), func(b *testing.B) {
			for b.Loop() {
				apply(w, locale.English)
			}
		})
	}
}
