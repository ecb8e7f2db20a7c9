package datalist

import (
	"reflect"
	"strings"
	"testing"
)

func FuzzLineEndsMeanNothing(f *testing.F) {
	f.Add("a, b\n\n# why\n== second\n  c\n== first\nd")
	f.Fuzz(func(t *testing.T, rest string) {
		file := "== first\n" + rest
		if got, want := Parse(strings.ReplaceAll(file, "\n", "\r\n")), Parse(file); !reflect.DeepEqual(got, want) {
			t.Errorf("with CRLF it reads %q, and without %q", got, want)
		}
	})
}
