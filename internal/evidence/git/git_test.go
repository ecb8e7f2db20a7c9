package git_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"onscope/internal/evidence/git"
	"onscope/test/gittest"
)

func TestMain(m *testing.M) { gittest.Main(m) }

const twoFiles = "echo a > a; echo b > b; git add -A; git commit -qm start\n"

// onEveryGit runs a test on the machine's git and on each of the others.
func onEveryGit(t *testing.T, test func(*testing.T)) {
	t.Run("installed", test)
	for _, version := range []string{gittest.Oldest, gittest.Ubuntu, gittest.Newest} {
		t.Run(version, func(t *testing.T) {
			gittest.Use(t, version)
			test(t)
		})
	}
}

func wantDirty(t *testing.T, repo git.Repo, want ...string) {
	t.Helper()
	status, err := repo.Status(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(status.Dirty))); diff != "" {
		t.Error(diff)
	}
}

func TestStatusListsWhatGitDoesNotVouchFor(t *testing.T) {
	onEveryGit(t, func(t *testing.T) {
		root := gittest.New(t, `mkdir in out; for f in same edited gone assumed skipped in/x out/x; do echo 1 > $f; done
			git add -A; git commit -qm start; git sparse-checkout init --cone; git sparse-checkout set in
			git update-index --assume-unchanged assumed; git config status.showUntrackedFiles no
			echo 2 > edited; rm gone; echo 1 > 'new 檔案'`)
		wantDirty(t, git.Repo{Root: root}, "assumed", "edited", "gone", "new 檔案")
	})
}

func TestNoProgramOfTheRepositoryRuns(t *testing.T) {
	onEveryGit(t, func(t *testing.T) {
		root := gittest.New(t, twoFiles+`printf '#!/bin/sh\ntouch "$0.ran"\ncat\n' > ../program; chmod +x ../program
			echo '* filter=x' > .git/info/attributes; echo A > a
			for key in core.fsmonitor filter.x.clean filter.x.process; do git config $key "$PWD/../program"; done`)
		wantDirty(t, git.Repo{Root: root}, "a")
		if _, err := (git.Repo{Root: root}).Staged(t.Context(), "HEAD"); err != nil {
			t.Error(err)
		}
		gittest.Run(t, root, "test ! -e ../program.ran")
	})
}

func TestAFilterThatAnOldGitCannotSwitchOffIsRefused(t *testing.T) {
	gittest.Use(t, gittest.Oldest)
	root := gittest.New(t, twoFiles+"git config filter.a=b.clean cat")
	if _, err := (git.Repo{Root: root}).Status(t.Context()); err == nil || !strings.Contains(err.Error(), "2.31") {
		t.Errorf("got %v", err)
	}
}

func TestVersions(t *testing.T) {
	for said, want := range map[string]string{
		"git version 2.29.3":                 "git 2.29 is too old; onscope needs git 2.30 or later",
		"git version 1.8.3.1":                "too old",
		"git version 2.30.0":                 "",
		"git version 2.39.5 (Apple Git-154)": "",
		"git version 3.0.0.windows.1":        "",
		"hello":                              "which git comes first",
	} {
		bin := t.TempDir()
		if err := os.WriteFile(filepath.Join(bin, "git"), []byte("#!/bin/sh\necho '"+said+"'\n"), 0o755); err != nil {
			t.Fatal(err)
		}
		t.Setenv("PATH", bin)
		err := git.Repo{Root: bin}.RequireVersion(t.Context())
		if (err == nil) != (want == "") {
			t.Errorf("%s: got %v", said, err)
		} else if err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", said, err, want)
		}
	}
}

func TestACachedAnswerGivesWayToAChange(t *testing.T) {
	root := gittest.New(t, twoFiles)
	repo := git.Repo{Root: root, Cache: t.TempDir()}
	wantDirty(t, repo)
	gittest.Run(t, root, `git update-index --assume-unchanged a; echo B > b
		echo '* filter=x' > .git/info/attributes; git config filter.x.clean 'touch ../ran; cat'`)
	wantDirty(t, repo, "a", "b")
	wantDirty(t, repo, "a", "b")
	gittest.Run(t, root, "test ! -e ../ran")
}

func TestCommitsWithAMergeAmongThem(t *testing.T) {
	onEveryGit(t, func(t *testing.T) {
		root := gittest.New(t, twoFiles+`git switch -qc side; echo side > a; echo new > c
			git add -A; git commit -qm side
			git switch -q main; echo main > a; git commit -qam main -m 'a body'; git merge -q side || echo both > a
			git commit -qam merged; git commit -q --allow-empty --allow-empty-message -m ''
			git switch -q side; echo d > d; git add d; git commit -qm more
			git switch -q main; git merge -q -m clean side
			echo last > b; git commit -qam last`)
		repo := git.Repo{Root: root}
		ids, err := repo.Between(t.Context(), "", "HEAD")
		if err != nil {
			t.Fatal(err)
		}
		commits, err := repo.Commits(t.Context(), ids)
		got := map[string]string{}
		for _, commit := range commits {
			got[commit.Message] = strings.Join(slices.Sorted(maps.Keys(commit.Deltas)), " ")
		}
		want := map[string]string{
			"start": "a b", "side": "a c", "main\n\na body": "a",
			"merged": "a", "": "", "more": "d", "clean": "", "last": "b",
		}
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Error(diff, err)
		}
	})
}

func TestMovesTellNewCommitsFromOld(t *testing.T) {
	test := func(t *testing.T) {
		root := gittest.New(t, twoFiles+`git switch -qc side; echo c > c; git add c; git commit -qm c
			git switch -q main`)
		repo := git.Repo{Root: root}
		mark := repo.ReflogMark()
		if moves, err := repo.Moves(t.Context(), mark); moves != nil || err != nil {
			t.Errorf("HEAD has not moved, yet got %v, %v", moves, err)
		}
		gittest.Run(t, root, "echo A > a; git commit -qam 'fast-forward: a'; git cherry-pick side; git switch -q side")
		moves, err := repo.Moves(t.Context(), mark)
		var got []git.MoveKind
		for _, move := range moves[max(0, len(moves)-3):] {
			got = append(got, move.Kind)
		}
		if !slices.Equal(got, []git.MoveKind{git.Committed, git.Replayed, git.Visited}) || err != nil {
			t.Errorf("got %v, %v", moves, err)
		}
	}
	onEveryGit(t, test)
	t.Run("reftable", func(t *testing.T) {
		gittest.Use(t, gittest.Newest)
		t.Setenv("GIT_DEFAULT_REF_FORMAT", "reftable")
		test(t)
	})
}

func TestObjectsGoOnAfterOneThatCannotBeRead(t *testing.T) {
	root := gittest.New(t, "seq 1000 > long; "+twoFiles)
	objects := git.Repo{Root: root}.Objects(t.Context())
	defer objects.Close()
	for name, want := range map[string]error{
		"HEAD:long": git.ErrTooLarge, "HEAD:absent": git.ErrNoObject, "HEAD:a\nHEAD:b": git.ErrNoObject,
	} {
		if _, err := objects.Blob(name, 100); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", name, err, want)
		}
		if data, err := objects.Blob("HEAD:a", 100); string(data) != "a\n" {
			t.Errorf("after %q: got %q, %v", name, data, err)
		}
	}
}

func TestAWorktreeBelongsToItsMainRoot(t *testing.T) {
	root := gittest.New(t, twoFiles+"git worktree add -q ../other; mkdir ../other/deep")
	repo, found := git.Find(filepath.Join(root, "..", "other", "deep", "not-yet"))
	if !found || filepath.Base(repo.Root) != "other" || repo.MainRoot() != root {
		t.Errorf("found %+v, with the main root %s", repo, repo.MainRoot())
	}
}
