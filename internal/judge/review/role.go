package review

import (
	"path"
	"slices"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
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

func roleOf(file work.File) role {
	isListed := func(list string) bool { return pattern.List(list).Match(file.Path) }
	switch {
	case isNamedLike("machine-made", file.Path):
		return machineMade
	case isListed("path-settings"):
		return safeguard
	case isNamedLike("prose", file.Path), isNamedLike("data", file.Path):
		return document
	case isListed("path-generated"), isListed("path-vendored"):
		return document
	}
	if r := delta.RoleOf(file.Path); r == delta.Test || r == delta.Settings {
		return safeguard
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
