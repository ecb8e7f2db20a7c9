package record

import (
	"path"
	"slices"
	"strings"
)

// Extent says how much of the project a check covered.
type Extent string

// The extents. Whole is all that the command covers by default, which need not be every suite of the project.
const (
	Whole   Extent = "whole"
	Part    Extent = "part"
	Nothing Extent = "nothing"
)

// IsNarrowed reports whether the arguments pick out some tests by name, file or folder.
func (p Program) IsNarrowed() bool {
	for i, arg := range p.Arguments {
		// `go test -run .` picks every test.
		picksAll := i+1 < len(p.Arguments) && p.Arguments[i+1] == "."
		if listed("filter", flagName(arg)) && !picksAll {
			return true
		}
	}
	return slices.ContainsFunc(operands(p.Arguments), func(i int) bool { return p.picksTests(p.Arguments[i]) })
}

func (p Program) picksTests(operand string) bool {
	file, _, _ := strings.Cut(operand, ":")
	switch {
	case p.Name == "cargo test":
		return true
	case strings.Contains(file, "*"):
		return false
	case IsCode(file):
		return true
	}
	return p.Name != "go test" && listed("name.test", path.Base(path.Dir(path.Clean(file))))
}

// goPackages returns the folders that a run of `go test` names. It is empty for a run of all of them.
func (p Program) goPackages() []string {
	if p.Name != "go test" || slices.Contains(p.Arguments, "./...") {
		return nil
	}
	var folders []string
	for _, arg := range p.Arguments {
		if folder, isRelative := strings.CutPrefix(arg, "./"); isRelative {
			folders = append(folders, strings.TrimSuffix(strings.TrimSuffix(folder, "..."), "/"))
		}
	}
	return folders
}

// LeavesOut reports whether a run of Go packages names none that holds the file.
func (p Program) LeavesOut(file string) bool {
	folders := p.goPackages()
	holdsFile := func(folder string) bool { return strings.Contains(file, folder) }
	return len(folders) > 0 && !slices.ContainsFunc(folders, holdsFile)
}

// Extent says whether the arguments limit the check to a part of the project.
func (p Program) Extent() Extent {
	if p.IsNarrowed() || len(p.goPackages()) > 0 {
		return Part
	}
	return Whole
}

// IsCode reports whether an edit to the file can change the result of a check.
func IsCode(file string) bool { return listed("code", strings.ToLower(path.Ext(file))) }
