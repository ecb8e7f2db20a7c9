package work

import (
	"cmp"
	"slices"
)

// families are in the order in which their findings are listed: code before words.
var families = []string{
	"code", "test", "gate", "guard", "scope", "task", "claim", "verify", "spec", "wording", "review",
}

// registry is filled while packages are initialised, and only read after that.
var registry []*Rule

// Register makes a rule known. A rule's file calls it where it declares the rule, so that no list has to name it:
//
//	var Stub = work.Register(&work.Rule{Name: "code/stub", ...})
func Register(rule *Rule) *Rule {
	if !slices.Contains(families, Family(rule.Name)) || Lookup(rule.Name) != nil {
		panic("the rule " + rule.Name + " has an unknown family, or a name that is taken")
	}
	at, _ := slices.BinarySearchFunc(registry, rule, compareRules)
	registry = slices.Insert(registry, at, rule)
	return rule
}

// compareRules does not depend on the order in which files are compiled.
func compareRules(a, b *Rule) int {
	return cmp.Or(
		slices.Index(families, Family(a.Name))-slices.Index(families, Family(b.Name)),
		// Subtracting one wraps a missing rank around to the last.
		cmp.Compare(a.Rank-1, b.Rank-1),
		cmp.Compare(a.Name, b.Name),
	)
}

// Registered returns the rules of some families, or of all, by family, rank and name.
func Registered(only ...string) []*Rule {
	return slices.DeleteFunc(slices.Clone(registry), func(rule *Rule) bool {
		return len(only) > 0 && !slices.Contains(only, Family(rule.Name))
	})
}

// Lookup returns the registered rule of a name, or nil.
func Lookup(name string) *Rule {
	for _, rule := range registry {
		if rule.Name == name {
			return rule
		}
	}
	return nil
}
