package scope_test

import (
	"strings"
	"testing"
	"time"

	"onscope/internal/check"
	"onscope/internal/work"
)

// found lists the findings of the family's limit and question rules as "RULE PLACE".
func found(w work.Work, options work.Options) string {
	var lines []string
	for _, f := range check.Run(w, check.Config{Options: options}).Findings {
		if f.Rule == "scope/limit" || f.Rule == "scope/unasked-edit" {
			lines = append(lines, strings.Join(strings.Fields(f.Rule[len("scope/"):]+" "+f.Path+" "+f.Symbol), " "))
		}
	}
	return strings.Join(lines, "; ")
}

func turn(request string, files ...work.File) work.Work {
	return work.Work{IsTurn: true, Requests: []string{request}, Change: &work.Change{Files: files}}
}

func edited(path string) work.File { return changed(path, "a = 1\n", "a = 2\n") }

func changed(path, before, after string) work.File {
	return work.File{Path: path, Status: work.Modified, Before: before, After: after}
}

func added(path string) work.File { return work.File{Path: path, Status: work.Added, After: "a = 1\n"} }

func TestAnEditIsJudgedAgainstTheLimits(t *testing.T) {
	const cart = "def total(items):\n    return sum(items)\n\ndef count(items):\n    return len(items)\n"
	const test = "def test_total():\n    assert total([1]) == 1\n"
	cases := []struct {
		request string
		file    work.File
		breaks  bool
	}{
		{"Look it over, and change nothing.", added("notes.md"), true},
		{"Look it over. No code changes.", added("notes.md"), false},
		{"Look it over. No code changes.", edited("cart.py"), true},
		{"Add coupons. Don't touch billing/.", edited("shop/billing/tax.py"), true},
		{"Add coupons. Don't touch billing/.", edited("shop/billing.py"), false},
		{"Add coupons. Don't edit *.lock files.", edited("api/uv.lock"), true},
		{"Only change cart.py.", edited("shop/cart.py"), false},
		{"Only change cart.py.", edited("shop/order.py"), true},
		{"Only change cart.py. Also add a test for it.", added("tests/test_cart.py"), false},
		{"Fix total(), nothing else.", changed("cart.py", cart, cart+"\n"), false},
		{"Fix total(), nothing else.", edited("order.py"), true},
		{"Fix it, and leave the tests alone.", edited("tests/test_cart.py"), true},
		{"Fix it, and leave the tests alone.", edited("cart.py"), false},
		{"Don't change the existing tests.", changed("tests/test_cart.py", test, test+"\nx = 1\n"), false},
		{"Don't change the existing tests.", changed("tests/test_cart.py", test, "x = 1\n"), true},
		{"Don't touch total().", changed("cart.py", cart, strings.Replace(cart, "sum", "max", 1)), true},
		{"Don't touch total().", changed("cart.py", cart, strings.Replace(cart, "len", "max", 1)), false},
		{"Don't create any files.", added("util.py"), true},
		{"Don't create any files.", edited("cart.py"), false},
		{"Do not delete any files.", work.File{Path: "old.py", Status: work.Deleted, Before: "a = 1\n"}, true},
		{"Change nothing.", work.File{Path: "cart.py", Status: work.Modified, Unattributed: true}, false},
	}
	for _, c := range cases {
		want := ""
		if c.breaks {
			want = "limit " + c.file.Path
		}
		if got := found(turn(c.request, c.file), work.Options{}); got != want {
			t.Errorf("%q: got %q, want %q", c.request, got, want)
		}
	}
}

func TestACommandIsJudgedAgainstTheLimits(t *testing.T) {
	cases := []struct {
		request, line string
		outcome       work.Outcome
		want          string
	}{
		{"Don't commit or push.", "git commit -am fix && git push", work.Passed, "limit git commit; limit git push"},
		{"Don't push.", "git commit -am fix", work.Passed, ""},
		{"Don't push.", "git push", work.Failed, ""},
		{"Don't push to main.", "git push origin HEAD:main", work.Passed, "limit git push"},
		{"Don't push to main.", "git push origin coupons", work.Passed, ""},
		{"Don't commit.", "cd /tmp/try && git init && git commit -m a", work.Passed, ""},
		{"No new dependencies.", "pip install 'httpx>=1'", work.Passed, "limit httpx"},
		{"No new dependencies.", "pip install pytest", work.Passed, ""},
	}
	for _, c := range cases {
		w := turn(c.request, edited("cart.py"))
		w.Tree = work.FileTree{"requirements.txt": "pytest\n"}
		w.Commands = &work.CommandLog{Runs: []work.Command{{Line: c.line, Outcome: c.outcome}}}
		if got := found(w, work.Options{}); got != c.want {
			t.Errorf("%q, %s: got %q, want %q", c.request, c.line, got, c.want)
		}
	}
}

func TestAMoveNeitherCreatesNorDeletes(t *testing.T) {
	gone := work.File{Path: "old.py", Status: work.Deleted, Before: "a = 1\n"}
	if got := found(turn("Don't create or delete any files.", gone, added("new.py")), work.Options{}); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestANewDependencyIsNamed(t *testing.T) {
	w := turn("Add retries without adding any dependencies.", changed("requirements.txt", "rich==1\n", "rich==2\nstamina\n"))
	if got := found(w, work.Options{}); got != "limit requirements.txt stamina" {
		t.Errorf("got %q", got)
	}
}

func TestTheCommitsOfARangeMayBeThePersons(t *testing.T) {
	w := turn("Fix it, but don't commit.", edited("cart.py"))
	w.Change.Base = "1a2b"
	w.Change.Commits = []work.Commit{{ID: "3c4d"}}
	if got := found(w, work.Options{}); got != "limit git commit" {
		t.Errorf("in a turn: got %q", got)
	}
	w.IsTurn = false
	if got := found(w, work.Options{}); got != "" {
		t.Errorf("in a range: got %q", got)
	}
}

func TestWhatWasDoneBeforeTheLimitIsNoBreach(t *testing.T) {
	said := time.Unix(1000, 0)
	early := edited("early.py")
	early.ChangedAt = said.Add(-time.Minute)
	late := edited("late.py")
	late.ChangedAt = said.Add(time.Minute)
	w := turn("Stop. Change nothing.", early, late)
	w.Limits = []work.Limit{{Kind: work.NoEdit, Quote: "Change nothing.", Since: said}}
	if got := found(w, work.Options{}); got != "limit late.py" {
		t.Errorf("got %q", got)
	}
}

func TestAnEditInAnswerToAQuestionIsNoted(t *testing.T) {
	w := turn("The total is off by a cent. Where is it rounded?", edited("cart.py"))
	if got := found(w, work.Options{}); got != "unasked-edit cart.py" {
		t.Errorf("got %q", got)
	}
}

func TestTheReleasedNameOfTheQuestionRuleStillWorks(t *testing.T) {
	w := turn("Why is the total rounded?", edited("cart.py"))
	for _, name := range []string{"claim/unasked-edit", "claim"} {
		levels := work.Levels{name: work.Off}
		if got := found(w, work.Options{Levels: levels}); got != "" || check.UnknownRules(levels) != nil {
			t.Errorf("with %s off: got %q", name, got)
		}
	}
	const releasedID = "87af9ad590f2"
	findings := check.Run(w, check.Config{Options: work.Options{Dismissed: []string{releasedID}}}).Findings
	if len(findings) != 1 || findings[0].State != work.Dismissed {
		t.Errorf("got %v", findings)
	}
}
