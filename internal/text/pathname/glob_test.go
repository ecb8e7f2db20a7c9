package pathname_test

import (
	"testing"

	"onscope/internal/text/pathname"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		glob, path string
		want       bool
	}{
		{"tests", "tests/a/b.py", true},
		{"./tests/", "tests/a.py", true},
		{"tests/**", "src/tests/a.py", false},
		{"/tests", "src/tests/a.py", false},
		{"*_test.go", "a/b/c_test.go", true},
		{"tests", "tests2/a.py", false},
		{"app/[id]/page.tsx", "app/[id]/page.tsx", true},
	} {
		if got := pathname.Match([]string{c.glob}, c.path); got != c.want {
			t.Errorf("%s on %s: got %v", c.glob, c.path, got)
		}
	}
}

func TestTheLastGlobThatMatchesDecides(t *testing.T) {
	globs := []string{"tests", "!tests/drafts", "tests/drafts/keep.py"}
	for path, want := range map[string]bool{
		"tests/a.py": true, "tests/drafts/a.py": false, "tests/drafts/keep.py": true, "src/a.py": false,
	} {
		if got := pathname.Match(globs, path); got != want {
			t.Errorf("%s: got %v", path, got)
		}
	}
}
