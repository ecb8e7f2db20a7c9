package plain_test

import (
	"testing"

	"onscope/internal/text/plain"
)

func TestWrap(t *testing.T) {
	for _, c := range []struct {
		name, text string
		width      int
		want       string
	}{
		{"no width", "one two three", 0, "one two three"},
		{"at spaces", "one two three", 7, "one two\n  three"},
		{"each line by itself", "one\n\ntwo three", 7, "one\n\ntwo\n  three"},
		{"a path and a flag stay whole", "see src/a/pay.py --dry-run", 9, "see\n  src/a/pay.py\n  --dry-run"},
		{"a margin is no line", "    unbreakable", 6, "    unbreakable"},
		{"Chinese is twice as wide", "這個回合唯讀", 8, "這個回合\n  唯讀"},
		{"no line starts with a comma", "這個回合，唯讀", 8, "這個回\n  合，唯\n  讀"},
		{"colour takes no room", "\x1b[31mone\x1b[0m two six", 7, "\x1b[31mone\x1b[0m two\n  six"},
	} {
		if got := plain.Wrap(c.text, c.width, "  "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
