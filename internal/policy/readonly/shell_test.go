package readonly

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

// example is one line of a file in testdata, with the "##" heading above it.
type example struct{ line, heading string }

func examples(tb testing.TB, name string) []example {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	var found []example
	var heading string
	for line := range strings.SplitSeq(string(data), "\n") {
		if text, isHeading := strings.CutPrefix(line, "## "); isHeading {
			heading = text
		} else if line != "" && line[0] != '#' {
			found = append(found, example{strings.ReplaceAll(line, "⏎", "\n"), heading})
		}
	}
	return found
}

func TestAllowed(t *testing.T) {
	for _, e := range examples(t, "allowed.txt") {
		if verdict := Check(e.line); !verdict.ReadOnly {
			t.Errorf("%s\n\tdenied: %v", e.line, verdict.Reason)
		}
	}
}

func TestDenied(t *testing.T) {
	for _, e := range examples(t, "denied.txt") {
		if verdict := Check(e.line); verdict.ReadOnly || !strings.Contains(verdict.Reason.Error(), e.heading) {
			t.Errorf("%s\n\tgot: %v\n\twant a denial with: %s", e.line, verdict.Reason, e.heading)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, e := range []example{
		{"", "empty"},
		{"# only a comment", "empty"},
		{"ls\r#;rm x", "U+000D"},
		{"ls \x00", "U+0000"},
		{"echo " + strings.Repeat("a", MaxLine), "longer than 32 KiB"},
		{strings.Repeat("env ", MaxDepth) + "ls", "nested more than 16"},
		{strings.Repeat("$(", MaxLine/2), "nested more than"},
		{"a=aaaaaaaa;" + doublings(60) + `sed "$v60"`, "known only when it runs"},
	} {
		if verdict := Check(e.line); verdict.ReadOnly || !strings.Contains(verdict.Reason.Error(), e.heading) {
			t.Errorf("%.40q: got %v, want a denial with %q", e.line, verdict.Reason, e.heading)
		}
	}
}

// doublings returns assignments whose last value is 2^n times as long as $a.
func doublings(n int) string {
	line := "v0=$a;"
	for i := range n {
		line += fmt.Sprintf("v%d=$v%d$v%[2]d;", i+1, i)
	}
	return line
}

// TestTables catches a slip in the data, which the lookups would pass over in silence.
func TestTables(t *testing.T) {
	keywords := strings.Fields("any switch value optional deny open abbreviates counts whole ordered forwards permutes need operands cancels lasts " +
		"listing never first subcommands bare wraps describes alone effect like logic foreign match line")
	seen := map[string]bool{}
	for line := range strings.SplitSeq(readersTable+gitTable+othersTable+wordsTable, "\n") {
		fields := strings.Fields(line)
		switch {
		case line == "" || line[0] == '#':
		case line != strings.Join(fields, " "):
			t.Errorf("stray white space in %q", line)
		case fields[0] == "==":
			for _, name := range fields[1:] {
				if seen[name] {
					t.Errorf("%s has two entries", name)
				}
				seen[name] = true
			}
		case !slices.Contains(keywords, fields[0]),
			fields[0] == "like" && lookup(fields[1]) == "",
			fields[0] == "logic" && !slices.Contains(strings.Fields("printf numbers plutil sysctl sed awk shell python read git git-config set date tee tar yq find test env xargs eval"), fields[1]),
			(fields[0] == "operands" || fields[0] == "wraps") && !isDigits(fields[1]):
			t.Errorf("malformed line %q", line)
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, e := range slices.Concat(examples(f, "allowed.txt"), examples(f, "denied.txt")) {
		f.Add(e.line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		verdict := Check(line)
		for _, l := range locale.All() {
			said := verdict.Reason.In(l)
			if said == "" || said != plain.Line(said) || strings.Contains(said, "%!") && !strings.Contains(line, "%") {
				t.Errorf("unfit reason %q", said)
			}
		}
		if verdict.ReadOnly && Check(line+"\n\ntouch x").ReadOnly {
			t.Error("still allowed with a writer on the next line")
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	for name, line := range map[string]string{
		"allowed": `cd src && git log --oneline -n 20 -- . | rg -n 'fix|bug' | sed -n '1,10p'`,
		"denied":  `cat notes.txt && frobnicate --now`,
		"longest": strings.Repeat("git log -1 | sort -r;", MaxLine/21),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Check(line)
			}
		})
	}
}

func TestTablesReadTheSameWithWindowsLineEnds(t *testing.T) {
	for _, table := range []*string{&readersTable, &gitTable, &othersTable, &wordsTable} {
		original := *table
		*table = strings.ReplaceAll(original, "\n", "\r\n")
		t.Cleanup(func() { *table = original })
	}
	TestAllowed(t)
	TestDenied(t)
}
