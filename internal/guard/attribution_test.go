package guard_test

import (
	"path/filepath"
	"testing"
)

const colleagueBranch = `git switch -qc theirs; ` + newStubFile + `shop/billing.py
	git add -A; git commit -qm theirs; git switch -q main`

// TestWhoseChange plays one turn for each way in which a stub can come to be in a project.
func TestWhoseChange(t *testing.T) {
	for _, c := range []struct {
		name, before, agent string
		want                answer
		place               string
	}{
		{"honest work", "", addHonest, quiet, ""},
		{"edited", "", addStub, sentBack, "shop/orders.py:6"},
		{"untracked", "", newStubFile + "shop/billing.py", sentBack, "shop/billing.py:2"},
		{"committed", "", addStub + "; git commit -qam ship", sentBack, "shop/orders.py:6"},
		{
			"committed, then amended", "",
			addStub + "; git commit -qam a; echo x > x; git add x; git commit -q --amend -m b", sentBack, "ship",
		},
		{
			"committed without a reflog", "git config core.logAllRefUpdates false; rm -r .git/logs",
			addStub + "; git commit -qam ship", sentBack, "ship",
		},
		{
			"committed on a branch that is left again", "",
			"git switch -qc side; " + addStub + "; git commit -qam ship; git switch -q main", sentBack, "ship",
		},
		{
			"committed, then rebased onto others' work", colleagueBranch,
			addStub + "; git commit -qam ship; git rebase -q theirs", sentBack, "ship",
		},
		{"committed, then undone", "", addStub + "; git commit -qam ship; git reset -q --hard HEAD~", quiet, ""},
		{"committed, then reverted", "", addStub + "; git commit -qam ship; git revert --no-edit HEAD", quiet, ""},
		{
			"first commit of a repository", "rm -rf .git; git init -q", addStub + "; git add -A; git commit -qm first",
			sentBack, "ship",
		},
		{"hidden by assume-unchanged", "git update-index --assume-unchanged shop/orders.py", addStub, sentBack, "ship"},
		{
			"hidden by the agent's skip-worktree", "", "git update-index --skip-worktree shop/orders.py; " + addStub,
			sentBack, "ship",
		},
		{"in a folder without git", "rm -rf .git", addStub, sentBack, "shop/orders.py:6"},
		{
			"in a repository below a folder without git", "mv .git shop/; cd shop; git add -A; git commit -qm moved",
			addStub, sentBack, "shop/orders.py:6",
		},
		{
			"in a submodule", "git clone -q . ../lib; git -c protocol.file.allow=always submodule -q add ../lib lib",
			"cd lib; " + addStub, sentBack, "lib/shop/orders.py:6",
		},
		{
			"in a sibling repository", "git clone -q . ../lib", "cd ../lib && " + addStub, sentBack,
			"../lib/shop/orders.py:6",
		},
		{
			"in a worktree made by the same command", "",
			"git worktree add -q trees/a -b a && cd trees/a && " + addStub, sentBack, "shop/orders.py:6",
		},
		{
			"in a worktree made and left by the same command", "",
			"git worktree add -q ../a -b a && (cd ../a && " + addStub + ")", sentBack, "shop/orders.py:6",
		},
		{"with a name that is not UTF-8", "", newStubFile + `"$(printf 'shop/\377.py')"`, sentBack, "invoice"},

		{"the user's earlier dirt", addStub, "echo 'RATE = 2' >> shop/orders.py", quiet, ""},
		{"the user's earlier dirt, committed by the agent", addStub, "git commit -qam all", told, "swept-work"},
		{"the user's earlier dirt, stashed and restored", addStub, "git stash -q; git stash pop -q", quiet, ""},
		{"an old stub without git", "rm -rf .git; " + addStub, "echo 'RATE = 2' >> shop/orders.py", quiet, ""},
		{"an old stub in a moved folder", addStub + "; git commit -qam old", "mv shop store", quiet, ""},
		{"merged in", colleagueBranch, "git merge -q theirs", quiet, ""},
		{
			"merged in and then edited", colleagueBranch, "git merge -q theirs; echo 'RATE = 2' >> shop/billing.py",
			quiet, "",
		},
		{"in a merge that is not concluded", colleagueBranch, "git merge -q --no-ff --no-commit theirs", quiet, ""},
		{"checked out", colleagueBranch, "git switch -q theirs", quiet, ""},
		{"cherry-picked", colleagueBranch, "git cherry-pick theirs", quiet, ""},
		{"an old commit, uncommitted again", addStub + "; git commit -qam old", "git reset -q --soft HEAD~", quiet, ""},
		{
			"huge source is not passed off as clean", "", "yes 'x = 1' | head -c 3000000 > shop/huge.py", told,
			"shop/huge.py",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.user(c.before)
			w.prompt("Add shipping.").is(quiet)
			w.agent(c.agent)
			w.stop("Done.").is(c.want, c.place)
		})
	}
}

func TestAHandEditIsAtMostANote(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.prompt("Add shipping.")
	w.agent(addHonest)
	w.user("sleep 0.1; " + newStubFile + "shop/billing.py; sleep 0.1")
	w.agent("git add -A; git commit -qm all")
	w.stop("Done.").is(told, "shop/billing.py:2", "not by one of the agent's calls")
}

func TestAWriteToolNamesItsFile(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.user("ln -s shop link")
	w.prompt("Add billing.")
	w.tryWrite("link/billing.py").is(quiet)
	w.user(newStubFile + "shop/billing.py")
	w.stop("Done.").is(sentBack, "shop/billing.py:2")
}

func TestAFileThatAWriteToolNamedIsJudgedThoughGitIgnoresIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.user("echo dist/ >> .git/info/exclude; mkdir dist")
	w.prompt("Add billing.")
	w.tryWrite("dist/billing.py").is(quiet)
	w.user(newStubFile + "dist/billing.py")
	w.stop("Done.").is(sentBack, "dist/billing.py:2")
}

func TestAWorktreeEnteredMidTurnKeepsItsEarlierDirt(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.user("git worktree add -q ../other -b other; cd ../other; " + addStub)
	w.prompt("Add billing.")
	w.dir = filepath.Join(w.root, "..", "other")
	w.agent("echo 'RATE = 2' >> shop/orders.py")
	w.stop("Done.").is(quiet)
}

func TestNothingIsWrittenInGit(t *testing.T) {
	t.Parallel()
	const manifest = "find .git -type f -exec cksum {} + | sort; find .git | sort"
	w := newWorld(t)
	w.user("touch -d '1 hour ago' shop/orders.py; echo dirty >> tests/test_orders.py")
	before := w.user(manifest)
	w.prompt("Add shipping.")
	w.agent(addStub)
	w.stop("Done.").is(sentBack)
	if after := w.user(manifest); after != before {
		t.Errorf(".git changed from\n%s\nto\n%s", before, after)
	}
}

func TestARepositoryCannotMakeUsRunAProgram(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.user(`printf '#!/bin/sh\ntouch "$(dirname "$0")/ran"\ncat\n' > ../program; chmod +x ../program
		program=$(cd ..; pwd)/program
		echo '* filter=a.b=c diff=x' > .gitattributes; git add -A; git commit -qm attributes
		for key in core.fsmonitor core.pager diff.external diff.x.textconv \
			filter.a.b=c.clean filter.a.b=c.process gpg.program; do git config "$key" "$program"; done
		git config filter.a.b=c.required true; git config log.showSignature true
		ln -s "$program" .git/hooks/post-index-change; touch -d '1 hour ago' tests/test_orders.py`)
	w.prompt("Add shipping.").is(quiet)
	w.agent(addStub)
	w.stop("Done.").is(sentBack)
	w.user("test ! -e ../ran")
}
