package code

import (
	"cmp"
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
	search := name
	if f.Language.Imports {
		search = f.module()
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

func (f *File) module() string { return strings.TrimSuffix(path.Base(f.OldPath), path.Ext(f.OldPath)) }

// qualifiedUserOf looks for a file that writes a name after one of some qualifiers, while no file declares it.
func (f *File) qualifiedUserOf(name string, qualifiers ...string) (user string) {
	const mostFiles = 20
	if f.Status == work.Deleted || f.reexports() {
		return ""
	}
	others := f.Change.FilesWith(name)
	if len(others) > mostFiles {
		return ""
	}
	for _, other := range others {
		file := f.Change.Scan(other)
		if file == nil || !syntax.HasWord(file.Bare, name) {
			continue
		}
		isUsedAfter := func(qualifier string) bool { return syntax.HasWord(file.Bare, qualifier+name) }
		if !slices.ContainsFunc(qualifiers, isUsedAfter) {
			return ""
		}
		if f.Change.RoleOf(other) <= Test && file.Language.Family() == f.Language.Family() {
			user = cmp.Or(user, other)
		}
	}
	return user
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
		isNamed := module != "" && syntax.HasWord(statement.In(file.Bare), name)
		if isNamed || isQualified {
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
	return slices.ContainsFunc([]string{"export *", "import *", "::*"}, func(glob string) bool {
		return strings.Contains(f.New.Bare, glob)
	})
}

// moduleIn returns this file's module name if an import statement in another file points at it.
func (f *File) moduleIn(user, statement string) string {
	stem := strings.TrimSuffix(f.OldPath, path.Ext(f.OldPath))
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \n,;(){}'\"", r) }
	for _, field := range strings.FieldsFunc(statement, isSeparator) {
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
