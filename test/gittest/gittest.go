// Package gittest gives tests real git repositories, and the other versions of git that onscope supports.
package gittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"onscope/internal/system/files"
	"onscope/test/clienttest"
)

// The versions that .ci/install-gits installs.
const (
	// Oldest ignores GIT_CONFIG_COUNT.
	Oldest = "2.30"
	// Ubuntu is that of Ubuntu 22.04, which has a sparse index and no `ls-files --sparse`.
	Ubuntu = "2.34"
	// Newest can keep its refs in a reftable.
	Newest = "2.56"
)

// Main runs a package's tests with none of the user's own settings, and exits.
func Main(m *testing.M) {
	home, err := os.MkdirTemp("", "onscope-home-")
	if err != nil {
		panic(err)
	}
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); name != "PATH" && name != "TMPDIR" && name != "CI" {
			_ = os.Unsetenv(name)
		}
	}
	for name, value := range map[string]string{
		"HOME": home, "GIT_CONFIG_NOSYSTEM": "1", "GIT_EDITOR": "true",
		"GIT_AUTHOR_NAME": "test", "GIT_COMMITTER_NAME": "test", "EMAIL": "test@example.com",
	} {
		_ = os.Setenv(name, value)
	}
	code := m.Run()
	_ = os.RemoveAll(home)
	os.Exit(code)
}

// Use puts one version of git first on PATH for the rest of a test, which therefore cannot be parallel.
func Use(t *testing.T, version string) {
	t.Helper()
	dir := filepath.Join(clienttest.Repository(), "bin", "git", version, "bin")
	if _, err := os.Stat(filepath.Join(dir, "git")); err != nil {
		clienttest.Missing(t, "git %s is not installed; run .ci/install-gits", version)
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// New returns the root of a repository on the branch main, after running a script in it.
// The folder above the root is the test's too.
func New(t testing.TB, script string) string {
	t.Helper()
	top := files.Resolve(t.TempDir())
	Run(t, top, "git init -q -b main project; cd project\n"+script)
	return filepath.Join(top, "project")
}

// Run runs a shell script that must succeed, and returns what it printed.
func Run(t testing.TB, dir, script string) string {
	t.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.TrimSpace(string(out))
}
