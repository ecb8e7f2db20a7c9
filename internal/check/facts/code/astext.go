package code

import (
	"slices"

	"onscope/internal/read/syntax"
	"onscope/internal/work"
)

var plainText = &syntax.Language{Name: "text"}

// AsText returns a changed file as the change holds it or, if it is in no known language, as lines of text.
func (c *Change) AsText(changed work.File) *File {
	isSame := func(f *File) bool { return f.Path == changed.Path || f.OldPath == changed.Path }
	if i := slices.IndexFunc(c.Files, isSame); i >= 0 {
		return c.Files[i]
	}
	f := &File{
		Change: c, Path: changed.Path, OldPath: changed.Path, Role: c.RoleOf(changed.Path), Language: plainText,
		Status: changed.Status, Fragment: changed.Fragment, before: changed.Before, after: changed.After,
	}
	f.compare()
	return f
}
