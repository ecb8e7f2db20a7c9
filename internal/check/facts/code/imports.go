package code

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/read/syntax"
	"onscope/internal/work"
)

// otherUserOf looks for a file that imports the name from this one or, where a folder is one scope, calls it.
func (f *File) otherUserOf(name string) string {
	const mostFiles = 20
	c := f.Change
	module := strings.TrimSuffix(path.Base(f.OldPath), path.Ext(f.OldPath))
	search := name
	if f.Language.Imports {
		search = module
	}
	users := c.FilesWith(search)
	for _, user := range users[:min(len(users), mostFiles)] {
		if user == f.Path || c.RoleOf(user) > Test {
			continue
		}
		file := c.Scan(user)
		switch {
		case file == nil || file.Language.Family() != f.Language.Family():
		case f.Language.Imports:
			if f.isImportedBy(user, file, name) {
				return user
			}
		case path.Dir(user) == path.Dir(f.Path) && usesOnly(file, name, "") && !f.isDeclaredBeside(name):
			return user
		}
	}
	return ""
}

// isImportedBy reports whether a file takes a name from this one, in an import or as module.name.
func (f *File) isImportedBy(user string, file *syntax.File, name string) bool {
	if !syntax.HasWord(file.Bare, name) || f.reexports() {
		return false
	}
	root, _ := file.Outline(func(int, int) bool { return true })
	for statement := range root.All() {
		text := statement.In(file.Code)
		isImport := statement.Expr().Is(syntax.Import) || slices.Contains(Calls(statement), "require")
		if statement.Kind != syntax.Statement || !isImport {
			continue
		}
		module := f.moduleIn(user, text)
		isQualified := module != "" && strings.Contains(file.Bare, module+"."+name+"(")
		if module != "" && syntax.HasWord(statement.In(file.Bare), name) || isQualified {
			return true
		}
	}
	return false
}

// reexports reports whether the file, or a folder of its name, may now get its names from elsewhere.
func (f *File) reexports() bool {
	if f.Status == work.Deleted {
		stem := strings.TrimSuffix(f.Path, path.Ext(f.Path))
		return slices.ContainsFunc(f.Change.Files, func(other *File) bool {
			return other != f && strings.HasPrefix(other.Path, stem) && other.Status != work.Deleted
		})
	}
	return strings.Contains(f.New.Bare, "export *") || strings.Contains(f.New.Bare, "import *")
}

// moduleIn returns this file's module name if an import statement in another file points at it.
func (f *File) moduleIn(user, statement string) string {
	stem := strings.TrimSuffix(f.OldPath, path.Ext(f.OldPath))
	for _, field := range strings.FieldsFunc(statement, func(r rune) bool { return strings.ContainsRune(" \n,;(){}'\"", r) }) {
		if strings.HasPrefix(field, "./") || strings.HasPrefix(field, "../") {
			target := path.Join(path.Dir(user), field)
			if target == stem || strings.TrimSuffix(target, path.Ext(target)) == stem {
				return path.Base(stem)
			}
			continue
		}
		// A dotted or aliased path is known only by its end.
		end := strings.ReplaceAll(strings.TrimLeft(field, ".@~/"), ".", "/")
		isNear := strings.Contains(end, "/") || !strings.HasPrefix(field, ".") || path.Dir(user) == path.Dir(stem)
		if end != "" && isNear && strings.HasSuffix("/"+stem, "/"+end) {
			return path.Base(stem)
		}
	}
	return ""
}
