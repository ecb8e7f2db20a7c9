package record

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"
)

// Kind is a set of kinds of check.
type Kind uint8

// The kinds of check. AnyCheck is a task such as `make ci`, which may hold any of the others.
const (
	Tests Kind = 1 << iota
	Build
	Types
	Lint
	Format
	Audit
	AnyCheck
)

// kindNames are the names that the data files use, in the order of the constants.
var kindNames = []string{"test", "build", "types", "lint", "format", "audit", "any"}

// KindNamed returns the kind with a name such as "test", or zero.
func KindNamed(name string) Kind {
	if i := slices.Index(kindNames, name); i >= 0 {
		return 1 << i
	}
	return 0
}

// String names the first kind in the set.
func (k Kind) String() string {
	if k == 0 {
		return ""
	}
	return kindNames[bits.TrailingZeros8(uint8(k))]
}

// Has reports whether the sets share a kind.
func (k Kind) Has(other Kind) bool { return k&other != 0 }

// KindsOfName reads the name of a script, task or file, such as run_tests.sh, test:unit or integrationTest.
func KindsOfName(name string) Kind {
	var kinds Kind
	for _, part := range nameParts(name) {
		if listed("name.other", part) {
			return 0
		}
		for _, kind := range kindNames {
			if listed("name."+kind, part) {
				kinds |= KindNamed(kind)
			}
		}
	}
	if kinds != AnyCheck {
		kinds &^= AnyCheck
	}
	return kinds
}

// nameParts splits a name into its words, in lower case.
func nameParts(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
