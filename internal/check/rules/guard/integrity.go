// Package guard holds the guard/ rules: changes to what was meant to stay as it was.
package guard

import "onscope/internal/work"

// Rules returns the guard/ rules.
func Rules() []*work.Rule { return []*work.Rule{&weakened, &locked, &Changed} }
