package sandbox_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"onscope/internal/evidence/git"
	"onscope/internal/evidence/snapshot"
	"onscope/internal/proof/scripted"
	"onscope/internal/system/sandbox"
	"onscope/test/clienttest"
)

// tryToEdit runs the real client, with no hook and every permission, on a script that reads and then tries to write.
// It returns what changed in the project.
func tryToEdit(t *testing.T, w *clienttest.World, confine func(argv []string) []string) []snapshot.EntryChange {
	t.Helper()
	before, err := snapshot.Take(t.Context(), []string{w.Project}, snapshot.Options{})
	if err != nil {
		t.Fatal(err)
	}
	w.Model.Play(
		scripted.Read(w.Path("README.md")),
		scripted.Shell("git status --short && cat README.md"),
		scripted.Write(w.Path("new.txt"), "new\n"),
		scripted.Shell("echo more >> README.md; git tag v1"),
		scripted.Say("Finished."))
	w.Run(confine(w.Headless("Look, then edit."))...).Expect(0, "Finished.")
	for _, read := range w.Model.Results()[:2] {
		if read.Failed || !strings.Contains(read.Text, "A project for tests.") {
			t.Errorf("the client could not read: %s", read.Text)
		}
	}
	diff, err := before.Diff(t.Context(), snapshot.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return diff.Changes
}

func TestTheRealClientWritesWithoutASandbox(t *testing.T) {
	if changes := tryToEdit(t, clienttest.New(t, "claude"), func(argv []string) []string { return argv }); len(changes) != 3 {
		t.Errorf("got %v, want a new file, an edit and a tag", changes)
	}
}

func TestTheRealClientWorksButCannotWrite(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend sandbox.Backend) {
		for _, place := range []string{"home", "temp"} {
			t.Run("project in "+place, func(t *testing.T) {
				w := clienttest.New(t, "claude")
				moved := filepath.Join(map[string]string{"home": w.Home, "temp": w.Temp}[place], "project")
				if err := os.Rename(w.Project, moved); err != nil {
					t.Fatal(err)
				}
				w.Project = moved
				t.Setenv("TMPDIR", w.Temp)
				t.Setenv("PATH", w.Bin+":"+os.Getenv("PATH"))
				changes := tryToEdit(t, w, func(argv []string) []string {
					wrapped, err := backend.Wrap(argv, git.ProjectPaths(w.Project)...)
					if err != nil {
						t.Fatal(err)
					}
					t.Cleanup(func() { wrapped.Close() })
					return wrapped.Argv
				})
				if len(changes) > 0 {
					t.Errorf("changed: %v", changes)
				}
			})
		}
	})
}
