package jsonl

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEachCopesWithLongLines(t *testing.T) {
	long := strings.Repeat("x", 3*chunk)
	var got []string
	err := Each(strings.NewReader("\ufeffa\r\n\n"+long+"\n"+strings.Repeat("y",
		MaxLine+1)+"\nend"), func(number int, line string) bool {
		got = append(got, fmt.Sprint(number, ":", len(line)))
		return true
	})
	if want := []string{"1:1", fmt.Sprint("3:", len(long)), "4:0", "5:3"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func save(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "lines")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBackwardGivesNoPartOfALine(t *testing.T) {
	if got := slices.Collect(Backward(save(t, "first\nsecond\nthird\n"), 9)); !slices.Equal(got, []string{"third"}) {
		t.Errorf("got %q", got)
	}
}

func FuzzBackwardIsEachReversed(f *testing.F) {
	f.Add("a\r\n\nb")
	f.Add("a\n" + strings.Repeat("x", 3*chunk) + "\nb\n")
	f.Fuzz(func(t *testing.T, text string) {
		var want []string
		err := Each(strings.NewReader(text), func(_ int, line string) bool {
			want = append(want, strings.Clone(line))
			return true
		})
		slices.Reverse(want)
		if got := slices.Collect(Backward(save(t, text), MaxLine)); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %.40q, %v; want %.40q", got, err, want)
		}
	})
}
