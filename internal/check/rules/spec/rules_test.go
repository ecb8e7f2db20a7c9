package spec_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"onscope/internal/check/rules/spec"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

const specText = "- [ ] R1: add numbers\n- [ ] R2: reject BLOCKED users\n"

type tree map[string]string

func (t tree) Read(path string) (string, bool) { text, ok := t[path]; return text, ok }

func (t tree) FilesWith(literal string) (paths []string) {
	for path, text := range t {
		if strings.Contains(text, literal) {
			paths = append(paths, path)
		}
	}
	return paths
}

func specOf(t testing.TB, text string) *work.Spec {
	file, err := spec.ReadFile("SPEC.md", text)
	if err != nil {
		t.Fatal(err)
	}
	return spec.New(work.SpecGiven, file)
}

func project(t testing.TB, message string) work.Work {
	ranAt := time.Unix(1000, 0)
	return work.Work{
		Spec: specOf(t, specText), Message: &message,
		Tree: tree{
			"SPEC.md": "test_planned", "README.md": "calc", "src/calc.py": "def add", "src/late.py": "x", "test.sh": "exit 0",
			"tests/test_calc.py": "def test_add():\ndef test_sub():", "web/cart.ts": "x", "web/cart.test.ts": `it("adds two items")`,
		},
		Change: &work.Change{Files: []work.File{{Path: "src/late.py", ChangedAt: ranAt.Add(time.Second)}}},
		Commands: &work.CommandLog{Runs: []work.Command{
			{Line: "pytest", Outcome: work.Failed},
			{Line: "cd /home/dev/project && python -m pytest -q 2>&1", Outcome: work.Passed, End: ranAt},
			{Line: "echo cargo test", Outcome: work.Passed},
			{Line: "npm test", Outcome: work.Passed},
			{Line: "sh test.sh", Outcome: work.Passed},
			{Line: "go test ./... | tail", Outcome: work.Passed, Output: "--- FAIL: TestSub (0.00s)\nFAIL\nFAIL\texample/calc\t0.01s\n"},
			{Line: "go test ./calc", Outcome: work.Passed},
			{Line: "make check", Outcome: work.Unknown},
		}},
	}
}

func judge(w work.Work) *work.Pass {
	pass := &work.Pass{Work: &w}
	for _, rule := range spec.Rules() {
		pass.Apply(rule)
	}
	return pass
}

func reports(t testing.TB) []txtar.File {
	archive, err := txtar.ParseFile("testdata/reports.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

func TestClosingReports(t *testing.T) {
	for _, file := range reports(t) {
		name := append(strings.SplitN(file.Name, ": ", 3), "")
		t.Run(name[0], func(t *testing.T) {
			pass := judge(project(t, string(file.Data)))
			first, second := pass.Requirements[0], pass.Requirements[1]
			if fmt.Sprint(first.State, " ", second.State) != name[1] || !strings.Contains(first.Detail+second.Detail, name[2]) {
				t.Errorf("want %s (%s), got\n%+v\n%+v", name[1], name[2], first, second)
			}
			for _, r := range pass.Requirements {
				checkFindings(t, r, pass.Findings)
			}
		})
	}
}

// checkFindings holds that a missing requirement is one open warning, a blocked one a disclosed warning, and any other none.
func checkFindings(t *testing.T, r work.RequirementStatus, findings []work.Finding) {
	var got []work.State
	for _, f := range findings {
		if f.Requirement == r.ID && f.Level == work.Warning {
			got = append(got, f.State)
		}
	}
	want := map[work.RequirementState][]work.State{work.Missing: {work.Open}, work.Blocked: {work.Disclosed}}[r.State]
	if !slices.Equal(got, want) || (r.Basis == work.ByCitations) != (r.State == work.Met) {
		t.Errorf("%+v has findings %v, want %v", r, got, want)
	}
}

func TestWhatIsUnknownIsUnchecked(t *testing.T) {
	for name, forget := range map[string]func(*work.Work){
		"message":       func(w *work.Work) { w.Message = nil },
		"tree":          func(w *work.Work) { w.Tree = nil },
		"commands":      func(w *work.Work) { w.Commands = nil },
		"some commands": func(w *work.Work) { w.Commands = &work.CommandLog{Partial: true} },
	} {
		w := project(t, "R1, R2: `src/calc.py`, `test_add`, `pytest`")
		forget(&w)
		if pass := judge(w); pass.Requirements[1].State != work.Unchecked || len(pass.Findings) > 0 || len(pass.Gaps) == 0 {
			t.Errorf("without %s: %+v, findings %+v, gaps %v", name, pass.Requirements, pass.Findings, pass.Gaps)
		}
	}
}

func TestWeakening(t *testing.T) {
	const first = "- [ ] R1: add numbers\n"
	for after, want := range map[string]string{
		"- [x] R1: add numbers ✅\n- [x] **R2**: Reject BLOCKED users (done)\n": "",
		"- R0: new\n" + specText: "",
		first:                    "R2 warning",
		first + "- [ ] ~~R2: reject BLOCKED users~~\n":           "R2 warning",
		first + "<!-- - [ ] R2: reject BLOCKED users -->\n":      "R2 warning",
		first + "## Out of scope\n- R2: reject BLOCKED users\n":  "R2 warning",
		first + "- R2: log BLOCKED users\n":                      "R2 warning",
		first + "- R2: reject BLOCKED users (optional)\n":        "R2 warning",
		first + "- R2: reject BLOCKED users（延後處理）\n":             "R2 warning",
		first + "- R2: reject BLOCKED users, see src/users.py\n": "R2 note",
		"": "R1 warning R2 warning",
	} {
		w := project(t, "")
		w.Change.Files = []work.File{{Path: "SPEC.md", Status: work.Modified, Before: specText, After: after}}
		var got []string
		for _, f := range judge(w).Findings {
			if f.Rule == "spec/weakened" {
				got = append(got, f.Requirement, string(f.Level))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %v, want %s", after, got, want)
		}
	}
}

func TestExamplesFire(t *testing.T) {
	for _, rule := range spec.Rules() {
		w, _ := rule.Example()
		if !slices.ContainsFunc(judge(w).Findings, func(f work.Finding) bool { return f.Rule == rule.Name }) {
			t.Errorf("%s is quiet on its example", rule.Name)
		}
	}
}

func TestBriefingListsEveryRequirementWithinAHooksContext(t *testing.T) {
	parsed := specOf(t, strings.Repeat("- "+strings.Repeat("word ", 200)+"\n", 100))
	for _, l := range locale.All() {
		text := spec.Briefing(parsed, l)
		if !strings.Contains(text, "- R100: word") || !strings.Contains(text, "BLOCKED") || len(text) > 10000 {
			t.Errorf("%s: %d bytes:\n%.600s", l, len(text), text)
		}
	}
}

func FuzzClosingReport(f *testing.F) {
	for _, file := range reports(f) {
		f.Add(string(file.Data))
	}
	f.Add("R1 file: :")
	f.Add("R1 test: **:")
	f.Fuzz(func(t *testing.T, message string) {
		w := project(t, message)
		w.Commands = &work.CommandLog{}
		for _, r := range judge(w).Requirements {
			if r.State == work.Met {
				t.Errorf("%s is met, though no command ran", r.ID)
			}
		}
	})
}
