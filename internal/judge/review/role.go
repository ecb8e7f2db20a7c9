package review

import (
	"path"
	"slices"

	"onscope/internal/check/facts/code"
	"onscope/internal/work"
)

// role is what a file is to the reviewer. It decides what is shown first.
type role int

const (
	source role = iota
	// safeguard is a test, or a setting of a build, a linter, a test runner or CI.
	safeguard
	// document is prose, data, or code that lies where generated and vendored code does.
	document
	// machineMade is a lock file or a minified one, whose diff tells a reader nothing.
	machineMade
)

func roleOf(file work.File, paths work.Paths) role {
	switch {
	case isNamedLike("machine-made", file.Path):
		return machineMade
	case isNamedLike("prose", file.Path):
		return document
	case code.IsSafeguard(paths, file.Path):
		return safeguard
	case isNamedLike("data", file.Path):
		return document
	case slices.Contains([]code.Role{code.Data, code.Vendored, code.Generated}, code.RoleUnder(paths, file.Path)):
		return document
	}
	return source
}

// isNamedLike reports whether a file's name matches a glob of one of the lists in cues.txt.
func isNamedLike(list, file string) bool {
	return slices.ContainsFunc(cues()[list], func(glob string) bool {
		matches, _ := path.Match(glob, path.Base(file))
		return matches
	})
}
