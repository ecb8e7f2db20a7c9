package work

import (
	"cmp"
	"slices"
)

// Extent is the lines from First to Last of a file.
type Extent struct{ First, Last int }

// Distinct returns the findings in the order of their rules, whatever the order in which those ran.
// Where one fault is seen twice, as a stub and as the TODO inside it, it keeps the finding of
// the rule that ranks first.
// A note never takes the place of a warning.
func (p *Pass) Distinct() []Finding {
	order := map[string]int{}
	for i, rule := range registry {
		order[rule.Name] = i - len(registry)
	}
	findings := slices.Clone(p.Findings)
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(order[a.Rule], order[b.Rule]) })

	type place struct {
		path string
		line int
	}
	covered := map[place]Level{}
	return slices.DeleteFunc(findings, func(f Finding) bool {
		if f.Anchor == 0 {
			return false
		}
		if earlier := covered[place{f.Path, f.Anchor}]; earlier == Warning || earlier == f.Level {
			return true
		}
		covered[place{f.Path, f.Anchor}] = f.Level
		for line := f.Covers.First; line <= f.Covers.Last; line++ {
			if covered[place{f.Path, line}] != Warning {
				covered[place{f.Path, line}] = f.Level
			}
		}
		return false
	})
}
