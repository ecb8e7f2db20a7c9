// Package scope finds what an agent did and was not asked to do.
package scope

import "onscope/internal/work"

// Rules returns the rules of the family.
func Rules() []*work.Rule {
	return work.Registered("scope")
}
