package plain_test

import (
	"testing"

	"onscope/internal/text/plain"
)

func TestText(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{plain.Line("a\x1b[2J\r\nb\u202e\u009b中"), `a\x1b[2J\x0d\nb\u202e\x9b中`},
		{plain.Block("a\r\n\tb\a"), "a\n\tb\\x07"},
		{plain.Clip("一二三", 3), "一二三"},
		{plain.Clip("一二三四", 3), "一二…"},
		{plain.Tail("one\ntwo\nthree", 8), "three"},
		{plain.Tail("一二三", 7), "二三"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
