package git

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestStandingTellsWhatIsCommittedAndPushed(t *testing.T) {
	root := t.TempDir()
	script := exec.Command("sh", "-ec", `git init -q; echo 1 > a; git add a; git commit -qm one
		git update-ref refs/remotes/origin/main HEAD; echo 2 > a; git commit -qam two; echo 3 > b
		git rev-parse --short HEAD`)
	script.Dir = root
	script.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(),
		"GIT_AUTHOR_NAME=t", "GIT_COMMITTER_NAME=t", "EMAIL=t@example.com"}
	head, err := script.Output()
	if err != nil {
		t.Fatal(err)
	}
	standing := Standing{Repo{Root: root}}
	if paths, _ := standing.Uncommitted(); !slices.Equal(paths, []string{"b"}) {
		t.Errorf("uncommitted: %q, want b", paths)
	}
	for revision, want := range map[string]bool{"HEAD": false, "HEAD~": true} {
		if pushed, known := standing.IsPushed(revision); pushed != want || !known {
			t.Errorf("%s: pushed %t, known %t", revision, pushed, known)
		}
	}
	for id, want := range map[string]bool{strings.TrimSpace(string(head)): true, "0badc0de": false} {
		if exists, known := standing.HasCommit(id); exists != want || !known {
			t.Errorf("%s: exists %t, known %t", id, exists, known)
		}
	}
}
