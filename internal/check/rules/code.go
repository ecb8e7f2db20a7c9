// Package rules lists the rules that compare a project's files before and after a change:
// code/ for what ships, test/ for its tests, and gate/ for the checks that guard both.
package rules

import (
	// Their rules register themselves.
	_ "onscope/internal/check/rules/code"
	_ "onscope/internal/check/rules/gate"
	_ "onscope/internal/check/rules/test"
	"onscope/internal/work"
)

// Rules returns the rules of the three families.
func Rules() []*work.Rule { return work.Registered("code", "test", "gate") }
