package change_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"onscope/internal/evidence/change"
	"onscope/test/gittest"
)

const (
	theirBranch = "git switch -qc theirs; end a.py theirs; echo theirs2 > c.py; save; git switch -q main\n"
	conflict    = theirBranch + "end a.py users; save\n"
	remote      = "git clone -q --bare . ../remote; git remote add origin ../remote\n" +
		"git clone -q ../remote ../colleague\n"
	inWorktree = "git worktree add -q ../side -b side; (cd ../side; end a.py mine; save); git worktree remove ../side"
)

// flows are turns in which the agent runs each line as a command. They want the lines that it must answer for.
var flows = []struct{ name, before, agent, want string }{
	{"an edit", "", "end a.py mine; sed -i /b1/d b.py", "+mine -b1"},
	{"a commit with a false date", "", "end a.py mine; GIT_COMMITTER_DATE='2001-01-01 00:00' save", "+mine"},
	{"a commit, packed at once", "", "end a.py mine; save; git gc -q", "+mine"},
	{
		"an amendment of the user's commit", "end a.py users; save", "top a.py mine; git commit -qa --amend -m x",
		"+mine",
	},
	{"a commit that is undone", "", "end a.py mine; save; git reset -q --hard HEAD~", ""},

	{"a merge into a file that both changed", theirBranch, "top a.py mine; save; git merge -q theirs", "+mine"},
	{"a merge with a conflict", conflict, "git merge theirs || resolve\nend b.py mine; save", "+mine"},
	{"a merge that is left open", conflict, "git merge theirs || resolve\ntop a.py mine", "+mine"},
	{"a rebase with a conflict", conflict, "git rebase theirs || resolve\n" +
		"top a.py mine; git add -A; git rebase --continue", "+mine"},
	{"a pick with a conflict", conflict, "git cherry-pick theirs || resolve\ntop a.py mine; save", "+mine"},
	{"a pick without a commit", theirBranch, "git cherry-pick -n theirs; top a.py mine", "+mine"},
	{
		"a squash of a branch that is then deleted", theirBranch,
		"git merge --squash theirs; save; git branch -D theirs", "",
	},
	{"a file from another branch", theirBranch, "git checkout theirs -- c.py", ""},
	{"a patch that is mailed in", theirBranch + "git format-patch -1 theirs --stdout > ../p", "git am ../p", ""},

	{"a branch that is amended and left", "", "git switch -qc side; end a.py mine; save\n" +
		"git commit -q --amend -m x; git switch -q main", "+mine"},
	{"a branch that is rebased and left", theirBranch, "git switch -qc side; top a.py mine; save\n" +
		"git rebase -q theirs; git switch -q main", "+mine"},
	{"a branch that is squashed in and fixed", "", "git switch -qc side; end a.py draft; save; git switch -q main\n" +
		"git merge --squash side; sed -i s/draft/mine/ a.py", "+mine"},
	{"a worktree that is removed", "", inWorktree, "+mine"},
	{
		"a worktree that is merged, with its branch deleted", "", inWorktree + "\ngit merge side; git branch -d side",
		"+mine",
	},
	{
		"a colleague's push", remote, "(cd ../colleague; end a.py theirs; save; git push -q); git pull -q origin main",
		"",
	},
	{"own work that comes back squashed", remote, "git switch -qc side; end a.py mine; save\n" +
		"git push -q origin side\n" +
		"(cd ../colleague; git pull -q --squash origin side; end b.py theirs; save; git push -q)\n" +
		"git switch -q main; git pull -q origin main; git branch -D side; git push -q origin :side", "+mine"},

	{"the user's work, stashed", "end a.py users; echo users2 > c.py", "git stash -u", ""},
	{
		"the user's stash, popped", "end a.py users; echo users2 > c.py; git stash -u", "git stash pop; top a.py mine",
		"+mine",
	},
	{"own work, stashed and popped", "end a.py users", "top a.py mine; git stash\ngit stash pop", "+mine"},
	{"the user's work, committed to a branch", "end a.py users", "git switch -qc side; save; git switch -q main", ""},
	{"a revert that nobody asked for", "end a.py users; save", "git revert --no-edit HEAD", "-users"},
}

func playFlows(t *testing.T, parallel bool) {
	for _, flow := range flows {
		t.Run(flow.name, func(t *testing.T) {
			if parallel {
				t.Parallel()
			}
			u := begin(t, flow.before)
			u.agent(strings.Split(flow.agent, "\n")...)
			if got := strings.Join(blamed(u.stop().Change), " "); got != flow.want {
				t.Errorf("got %q, want %q", got, flow.want)
			}
		})
	}
}

func TestWhoWroteWhat(t *testing.T) { playFlows(t, true) }

func TestWhoWroteWhatOnTheOldestGit(t *testing.T) {
	gittest.Use(t, gittest.Oldest)
	playFlows(t, false)
}

func TestWhoWroteWhatWithAReftable(t *testing.T) {
	gittest.Use(t, gittest.Newest)
	t.Setenv("GIT_DEFAULT_REF_FORMAT", "reftable")
	playFlows(t, false)
}

func TestARequestedRevertIsNotTheAgentsWork(t *testing.T) {
	for _, revert := range []string{
		"git revert --no-edit HEAD~", "git revert -n HEAD~; save", "git checkout HEAD~2 -- a.py",
	} {
		u := begin(t, "end a.py users; save; top b.py later; save")
		u.activity.RevertAsked = func() bool { return true }
		u.agent(revert, "top a.py mine")
		if got := strings.Join(blamed(u.stop().Change), " "); got != "+mine" {
			t.Errorf("%s: got %q", revert, got)
		}
	}
}

func TestAPathThatAWriteToolNamedIsJudged(t *testing.T) {
	u := begin(t, "mkdir build; echo old > build/kept.py")
	u.write("build/kept.py", "end build/kept.py mine")
	u.write("build/kept.py", "end build/kept.py mine2")
	u.write("build/notes.txt", "echo prose > build/notes.txt")
	u.write("a.py", "end a.py mine3")
	// The user commits it by hand before the turn ends.
	u.user("save")
	changed := u.stop().Change
	if got := strings.Join(blamed(changed), " "); got != "+mine +mine2 +mine3" || len(changed.Commits) > 0 {
		t.Errorf("got %q, and the commits %v", got, changed.Commits)
	}
}

func TestACommandThatMayHaveBeenRefused(t *testing.T) {
	u := begin(t, "")
	now := time.Now()
	anyTime := change.Interval{Start: now, End: now.Add(time.Hour)}
	u.activity.Unfinished = []change.Command{{Interval: anyTime, Line: "generate a.py"}}
	u.user("end a.py generated; end b.py users")
	if got := strings.Join(blamed(u.stop().Change), " "); got != "+generated" {
		t.Errorf("got %q", got)
	}
}

func TestAnotherSessionWritesWhileACommandRuns(t *testing.T) {
	u := begin(t, "")
	u.agent("end a.py theirs; end b.py mine")
	u.activity.OthersWrites = func() map[string]change.Interval {
		return map[string]change.Interval{filepath.Join(u.root, "a.py"): u.activity.Busy[0].Interval}
	}
	if got := strings.Join(blamed(u.stop().Change), " "); got != "+mine" {
		t.Errorf("got %q", got)
	}
}

func TestTheCommitsOfATurnAreThoseThatStand(t *testing.T) {
	u := begin(t, "")
	u.agent("end a.py 1; git commit -qam draft; git commit -q --amend -m first",
		"end a.py 2; git commit -qam undone; git reset -q --hard HEAD~",
		"git switch -qc side; end b.py 3; git commit -qam second; git switch -q main")
	var got []string
	for _, commit := range u.stop().Change.Commits {
		got = append(got, commit.Message+" "+strings.Join(commit.Paths, " "))
	}
	if want := "first a.py, second b.py"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
