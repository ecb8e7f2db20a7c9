package code

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/read/syntax"
)

// Deleted returns the functions, classes and constants of the old side that no file of the change declares any more.
func (f *File) Deleted() (deleted []*syntax.Node) {
	if !f.losesAHead() {
		return nil
	}
	for node := range f.Old.Outline().All() {
		if !f.Old.IsChanged(node.Line) || f.Old.InTest(node.Line) || !isAtTop(node) {
			continue
		}
		// A name on an added line may have been declared, assigned or imported anew in any of many ways.
		if name := DefinedName(node); name != "" && !f.Change.redeclares(name) {
			deleted = append(deleted, node)
		}
	}
	return deleted
}

// DefinedName returns the name of a function, a class or a constant at the top of a file, or "".
func DefinedName(node *syntax.Node) string {
	if node.Kind != syntax.Statement || node.Parent.Parent != nil || !node.Expr().Is(syntax.Assign) {
		return node.Name
	}
	if target := node.Expr().Target; target.Is(syntax.Name) && isConstantName(target.Text) {
		return target.Text
	}
	return ""
}

func isConstantName(name string) bool { return isCapitalised(name) && name == strings.ToUpper(name) }

// losesAHead spares the parse of an old side that loses no line which could start a declaration.
func (f *File) losesAHead() bool {
	s := f.Old
	return slices.ContainsFunc(s.Changed, func(line int) bool {
		text := s.BareLine(line)
		opens := s.Indent(line+1) > s.Indent(line) || s.BareLine(line+1) == "{" || strings.ContainsAny(text, "{>:")
		isHead := opens || s.Indent(line) == 0
		return text != "" && isHead && !f.Change.IsElsewhere(s.CodeLine(line))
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
	text := f.BareLine(line)
	// To hand a function to a route, as in app.get("/", name), is to call it.
	if strings.HasSuffix(strings.TrimSuffix(text, ";"), `", `+name+")") {
		return true
	}
	before, _, found := strings.Cut(text, name+"(")
	word := syntax.LastWord(strings.TrimRight(before, " *&>]"))
	return found && slices.Contains([]string{"", "return", "await", "new", "if"}, word)
}

// UserOf returns the path of a file that still uses a deleted definition, or "".
func (f *File) UserOf(definition *syntax.Node) string {
	name := DefinedName(definition)
	if Owner(definition) != "" && definition.Kind == syntax.Function {
		return f.userOfMethod(definition)
	}
	if usesOnly(f.New.File, name, "") && !f.isDeclaredBeside(name) {
		return f.Path
	}
	if syntax.HasWord(f.New.Bare, name) || f.Change.Tree() == nil {
		return ""
	}
	if user := f.otherUserOf(name); user != "" || f.Language.Imports {
		return user
	}
	// Go knows a function by its folder, and Rust by its file.
	return f.qualifiedUserOf(name, path.Base(path.Dir(f.Path))+".", f.module()+"::")
}

// userOfMethod counts only the calls that are certain: on self or on the class, of a method that is not inherited.
func (f *File) userOfMethod(method *syntax.Node) string {
	name := method.Name
	class := method.Parent
	if class.Kind != syntax.Class || len(f.Old.Supertypes(class)) > 0 || len(f.Old.Named(name)) != 1 {
		return ""
	}
	if usesOnly(f.New.File, name, "self.", "this.", "$this->") {
		return f.Path
	}
	if f.Language.ImplicitSelf && usesOnly(f.New.File, name, "") && !f.isDeclaredBeside(name) {
		return f.Path
	}
	if syntax.HasWord(f.New.Bare, name) || !syntax.HasWord(f.New.Bare, class.Name) {
		return ""
	}
	return f.qualifiedUserOf(name, class.Name+".", class.Name+"::")
}

// usesOnly reports whether a file has a name, and only ever calls it right after one of some receivers.
// With the receiver "", it passes over the members of other objects.
func usesOnly(f *syntax.File, name string, receivers ...string) (uses bool) {
	for at, word := range syntax.Words(f.Bare) {
		if word != name {
			continue
		}
		before := f.Bare[:at]
		if receivers[0] == "" && strings.HasSuffix(before, ".") {
			continue
		}
		uses = isCalledIn(f, f.LineAt(at), name)
		if receivers[0] != "" {
			isReceiver := func(receiver string) bool { return strings.HasSuffix(before, receiver) }
			uses = slices.ContainsFunc(receivers, isReceiver) && strings.HasPrefix(f.Bare[at+len(name):], "(")
		}
		if !uses {
			return false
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
