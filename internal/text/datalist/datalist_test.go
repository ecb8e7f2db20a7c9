package datalist_test

import (
	"slices"
	"strings"
	"testing"

	"onscope/internal/text/datalist"
)

const sample = "# Fruit.\n== fruit\napple, blood orange\n\n  pear,\n== empty\n"

func TestLineEndsChangeNothing(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n"} {
		lists := datalist.Parse(strings.ReplaceAll(sample, "\n", ending), "== fruit"+ending+"fig")
		if got, want := lists.Entries("fruit"), []string{"apple", "blood orange", "pear", "fig"}; !slices.Equal(got, want) {
			t.Errorf("with %q: got %q, want %q", ending, got, want)
		}
		if _, exists := lists["empty"]; !exists {
			t.Errorf("with %q: the empty list is missing", ending)
		}
	}
}

func TestALineNeedsAList(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("a line before any name was accepted")
		}
	}()
	datalist.Parse("apple\n== fruit")
}

func TestFindTakesAnyNameOfAHeading(t *testing.T) {
	const file = "# Tools.\r\n== gzip gunzip\r\nneed -c\r\n\r\n== zip\r\nwrites\r\n"
	for name, want := range map[string]string{"gunzip": "need -c", "zip": "writes", "gz": "", "gzip gunzip": ""} {
		if got := datalist.Find(file, name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
