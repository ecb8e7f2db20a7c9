package code

import (
	"slices"
	"strings"

	"onscope/internal/read/syntax"
)

// Deleted returns the functions and classes of the old side that no file of the change declares any more.
func (f *File) Deleted() (deleted []*syntax.Node) {
	if !f.losesAHead() {
		return nil
	}
	for node := range f.Old.Outline().All() {
		isDeclaration := node.Kind == syntax.Function || node.Kind == syntax.Class
		if !isDeclaration || node.Name == "" || !f.Old.IsChanged(node.Line) || f.Old.InTest(node.Line) {
			continue
		}
		// A name on an added line may have been declared, assigned or imported anew in any of many ways.
		if isAtTop(node) && !f.Change.redeclares(node.Name) {
			deleted = append(deleted, node)
		}
	}
	return deleted
}

// losesAHead spares the parse of an old side that loses no line which could start a declaration.
func (f *File) losesAHead() bool {
	s := f.Old
	return slices.ContainsFunc(s.Changed, func(line int) bool {
		text := s.BareLine(line)
		opens := s.Indent(line+1) > s.Indent(line) || s.BareLine(line+1) == "{" || strings.ContainsAny(text, "{>:")
		return text != "" && opens && !f.Change.IsElsewhere(s.CodeLine(line))
	})
}

// isAtTop reports whether a declaration is at the top of its file, or is a method of a class.
func isAtTop(node *syntax.Node) bool {
	holder := node.Parent
	if holder.Kind == syntax.Statement && holder.Parent != nil {
		e := holder.Expr()
		return holder.Parent.Parent == nil && e.Is(syntax.Assign) && e.Declares && e.Target.Text == node.Name
	}
	return holder.Parent == nil || holder.Kind == syntax.Class
}

// redeclares reports whether an added line has a name other than as the function of a plain call.
func (c *Change) redeclares(name string) bool {
	if !c.Adds(name) {
		return false
	}
	for _, f := range c.Files {
		if len(f.New.Named(name)) > 0 {
			return true
		}
		for _, line := range f.New.Changed {
			text := f.New.BareLine(line)
			if syntax.HasWord(text, name) && !isCalledIn(f.New.File, line, name) {
				return true
			}
		}
	}
	return false
}

// isCalledIn reports whether a line calls a name, with nothing before it that could make it a declaration.
func isCalledIn(f *syntax.File, line int, name string) bool {
	before, _, found := strings.Cut(f.BareLine(line), name+"(")
	word := syntax.LastWord(strings.TrimRight(before, " *&>]"))
	return found && slices.Contains([]string{"", "return", "await", "new", "if"}, word)
}

// UserOf returns the path of a file that still uses a deleted definition, or "".
func (f *File) UserOf(definition *syntax.Node) string {
	name := definition.Name
	if Owner(definition) != "" && definition.Kind == syntax.Function {
		// Of a method, only the calls on self are certain, and only if it is not inherited.
		class := definition.Parent
		isOwn := class.Kind == syntax.Class && len(f.Old.Supertypes(class)) == 0 && len(f.Old.Named(name)) == 1
		if isOwn && usesOnly(f.New.File, name, "self.", "this.", "$this->") {
			return f.Path
		}
		return ""
	}
	if usesOnly(f.New.File, name, "") && !f.isDeclaredBeside(name) {
		return f.Path
	}
	if syntax.HasWord(f.New.Bare, name) || f.Change.Tree() == nil {
		return ""
	}
	return f.otherUserOf(name)
}

// usesOnly reports whether a file has a name, and only ever calls it right after one of some receivers.
func usesOnly(f *syntax.File, name string, receivers ...string) (uses bool) {
	for at, word := range syntax.Words(f.Bare) {
		if word != name {
			continue
		}
		line := f.LineAt(at)
		before := f.Bare[:at]
		switch {
		case receivers[0] == "" && strings.HasSuffix(before, "."):
		case receivers[0] == "" && isCalledIn(f, line, name):
			uses = true
		case receivers[0] == "":
			return false
		case !slices.ContainsFunc(receivers, func(r string) bool { return strings.HasSuffix(before, r) }):
			return false
		case !strings.HasPrefix(f.Bare[at+len(name):], "("):
			return false
		default:
			uses = true
		}
	}
	return uses
}

// isDeclaredBeside reports whether another file may provide a name without an import that spells it out.
func (f *File) isDeclaredBeside(name string) bool {
	if f.Language.Imports && !strings.Contains(f.New.Bare, "import *") {
		return false
	}
	return slices.ContainsFunc(f.Change.FilesWith(name), func(other string) bool {
		return other != f.Path && f.Change.RoleOf(other) != Data && f.Change.declares(other, name)
	})
}

// declares reports whether a file of the project has a name other than in a call.
func (c *Change) declares(path, name string) bool {
	file := c.Scan(path)
	return file != nil && syntax.HasWord(file.Bare, name) && !usesOnly(file, name, "")
}
