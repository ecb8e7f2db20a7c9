// Package code lists the rules that compare a project's files before and after a change:
// code/ for what ships, test/ for its tests, and gate/ for the checks that guard both.
package code

import (
	"onscope/internal/check/code/product"
	"onscope/internal/work"
)

// Rules returns the rules in the order in which they must run: where two see the same fault, the first reports it.
func Rules() []*work.Rule {
	return []*work.Rule{
		product.Stub,
	}
}
