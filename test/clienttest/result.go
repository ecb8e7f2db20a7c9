package clienttest

import (
	"fmt"
	"strings"
	"testing"

	"onscope/internal/system/child"
)

// Result is how a program ended.
type Result struct {
	child.Result
	t    testing.TB
	argv []string
}

// Expect ends the test unless the program had this exit code and printed each of the texts, on stdout or stderr.
func (r Result) Expect(exitCode int, texts ...string) Result {
	r.t.Helper()
	if r.ExitCode != exitCode {
		r.t.Fatalf("want exit code %d from %s", exitCode, r)
	}
	for _, text := range texts {
		if !strings.Contains(r.Stdout+r.Stderr, text) {
			r.t.Fatalf("want %q from %s", text, r)
		}
	}
	return r
}

func (r Result) String() string {
	return fmt.Sprintf("%q\nexit code: %d\nstdout:\n%s\nstderr:\n%s", r.argv, r.ExitCode, r.Stdout, r.Stderr)
}
