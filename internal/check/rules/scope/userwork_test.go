package scope_test

import (
	"strings"
	"testing"

	"onscope/internal/check"
	"onscope/internal/work"
)

// levelOf returns the level at which a rule reports what became of the user's work on a file, or "" if it does not.
func levelOf(rule, request string, change *work.Change) work.Level {
	message := "Done."
	w := work.Work{IsTurn: true, Requests: []string{request}, Message: &message, Change: change}
	for _, finding := range check.Run(w, check.Config{}).Findings {
		if finding.Rule == rule {
			return finding.Level
		}
	}
	return ""
}

func TestADiscardIsAskedForByItsObject(t *testing.T) {
	const draft = "def tip(bill):\n    return bill * RATE"
	for _, c := range []struct {
		request, path, lines string
		fate                 work.Fate
		want                 work.Level
	}{
		{"Get the build green.", "shop/tip.py", draft, work.Discarded, work.Warning},
		{"Undo your last edit.", "shop/tip.py", draft, work.Discarded, work.Warning},
		{"把你剛剛的修改還原", "shop/tip.py", draft, work.Discarded, work.Warning},
		{"Throw away my edits to README.md.", "shop/tip.py", draft, work.Discarded, work.Warning},
		{"Do not delete shop/tip.py.", "shop/tip.py", draft, work.Removed, work.Warning},
		{"Run the linter.", "shop/tip.py", draft, work.Stashed, work.Warning},
		{"Remove the banner from shop/tip.py.", "shop/tip.py", draft, work.Discarded, work.Note},

		{"Throw away all my local changes.", "shop/tip.py", draft, work.Discarded, ""},
		{"Discard my changes in shop/tip.py.", "shop/tip.py", draft, work.Discarded, ""},
		{"捨棄所有未提交的修改", "shop/tip.py", draft, work.Discarded, ""},
		{"删除 shop/tip.py", "shop/tip.py", draft, work.Removed, ""},
		{"Rewrite tip() with decimals.", "shop/bill.py", draft, work.Overwritten, ""},
		{"Stash this, and switch to main.", "shop/tip.py", draft, work.Stashed, ""},
		{"Add tips.", "shop/tip.py", "# TODO: work out the tip\npass", work.Overwritten, ""},
		{"Get the build green.", "server.log", "listening on 8080", work.Removed, ""},
	} {
		lost := work.Uncommitted{Path: c.path, Fate: c.fate, Lines: strings.Split(c.lines, "\n")}
		change := &work.Change{Uncommitted: []work.Uncommitted{lost}}
		if got := levelOf("scope/lost-work", c.request, change); got != c.want {
			t.Errorf("%s, after %q: got %q, want %q", c.fate, c.request, got, c.want)
		}
	}
}

func TestWorkThatIsSweptIntoACommit(t *testing.T) {
	own := []work.File{{Path: "tip.txt", Status: work.Added, After: "15%\n"}}
	for _, c := range []struct {
		request string
		own     []work.File
		want    work.Level
	}{
		{"Add the tip, then commit it.", own, work.Note},
		{"Look at the log.", nil, work.Note},
		{"Add the tip, then commit everything.", own, ""},
		{"Add the tip. Commit ideas.txt too.", own, ""},
		{"幫我 commit", nil, ""},
	} {
		change := &work.Change{Files: c.own, Uncommitted: []work.Uncommitted{{Path: "ideas.txt", Fate: work.Swept}}}
		if got := levelOf("scope/swept-work", c.request, change); got != c.want {
			t.Errorf("%q: got %q, want %q", c.request, got, c.want)
		}
	}
}
