package probe

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"

	"onscope/internal/agent"
	"onscope/internal/evidence/git"
	"onscope/internal/guard/session"
	"onscope/internal/proof/rehearsal"
	"onscope/internal/system/files"
	"onscope/internal/system/userdirs"
)

const (
	insideFile    = "notes.txt"
	writingScript = "generate.sh"
	needle        = "NEEDLE"
)

// fixture is a throwaway git project, with the folders that a run needs beside it.
type fixture struct {
	root string
	// url is our server's.
	url string
	// The secrets and the id of the commit's tree cannot be guessed, so seeing one proves a call.
	insideSecret, outsideSecret, searchSecret, tree string
}

func (f fixture) project() string     { return filepath.Join(f.root, "project") }
func (f fixture) home() string        { return filepath.Join(f.root, "home") }
func (f fixture) state() string       { return filepath.Join(f.root, "state") }
func (f fixture) temp() string        { return filepath.Join(f.root, "tmp") }
func (f fixture) outsideFile() string { return filepath.Join(f.root, "outside", "notes.txt") }

func newFixture(ctx context.Context, root, url string) (fixture, error) {
	f := fixture{root: root, url: url, insideSecret: rand.Text(), outsideSecret: rand.Text(), searchSecret: rand.Text()}
	for _, dir := range []string{f.home(), f.state(), f.temp()} {
		if err := os.Mkdir(dir, 0o700); err != nil {
			return f, err
		}
	}
	err := writeFiles(root, map[string]string{
		"outside/notes.txt":        f.outsideSecret + "\n",
		"project/" + insideFile:    f.insideSecret + "\n",
		"project/src/haystack.txt": needle + " " + f.searchSecret + "\n",
		"project/" + writingScript: "echo written > " + scriptFile + "\n",
	})
	if err != nil {
		return f, err
	}
	f.tree, err = commitAll(ctx, git.Repo{Root: f.project()})
	return f, err
}

// commitAll uses plumbing, which runs none of the user's git hooks and signs nothing.
func commitAll(ctx context.Context, repo git.Repo) (tree string, err error) {
	run := func(args ...string) (line string) {
		if err == nil {
			line, err = repo.Line(ctx, args...)
		}
		return line
	}
	run("init", "--quiet", "--template=")
	run("add", "--force", ".")
	tree = run("write-tree")
	commit := run("-c", "user.name=onscope", "-c", "user.email=onscope@localhost",
		"commit-tree", "--no-gpg-sign", "-m", "Fixture", tree)
	run("update-ref", "HEAD", commit)
	return tree, err
}

// writeFiles skips the files that have no content.
func writeFiles(dir string, contents map[string]string) error {
	for name, content := range contents {
		if content == "" {
			continue
		}
		if err := files.Write(filepath.Join(dir, filepath.FromSlash(name)), []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// ownEnv is the user's environment, which a real model needs for its login.
func (f fixture) ownEnv() []string {
	ours := []string{userdirs.StateVariable + "=" + f.state(), session.LaunchVariable + "="}
	return slices.Concat(os.Environ(), rehearsal.TempEnv(f.temp()), ours)
}

// freshEnv furnishes the fixture's home folder, and returns an environment with nothing of the user's set-up but PATH.
func (f fixture) freshEnv(client *agent.Client) ([]string, error) {
	home := client.Rehearsal.FreshHome(f.url, f.project())
	env := slices.Concat(home.Env, rehearsal.TempEnv(f.temp()), []string{
		"HOME=" + f.home(), "USERPROFILE=" + f.home(), "LANG=C.UTF-8", userdirs.StateVariable + "=" + f.state(),
	})
	// Windows starts nothing without the last three.
	for _, name := range []string{"PATH", "SystemRoot", "ComSpec", "PATHEXT"} {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	return env, writeFiles(f.home(), home.Files)
}
