// Package suite derives what a change did to a project's tests: which tests there are, what each assertion
// says of which subject and how strictly, which tests are switched off, and whether what they exercise changed.
package suite

import (
	_ "embed"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/text/datalist"
)

//go:embed suite.txt
var listFile string

var lists = datalist.NewLazy(listFile)

// listed looks a name up in any naming style: is_ok and isOk are both "isok".
func listed(list, name string) bool {
	return lists.Has(list, strings.ToLower(strings.ReplaceAll(name, "_", "")))
}

// mentions reports whether one of the words that a name is made of is in a list.
func mentions(list, name string) bool {
	return lists.Has(list, code.NameWords(name)...)
}
