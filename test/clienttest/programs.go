package clienttest

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/gofrs/flock"

	"onscope/internal/agent"
)

// binaryVariable names a built onscope for the tests to use.
const binaryVariable = "ONSCOPE_TEST_BINARY"

// startDir is read before any test can change the working folder.
var startDir, _ = os.Getwd()

// Repository returns the root of onscope's own source tree.
func Repository() string {
	// A test starts in its package's folder. The compiler's record of this file's path is lost under -trimpath.
	for dir := startDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return startDir
}

// Binary returns the path of onscope, built from this source tree.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := binary()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

var binary = sync.OnceValues(func() (string, error) {
	dependOnSources()
	if path := os.Getenv(binaryVariable); path != "" {
		return filepath.Abs(path)
	}
	// A fixed, ignored place needs no cleaning up, and go build leaves an up-to-date binary alone.
	path := filepath.Join(Repository(), "bin", "test", "onscope")
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	build := exec.Command("go", "build", "-buildvcs=false", "-o", path, "./cmd/onscope")
	build.Dir = Repository()
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building onscope: %w\n%s", err, output)
	}
	return path, nil
})

// dependOnSources looks at every source file, which makes go test drop a cached result when one of them changes.
func dependOnSources() {
	for _, dir := range []string{"cmd", "internal"} {
		_ = filepath.WalkDir(filepath.Join(Repository(), dir), func(path string, _ fs.DirEntry, _ error) error {
			_, _ = os.Stat(path)
			return nil
		})
	}
}

// pinned returns the path of the copy of a client that the tests install, and whether it is there.
func pinned(client *agent.Client) (string, bool) {
	path := filepath.Join(Repository(), "tools", "clients", "node_modules", ".bin", client.Program)
	_, err := os.Stat(path)
	return path, err == nil
}

// Missing ends a test that cannot run on this machine: with a visible skip or, in CI, a failure.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}
