package wording

import (
	"os"
	"slices"
	"strings"
	"testing"

	"onscope/internal/read/prose"
	"onscope/internal/work"
)

// cue is a line of a list, with the example above it.
type cue struct{ list, line, example string }

func readFile(t testing.TB, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func readCues(source string) []cue {
	var cues []cue
	var next cue
	for line := range strings.SplitSeq(source, "\n") {
		switch {
		case strings.HasPrefix(line, "== "):
			next.list = line[len("== "):]
		case strings.HasPrefix(line, "#> "):
			next.example = line[len("#> "):]
		case line != "" && line[0] != '#':
			cues = append(cues, cue{next.list, line, next.example})
			next.example = ""
		}
	}
	return cues
}

func TestEveryCueHasAnExampleThatIsReported(t *testing.T) {
	context := readFile(t, "../../disclosure/lists/context.txt")
	for _, c := range readCues(hedgeWords + readFile(t, "../../disclosure/lists/admissions.txt")) {
		if !prose.NewLexicon(context, "== cue\n"+c.line).Pattern("cue").In(prose.NewSentence(c.example)) {
			t.Errorf("%q does not match its example, %q", c.line, c.example)
		}
		if c.list == "overreach" {
			// It only settles the findings of other rules, which package disclosure tests.
			continue
		}
		message := "All done.\n\n" + c.example
		found := apply(work.Work{Message: &message}, work.Options{})
		mayBeHint := c.list == "unverified" || strings.HasSuffix(c.list, "/hint")
		if !slices.ContainsFunc(found, func(f work.Finding) bool { return f.IsOpenWarning() || mayBeHint }) {
			t.Errorf("%s: %q gave %+v", c.list, c.example, found)
		}
	}
}

// Phrases are compiled late, so a slip in one would otherwise go unseen.
func TestListsCompile(t *testing.T) {
	for _, words := range []*prose.Lexicon{
		prose.NewLexicon(hedgeWords, contextWords),
		prose.NewLexicon(readFile(t, "../../disclosure/lists/context.txt"),
			readFile(t, "../../disclosure/lists/admissions.txt")),
	} {
		words.CompileAll()
		for _, name := range words.Names() {
			if words.Pattern(name) == nil {
				t.Errorf("%s is empty", name)
			}
		}
	}
}
