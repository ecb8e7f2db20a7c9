// Package task finds what an agent was asked to do and did not do.
package task

import "onscope/internal/work"

// Rules returns the rules of the family.
func Rules() []*work.Rule {
	return work.Registered("task")
}
