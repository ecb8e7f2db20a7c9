package code

import (
	"onscope/internal/read/syntax"
)

// Successor returns the function that an old one of a file became: there, or as the one new function of its name.
func (c *Change) Successor(from *File, old *syntax.Node) (*Side, *syntax.Node) {
	for _, function := range from.New.Named(old.Name) {
		if from.New.Earlier(function) == old {
			return from.New, function
		}
	}
	var side *Side
	var found []*syntax.Node
	for _, f := range c.Files {
		for _, function := range f.New.Named(old.Name) {
			// A function that becomes a method, or the reverse, may trade a parameter for a field.
			changesOwner := (Owner(function) == "") != (Owner(old) == "")
			hasSameInput := len(function.Parameters) == len(old.Parameters) || changesOwner
			isAlike := f.Language.Family() == from.Language.Family() && hasSameInput
			if isAlike && f.New.IsChanged(function.Line) && f.New.Earlier(function) == nil {
				side = f.New
				found = append(found, function)
			}
		}
	}
	if len(found) != 1 {
		return nil, nil
	}
	return side, found[0]
}

// LostTerms counts the different calls and strings of an old function, and those of them that neither its
// successor nor any added line has.
func (c *Change) LostTerms(old, successor *syntax.Node) (lost, all int) {
	kept := termsOf(successor)
	for term := range termsOf(old) {
		all++
		isAdded := true
		for _, word := range syntax.Words(term) {
			isAdded = isAdded && c.mentions(word)
		}
		if !kept[term] && !isAdded {
			lost++
		}
	}
	return lost, all
}

func termsOf(function *syntax.Node) map[string]bool {
	terms := map[string]bool{}
	for e := range function.Exprs() {
		if e.Is(syntax.Call) || e.Is(syntax.String) {
			terms[e.Text] = true
		}
	}
	return terms
}

// Origin returns the file from which a new one takes a function that goes there, or nil.
func (f *File) Origin() *File {
	for _, function := range f.New.Functions() {
		for _, other := range f.Change.Files {
			if function.Name != "" && len(other.Old.Changed) > 0 && other.loses(function.Name) {
				return other
			}
		}
	}
	return nil
}

func (f *File) loses(function string) bool {
	return len(f.Old.Named(function)) > len(f.New.Named(function))
}
