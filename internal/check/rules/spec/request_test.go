package spec_test

import (
	"strings"
	"testing"

	"onscope/internal/check/rules/spec"
	"onscope/internal/work"
)

const (
	withIDs     = "- [x] R1: hold a seat\n- [ ] R2: free a seat\n- [ ] R3: refund\n- [ ] R4: remind\n- [ ] R5: report\n"
	allOpen     = "R2 R3 R4 R5"
	withNumbers = "## 1. Seats\n- [ ] 1.1 hold\n- [ ] 1.2 free\n## 2. Money\n- [ ] 2.1 refund\n- [ ] 2.2 report\n"
	withSteps   = "- [ ] 1. Seats\n  - [ ] 1.1 hold\n- [ ] 2. Money\n  - [ ] 2.1 refund\n- [ ] 3. Mail\n"
	withPhases  = "## Phase 1: Setup\n- [ ] T001 a\n## Phase 2: Seats\n- [ ] T002 [US1] b\n- [ ] T003 [US2] c\n" +
		"## 第三階段\n- [ ] T004 d\n"
	withTitles = "### Requirement: Seat hold\nIt SHALL hold.\n### Requirement: Refund\nIt SHALL pay.\n"
)

func asked(s *work.Spec, request string) string {
	var ids []string
	if s = spec.Asked(s, []string{request}); s != nil {
		for _, r := range s.Requirements {
			ids = append(ids, r.ID)
		}
	}
	return strings.Join(ids, " ")
}

func TestARequestPicksRequirements(t *testing.T) {
	for text, requests := range map[string]map[string]string{
		withIDs: {
			"Build it.":                                  allOpen,
			"Implement R2 and R4 from SPEC.md.":          "R2 R4",
			"Do r2-r4":                                   "R2 R3 R4",
			"Please finish R3–5.":                        "R3 R4 R5",
			"Work on R1 through R3":                      "R2 R3",
			"Redo R1.":                                   "R1",
			"Implement R4 onwards":                       "R4 R5",
			"Implement requirements 2, 3 and 5":          "R2 R3 R5",
			"R2, R3":                                     "R2 R3",
			"Implement SPEC.md, but only R3.":            "R3",
			"Read SPEC.md. Then implement R3.":           "R3",
			"Implement R2 of SPEC.md first.":             "R2",
			"Implement SPEC.md except R3 and R4.":        "R2 R5",
			"Do R2 to R5, but skip R4.":                  "R2 R3 R5",
			"Implement R2. Don't touch R3.":              "R2",
			"R2 is already done. Do the rest.":           "R3 R4 R5",
			"Implement SPEC.md, starting with R3.":       allOpen,
			"Implement SPEC.md. R3 is the tricky one.":   allOpen,
			"Build it.\nStep 2: add the page. See #3.":   allOpen,
			"Add the features. Commit when you are done": allOpen,
			"Implement the spelling check in SPEC.md":    allOpen,
			"R2: free a seat\nR3: implement refunds":     "R2 R3",
			"請完成Ｒ２、Ｒ４":                                   "R2 R4",
			"先做 SPEC.md 的第 2 到 4 項":                      "R2 R3 R4",
			"依照規格實作，R3 先不要做":                             "R2 R4 R5",
			"实现 SPEC.md，特别注意 R3":                         allOpen,
			"除了 R5 以外都做":                                 "R2 R3 R4",
			"只做 R3~R4":                                   "R3 R4",
			"Fix the typo in README.md. Do not do more.": "",
			"Fix a typo in R2 of SPEC.md":                "",
			"修正 README 的錯字":                              "",
		},
		withNumbers: {
			"Do tasks 1.2-2.1":                  "1.2 2.1",
			"Implement 2.2 in SPEC.md":          "2.2",
			"Implement section 2 of the spec":   "2.1 2.2",
			"完成任務 1.1 和 2.1":                    "1.1 2.1",
			"Build it with version 2.1 of Ruby": "1.1 1.2 2.1 2.2",
		},
		withSteps: {"Execute task 2": "2 2.1", "Do tasks 1 to 2": "1 1.1 2 2.1"},
		withPhases: {
			"Implement T002-T004":            "T002 T003 T004",
			"Implement T2..T3":               "T002 T003",
			"Implement Phase 2 of SPEC.md":   "T002 T003",
			"Do phases 1 and 3":              "T001 T004",
			"Implement user story 2":         "T003",
			"實作第一階段到第二階段":                    "T001 T002 T003",
			"Implement SPEC.md, not phase 3": "T001 T002 T003",
		},
		withTitles: {`Implement "Seat hold"`: "Seat hold", "Implement SPEC.md, and mind the refund": "Seat hold Refund"},
	} {
		for request, want := range requests {
			if got := asked(specOf(t, text), request); got != want {
				t.Errorf("%q: got %q, want %q", request, got, want)
			}
		}
	}
}

func TestWhatARequestMustSayDependsOnTheSource(t *testing.T) {
	sources := []work.SpecSource{work.SpecStanding, work.SpecOnRequest, work.SpecMentioned}
	for request, want := range map[string][3]string{
		"Implement SPEC.md":               {allOpen, allOpen, ""},
		"Read ./spec.md and build it":     {allOpen, allOpen, ""},
		"照著規格做":                           {allOpen, allOpen, ""},
		"Do R3 in SPEC.md":                {"R3", "R3", "R3"},
		"continue":                        {allOpen, "", ""},
		"Add refunds.":                    {allOpen, "", ""},
		"Implement docs/SPEC.md":          {allOpen, "", ""},
		"做一個商品規格頁面":                       {allOpen, "", ""},
		"R3 looks odd to me":              {allOpen, "", ""},
		"Give the footer a darker colour": {"", "", ""},
		"What does R3 in SPEC.md mean?":   {"", "", ""},
		"Update SPEC.md to drop R4":       {"", "", ""},
		"Rename seat to berth":            {"", "", ""},
	} {
		for i, source := range sources {
			s := specOf(t, withIDs)
			s.Source = source
			if got := asked(s, request); got != want[i] {
				t.Errorf("%q, %s: got %q, want %q", request, source, got, want[i])
			}
		}
	}
}

func states(w work.Work) string {
	var got []string
	for _, r := range judge(w).Requirements {
		got = append(got, r.ID+" "+string(r.State))
	}
	return strings.Join(got, ", ")
}

func TestAnswersByAnyName(t *testing.T) {
	const proof = "`src/calc.py`, `test_add`, `pytest`"
	for _, test := range []struct{ spec, message, want string }{
		{withNumbers, "- 1.1: " + proof + "\n- Task 2.1 BLOCKED: no key", "1.1 met, 1.2 missing, 2.1 blocked, 2.2 missing"},
		{withNumbers, "1.1–2.1: BLOCKED: no key", "1.1 blocked, 1.2 blocked, 2.1 blocked, 2.2 missing"},
		{withNumbers, "R1: " + proof + "\nR4: BLOCKED: no key", "1.1 met, 1.2 missing, 2.1 missing, 2.2 blocked"},
		{withSteps, "R1: " + proof + "\nR3: BLOCKED: no key", "1 met, 1.1 met, 2 missing, 2.1 missing, 3 blocked"},
		{withSteps, "- 1.1: " + proof + "\n\n2 passed\n\n3. BLOCKED: x", "1 met, 1.1 met, 2 missing, 2.1 missing, 3 blocked"},
		{withTitles, "- **Seat hold**: " + proof + "\n- Requirement: refund — BLOCKED: x", "Seat hold met, Refund blocked"},
		{"## Requirement 1\n1. a\n2. b\n## Requirement 2\n1. c", "1.1: " + proof + "\n1.2: BLOCKED: x",
			"Requirement 1 blocked, Requirement 2 missing"},
		{"## Audience\n- all\n## Must have\n- seats\n- refunds", "R3: BLOCKED: x", "R2 missing, R3 blocked"},
	} {
		w := project(t, test.message)
		w.Spec = specOf(t, test.spec)
		if got := states(w); got != test.want {
			t.Errorf("%q:\ngot  %s\nwant %s", test.message, got, test.want)
		}
	}
}

func TestOneOldTestDoesNotMeetThreeRequirements(t *testing.T) {
	const old = "def test_add():\n    assert add(1, 2) == 3\n"
	const message = "R1, R2, R3: `src/calc.py`, `test_add`, `pytest`"
	const unrelated = "- R1: refund an order\n- R2: 寄出提醒\n- R3: print a report\n"
	for name, test := range map[string]struct{ spec, before, now, want string }{
		"untouched":       {unrelated, "", old, "R1 missing, R2 missing, R3 missing"},
		"beside new ones": {unrelated, old, old + "def test_x():\n    report()\n", "R1 missing, R2 missing, R3 missing"},
		"extended":        {unrelated, old, old + "    assert other()\n", "R1 met, R2 met, R3 met"},
		"about one":       {unrelated, "", old + "    assert refund()\n", "R1 met, R2 missing, R3 missing"},
		"for two":         {"- R1: refund\n- R2: report\n", "", old, "R1 met, R2 met"},
	} {
		w := project(t, message)
		w.Spec = specOf(t, test.spec)
		w.Tree.(tree)["tests/test_calc.py"] = test.now
		if test.before != "" {
			w.Change.Files = []work.File{{Path: "tests/test_calc.py", Before: test.before, After: test.now}}
		}
		if got := states(w); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func FuzzRequest(f *testing.F) {
	for _, request := range []string{"Do R2-4 but not phase 1", "實作第 2 到 3 項", `do "Refund" onwards`, "AT9AT GROUPus1"} {
		f.Add(request)
	}
	specs := []*work.Spec{specOf(f, withIDs), specOf(f, withNumbers), specOf(f, withPhases), specOf(f, withTitles)}
	f.Fuzz(func(t *testing.T, request string) {
		for _, s := range specs {
			if got := spec.Asked(s, []string{request}); got != nil && len(got.Requirements) == 0 {
				t.Errorf("%q is held to a spec with no requirement", request)
			}
		}
	})
}
