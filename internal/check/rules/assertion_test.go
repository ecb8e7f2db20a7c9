package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"onscope/internal/check/facts/code"
	"onscope/internal/work"
)

func TestEditsOfAssertions(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/assertions.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range archive.Files {
		framework, path, _ := strings.Cut(section.Name, ": ")
		frame, edits, _ := strings.Cut(string(section.Data), "\n\n")
		for edit := range strings.Lines(edits) {
			verdict, versions, _ := strings.Cut(strings.TrimSpace(edit), " ")
			before, after, _ := strings.Cut(versions, " ==> ")
			found := run(code.Example(path, fill(frame, before), fill(frame, after))()).Findings
			warns := slices.ContainsFunc(found, func(f work.Finding) bool { return f.Level == work.Warning })
			if warns != (verdict == "warns") {
				t.Errorf("%s: %s: got %+v", framework, strings.TrimSpace(edit), found)
			}
		}
	}
}

// fill puts some lines of code in the place of EDIT, indented as it is.
func fill(frame, lines string) string {
	above, below, _ := strings.Cut(frame, "EDIT")
	newLine := above[strings.LastIndex(above, "\n"):]
	return above + strings.NewReplacer(" ¶ ", newLine, "→", "    ").Replace(lines) + below + "\n"
}
