package pattern

import (
	"slices"
	"testing"
)

func TestNeededLiterals(t *testing.T) {
	for source, want := range map[string][][]string{
		`\bskip\(`:       {{"skip("}},
		`colou?r`:        {{"colo"}, {"r"}},
		`(one|three) go`: {{" go"}, {"one", "three"}},
		`(a|\d+)?[x)]+`:  nil,
		`left|right`:     {{"left", "right"}},
		`left|\w`:        nil,
		`(?:暫時)+先?`:      {{"暫時"}},
	} {
		if got := neededLiterals(source); !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}
