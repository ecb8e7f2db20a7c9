package diff

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestHunks(t *testing.T) {
	for _, c := range []struct {
		name, before, after string
		want                []Hunk
	}{
		{"a new file", "", "a\nb\n", []Hunk{{Lines{1, 1}, Lines{1, 3}}}},
		{"a replaced line", "a\nb\nc\n", "a\nx\nc\n", []Hunk{{Lines{2, 3}, Lines{2, 3}}}},
		{"a removed line", "a\nb\nc\n", "a\nc\n", []Hunk{{Lines{2, 3}, Lines{2, 2}}}},
		{"line ends only", "a \r\nb", "a\nb\n", nil},
	} {
		if got := Hunks(c.before, c.after); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

// numbered returns so many lines, of which every step-th differs from that of another version.
func numbered(count, step int, version string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprint(&text, "line ", i)
		if i%step == 0 {
			text.WriteString(version)
		}
		text.WriteString("\n")
	}
	return text.String()
}

func TestManyScatteredEditsStaySeparate(t *testing.T) {
	if got := len(Hunks(numbered(5000, 10, "a"), numbered(5000, 10, "b"))); got != 500 {
		t.Errorf("got %d hunks, want 500", got)
	}
}

func TestExcerptsNumberTheNewText(t *testing.T) {
	got := Excerpts("a\nb\nc\nd\ne\nf\n", "new\na\nb\nc\nd\ne\n", 1)
	want := [][]Line{{{Added, 1, "new"}, {Kept, 2, "a"}}, {{Kept, 6, "e"}, {Removed, 7, "f"}}}
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzHunksRebuildTheNewText(f *testing.F) {
	f.Add("a\nb\n}\n}\nc\n", "c\n}\nb\n}\nd")
	f.Fuzz(func(t *testing.T, before, after string) {
		rebuilt := trimmedLines(before)
		want := trimmedLines(after)
		for _, h := range slices.Backward(Hunks(before, after)) {
			rebuilt = slices.Replace(rebuilt, h.Old.First-1, h.Old.End-1, want[h.New.First-1:h.New.End-1]...)
		}
		if !slices.Equal(rebuilt, want) {
			t.Errorf("got %q, want %q", rebuilt, want)
		}
	})
}

func BenchmarkHunks(b *testing.B) {
	for name, step := range map[string]int{"nothing in common": 1, "every other line": 2} {
		before := numbered(50_000, step, "a")
		after := numbered(50_000, step, "b")
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Hunks(before, after)
			}
		})
	}
}
