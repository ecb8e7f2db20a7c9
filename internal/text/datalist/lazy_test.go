package datalist

import (
	"slices"
	"testing"
)

func TestLazyListsHoldEntriesOrRegexps(t *testing.T) {
	file := "== fruit\napple, Pear\n== counts\n^(\\d{1,2}) apples\n(?-i)^Pear\n"
	lists := NewLazy(file)
	if !lists.Has("fruit", "plum", "Pear") || lists.Has("fruit", "pear") {
		t.Error("an entry is not found letter for letter")
	}
	if got := lists.Find("counts", "12 APPLES"); !slices.Equal(got, []string{"12 APPLES", "12"}) {
		t.Errorf("got %q", got)
	}
	if !lists.Match("counts", "Pears") || lists.Match("counts", "pears") {
		t.Error("(?-i) does not make letter case count")
	}
}
