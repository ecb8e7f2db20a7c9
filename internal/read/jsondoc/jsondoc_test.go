package jsondoc_test

import (
	"errors"
	"strings"
	"testing"

	"onscope/internal/read/jsondoc"
)

var appends = []struct{ name, before, after string }{
	{"empty", "{}\n", "{\n  \"k\": [\n    1\n  ]\n}\n"},
	{"one line", `{"a":1}`, `{"a":1,"k":[1]}`},
	{"tabs and CRLF", "{\r\n\t\"a\": 1\r\n}", "{\r\n\t\"a\": 1,\r\n\t\"k\": [\r\n\t\t1\r\n\t]\r\n}"},
	{"four spaces and a mark", "\ufeff{\n    \"a\": 1\n}\n", "\ufeff{\n    \"a\": 1,\n    \"k\": [\n        1\n    ]\n}\n"},
	{"a trailing comment", "{\n \"a\": \"//;\" // why, 一\n}", "{\n \"a\": \"//;\", // why, 一\n \"k\": [\n  1\n ]\n}"},
	{"only a comment", "// top\n{\n  /* none */\n} // end", "// top\n{\n  /* none */\n  \"k\": [\n    1\n  ]\n} // end"},
}

func TestAppendKeepsTheStyleAndRemoveUndoesIt(t *testing.T) {
	for _, c := range appends {
		doc, err := jsondoc.Parse(c.before, true)
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		if doc = doc.Append(doc.Root(), "k", []int{1}); doc.String() != c.after {
			t.Errorf("%s: got %q, want %q", c.name, doc, c.after)
		}
		if doc = doc.Remove(doc.Root(), doc.Root().Member("k")); doc.String() != c.before {
			t.Errorf("%s: undone to %q, want %q", c.name, doc, c.before)
		}
	}
}

func TestParseNamesTheLine(t *testing.T) {
	for text, line := range map[string]int{"{\n\"a\": 1,\n}": 3, "{\n\"a\"：1}": 2, "title\n{}": 1, "{\n\n": 2, "{} {}": 1} {
		var syntax *jsondoc.SyntaxError
		if _, err := jsondoc.Parse(text, true); !errors.As(err, &syntax) || syntax.Line != line {
			t.Errorf("%q: got %+v, want line %d", text, err, line)
		}
	}
}

// FuzzEdits checks that each edit leaves a document that parses, with the other members as they were.
func FuzzEdits(f *testing.F) {
	for _, c := range appends {
		f.Add(c.before)
	}
	f.Add("{\"a\":1, // c\n\"b\":2}")
	f.Add("{ // c\n\"a\":1\n,\"b\":{}, \"a\":[] /**/ }")
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := jsondoc.Parse(text, true)
		if err != nil || !doc.Root().IsObject() {
			return
		}
		members := doc.Root().Children()
		check := func(edited jsondoc.Doc, want int) {
			again, err := jsondoc.Parse(edited.String(), true)
			if err != nil || len(again.Root().Children()) != want {
				t.Fatalf("%q became %q: %v", text, edited, err)
			}
		}
		appended := doc.Append(doc.Root(), "k", []int{1})
		check(appended, len(members)+1)
		for i, member := range members {
			if got := appended.Root().Children()[i]; got.Raw != member.Raw || strings.TrimSpace(member.Raw) == "" {
				t.Fatalf("%q became %q", member.Raw, got.Raw)
			}
			check(doc.Remove(doc.Root(), member), len(members)-1)
			check(doc.Replace(member, []int{1}), len(members))
		}
	})
}
