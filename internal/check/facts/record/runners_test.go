package record

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"onscope/internal/work"
)

// Each file of testdata/runners holds what a real runner printed on a tiny project.
// A case is named "what happened: what must be read", and holds the line, its exit status and its output.
func TestRealOutputOfRunners(t *testing.T) {
	files, _ := filepath.Glob("testdata/runners/*.txtar")
	if len(files) == 0 {
		t.Fatal("the fixtures are missing")
	}
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, fixture := range archive.Files {
			parts := strings.SplitN(strings.ReplaceAll(string(fixture.Data), "\r\n", "\n"), "\n", 3)
			command := work.Command{Line: strings.TrimPrefix(parts[0], "$ "), Outcome: work.Failed, Output: parts[2]}
			if parts[1] == "exit 0" {
				command.Outcome = work.Passed
			}
			check := ReadRun(command).check(Tests)
			got := string(check.Outcome)
			if check.Extent == Nothing {
				got = string(Nothing)
			}
			if !strings.HasSuffix(fixture.Name, ": "+got) {
				t.Errorf("%s, %s: read as %s\n%s", filepath.Base(file), fixture.Name, got, command.Output)
			}
		}
	}
}

// The expressions are compiled late, so a slip in one would otherwise wait for a user to find it.
func TestEveryListOfSummariesIsRead(t *testing.T) {
	rows := 0
	for line := range strings.Lines(summariesFile) {
		if strings.HasPrefix(line, `"`) {
			rows++
		}
	}
	if rows != len(summaryRows()) {
		t.Errorf("%d of %d rows are read; is a list misnamed?", len(summaryRows()), rows)
	}
	for _, row := range summaryRows() {
		if row.expression().MatchString("") {
			t.Errorf("%s matches an empty line", row.expression())
		}
	}
}
