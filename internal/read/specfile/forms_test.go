package specfile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"onscope/internal/read/specfile"
)

// expectation starts the end of a fixture's line, which says what is read there: "ID", "ticked ID" or "in doubt".
const expectation = "  <= "

type form struct {
	name, text string
	want       []string
}

func forms(t testing.TB) []form {
	archive, err := txtar.ParseFile("testdata/forms.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var all []form
	for _, file := range archive.Files {
		f := form{name: file.Name}
		for i, line := range strings.Split(string(file.Data), "\n") {
			parts := strings.Split(line, expectation)
			f.text += parts[0] + "\n"
			for _, want := range parts[1:] {
				f.want = append(f.want, fmt.Sprint(i+1, " ", want))
			}
		}
		all = append(all, f)
	}
	return all
}

func reading(d specfile.Document) []string {
	var got []string
	for _, r := range d.Requirements {
		if r.IsTicked {
			r.ID = "ticked " + r.ID
		}
		got = append(got, fmt.Sprint(r.Line, " ", r.ID))
	}
	for _, omission := range d.LeftOut {
		if omission.Reason == specfile.InDoubt {
			got = append(got, fmt.Sprint(omission.Line, " in doubt"))
		}
	}
	slices.Sort(got)
	return got
}

func TestForms(t *testing.T) {
	savedAs := map[string]*strings.Replacer{
		"as written": strings.NewReplacer(),
		"CRLF":       strings.NewReplacer("\n", "\r\n"),
		"full width": strings.NewReplacer(": ", "：", "(", "（", ")", "）"),
		"stars":      strings.NewReplacer("\n- ", "\n* "),
	}
	for _, f := range forms(t) {
		slices.Sort(f.want)
		for variant, replacer := range savedAs {
			d, err := specfile.Parse("SPEC.md", replacer.Replace(f.text))
			if got := reading(d); err != nil || !slices.Equal(got, f.want) {
				t.Errorf("%s, %s: %v\ngot  %q\nwant %q", f.name, variant, err, got, f.want)
			}
		}
	}
}

func TestDoubts(t *testing.T) {
	for text, want := range map[string]string{
		"- R1: tune the bell\n":                                  "",
		"- R1: tune\n\n## Must have\n- a new rope\n":             "were left out: 3-4.",
		"The bell must ring at noon.\n":                          `say "must"`,
		strings.Repeat("- ring\n", 30):                           "its 30 list items",
		"## A\n- [ ] T001 tune\n## B\n- [ ] T001 ring\n":         "SPEC.md:4: the id T001 is also used on line 2",
		"- FR-001: ring at [NEEDS CLARIFICATION: which hour?]\n": "CLARIFICATION: FR-001.",
	} {
		got := fmt.Sprint(specfile.Read(text).Doubts("SPEC.md"))
		if !strings.Contains(got, want) || (want == "") != (got == "[]") {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestLeftOutSaysWhyAndWhere(t *testing.T) {
	const text = "# Bells\n\nFor the tower.\n\n## Background\nIt is old.\n\n## Work\n- R1: tune\n- ~~R2: paint~~\n"
	want := "[{3 3 For the tower. unmarked} {5 6 Background background} {10 10 ~~R2: paint~~ not-asked}]"
	if got := fmt.Sprint(specfile.Read(text).LeftOut); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func BenchmarkRead(b *testing.B) {
	text := strings.Repeat("## Part\n\nIt must ring.\n\n- [ ] Tune the bell\n  - by ear\n\n", 500)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		specfile.Read(text)
	}
}
