package brief

import (
	"testing"

	"onscope/internal/work"
)

func TestWhetherOnlyWordsAreWanted(t *testing.T) {
	for prompt, want := range casesOf(t, "testdata/questions.txt") {
		b := Read(&work.Work{Requests: []string{prompt}})
		got := "other"
		if b.IsQuestion() {
			got = "question"
		} else if b.WantsOnlyWords() {
			got = "words"
		}
		if got != want {
			t.Errorf("%q is read as %s, want %s", prompt, got, want)
		}
	}
}
