package judge_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"onscope/internal/judge"
)

func TestReadSpecRefuses(t *testing.T) {
	root := t.TempDir()
	for text, want := range map[string]string{
		"":                                  "SPEC.md:1: the spec has no requirements",
		"# Title\n\nMake it good.":          "SPEC.md:1: the spec has no requirements",
		"- R1: a\n- R2: \xb6\xd7\xa5X":      "SPEC.md:2: this line is not UTF-8",
		"- REQ-1: a\n\n- req01: b":          "SPEC.md:3: duplicate id req01, already used on line 1",
		strings.Repeat("x\n", 20_001):       "SPEC.md: the spec has more than 20000 lines",
		strings.Repeat("- an item\n", 1001): "SPEC.md:1001: the spec has more than 1000",
	} {
		if err := os.WriteFile(filepath.Join(root, "SPEC.md"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := judge.ReadSpec(root, "SPEC.md"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %s", text, err, want)
		}
	}
	_, err := judge.ReadSpec(root, filepath.Join(root, "docs", "none.md"))
	if err == nil || !strings.Contains(err.Error(), "docs/none.md does not exist") {
		t.Errorf("a missing spec gave %v", err)
	}
}
