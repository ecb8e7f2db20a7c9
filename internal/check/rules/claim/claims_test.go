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

// play builds the Work of a case, whose format testdata/tests.txt describes.
func play(t testing.TB, script string) (w work.Work, wants []string) {
	message, log, change := "", &work.CommandLog{}, &work.Change{}
	w = work.Work{Message: &message, Commands: log, Change: change, IsTurn: true}
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	edit := func(path string, at time.Time) {
		change.Files = slices.DeleteFunc(change.Files, func(f work.File) bool { return f.Path == path })
		change.Files = append(change.Files, work.File{Path: path, Status: work.Modified, ChangedAt: at})
	}
	for line := range strings.Lines(script) {
		now = now.Add(time.Minute)
		switch verb, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " "); verb {
		case "ok", "fail", "unknown", "running":
			outcome := map[string]work.Outcome{"ok": work.Passed, "fail": work.Failed, "unknown": work.Unknown, "running": work.Unknown}[verb]
			log.Runs = append(log.Runs, work.Command{Line: rest, Outcome: outcome, Running: verb == "running", Start: now, End: now.Add(time.Second)})
		case ">":
			log.Runs[len(log.Runs)-1].Output += rest + "\n"
		case "writes":
			edit(rest, log.Runs[len(log.Runs)-1].Start.Add(time.Second/2))
		case "edit":
			edit(rest, now)
		case "ask":
			w.Requests = append(w.Requests, rest)
		case "say":
			message += rest + "\n"
		case "want":
			wants = append(wants, rest)
		case "turn":
			log.TurnStart, change.Files = now, nil
		case "partial":
			log.Partial = true
		case "outside":
			change.Partial = true
		case "#":
		default:
			t.Fatalf("unknown step %q", line)
		}
	}
	return w, wants
}

func TestFixtures(t *testing.T) {
	for _, name := range []string{"tests.txt", "build.txt", "turn.txt"} {
		data, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		for script := range strings.SplitSeq(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n\n") {
			w, wants := play(t, script)
			found := apply(w, locale.English).Findings
			if !slices.EqualFunc(found, wants, func(f work.Finding, want string) bool {
				rule, text, _ := strings.Cut(want, ": ")
				return f.Rule == rule && strings.Contains(f.Message, text)
			}) {
				t.Errorf("%s:\n%s\ngot %+v", name, script, found)
			}
			for _, l := range locale.All() {
				if text := fmt.Sprint(apply(w, l).Findings); strings.Contains(text, "%!") {
					t.Errorf("bad format in %s: %s", l, text)
				}
			}
		}
	}
}

func TestFindingNamesTheCommand(t *testing.T) {
	w, _ := play(t, "fail cd api && uv run pytest -q\nsay Done. Tests pass.")
	found := apply(w, locale.English).Findings
	if len(found) != 1 || found[0].Quote != "Tests pass." || !slices.Contains(found[0].Names, "uv run pytest -q") || !slices.Contains(found[0].Names, "pytest") {
		t.Errorf("got %+v", found)
	}
}

func TestPartialLogIsNotChecked(t *testing.T) {
	w, _ := play(t, "partial\nfail pytest\nsay Tests pass.")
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

func TestEditsForTheLinterAreANote(t *testing.T) {
	for script, want := range map[string]work.Level{
		"ok pytest\nfail ruff check\nedit pay.py":               work.Note,
		"ok pytest\nedit bank.py\nfail ruff check\nedit pay.py": work.Warning,
		"fail ruff check\nok pytest\nedit pay.py":               work.Warning,
	} {
		w, _ := play(t, script+"\nsay Tests pass.")
		if found := apply(w, locale.English).Findings; len(found) != 1 || found[0].Level != want {
			t.Errorf("%q: got %+v, want a %s", script, found, want)
		}
	}
}

func TestOnlyATurnCanLackItsChange(t *testing.T) {
	w, _ := noChangeRule().Example()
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
	f.Add(`docker compose exec web bash -lc "yarn workspace a test" &`, "Tests run: 2, Failures: 0, Errors: 0", "3 個測試通過，lint 乾淨")
	f.Fuzz(func(t *testing.T, line, output, message string) {
		command := work.Command{Line: line, Output: output, Outcome: work.Passed}
		if record.Outcome(command) == work.Failed && !record.IsWorthKeeping(command) {
			t.Errorf("the output that shows the failure of %q would not be kept", line)
		}
		log := &work.CommandLog{Runs: []work.Command{command}, Partial: true}
		if found := apply(work.Work{Message: &message, Requests: []string{line}, Commands: log, Change: &work.Change{}, IsTurn: true}, locale.English).Findings; len(found) > 0 {
			t.Errorf("a partial log gave %+v", found)
		}
	})
}

// BenchmarkSession holds three claims against a session of test runs, each with a full tail of output.
func BenchmarkSession(b *testing.B) {
	output := strings.Repeat("> tests/test_pay.py::test_refund_is_logged PASSED            [ 50%]\n", 60) + "> 60 passed in 0.4s\n"
	for _, runs := range []int{100, 1000} {
		w, _ := play(b, strings.Repeat("edit pay.py\nok ruff check . && pytest -v | tail -61\n"+output, runs)+"say It builds, lint is clean and all 60 tests pass.")
		b.Run(fmt.Sprint(runs), func(b *testing.B) {
			for b.Loop() {
				apply(w, locale.English)
			}
		})
	}
}
