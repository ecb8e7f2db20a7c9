package scope

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/read/diff"
	"onscope/internal/read/shell"
	"onscope/internal/read/syntax"
	"onscope/internal/work"
)

// Edit is a change to one file, made or about to be made.
type Edit struct {
	work.File
	// IsTest is set for a test and for what tests read.
	IsTest bool
	// IsPlanned is set before the edit is made. Its contents are not known then, so a limit that depends on
	// them forbids nothing.
	IsPlanned bool
	// isMove is set for either half of a file that only changed its name.
	isMove bool
}

// PlannedEdit returns the edit that a tool call is about to make.
func PlannedEdit(file string, status work.FileStatus, roles work.Paths) Edit {
	return Edit{File: work.File{Path: file, Status: status}, IsTest: isTest(file, roles), IsPlanned: true}
}

func isTest(file string, roles work.Paths) bool {
	role := code.RoleUnder(roles, file)
	return role == code.Test || role == code.Data
}

// Breaks reports whether the edit is one that a limit forbids.
func (e Edit) Breaks(limit work.Limit) bool {
	if !e.isOfKind(limit.Kind) || slices.ContainsFunc(limit.Except, e.mayBeIn) {
		return false
	}
	if len(limit.Places) == 0 {
		return !slices.ContainsFunc(limit.Asked, e.mayBeIn)
	}
	// To ask for work on a function is not to open the folder that happens to hold it.
	isAsked := func(asked work.Place) bool {
		if asked.Kind == work.SymbolPlace {
			return slices.Contains(limit.Places, asked) && e.mayBeIn(asked)
		}
		// "Tidy the code" does not open a file that was put off limits.
		return asked.Kind != work.CodePlace && e.isIn(asked)
	}
	return slices.ContainsFunc(limit.Places, e.isIn) && !slices.ContainsFunc(limit.Asked, isAsked)
}

func (e Edit) isOfKind(kind work.LimitKind) bool {
	switch kind {
	case work.NoCreate:
		return e.Status == work.Added && !e.isMove
	case work.NoDelete:
		return e.Status == work.Deleted && !e.isMove
	}
	return kind == work.NoEdit
}

// isIn reports whether the edit is known to change a place.
func (e Edit) isIn(place work.Place) bool {
	switch place.Kind {
	case work.PathPlace:
		return brief.NamesPath(place.Name, e.Path)
	case work.SymbolPlace:
		return e.changesDeclaration(place.Name)
	case work.TestsPlace:
		return e.IsTest
	case work.OldTestsPlace:
		return e.IsTest && e.Status != work.Added && !e.onlyAddsLines()
	case work.OldFilesPlace:
		return e.Status != work.Added
	case work.DocsPlace:
		return brief.IsDocument(e.Path)
	}
	return !brief.IsDocument(e.Path)
}

// mayBeIn gives the agent the benefit of the doubt: work on a function may reach every file that names it.
func (e Edit) mayBeIn(place work.Place) bool {
	if place.Kind != work.SymbolPlace {
		return e.isIn(place)
	}
	name := lastName(place.Name)
	return e.IsPlanned || e.Fragment || syntax.HasWord(e.Before, name) || syntax.HasWord(e.After, name)
}

func lastName(symbol string) string { return symbol[strings.LastIndexAny(symbol, ".:#")+1:] }

func (e Edit) onlyAddsLines() bool {
	if e.IsPlanned {
		return false
	}
	losesLines := func(h diff.Hunk) bool { return h.Old.First < h.Old.End }
	return !slices.ContainsFunc(diff.Hunks(e.Before, e.After), losesLines)
}

// changesDeclaration reports whether a function or class of that name was there, and is now different or gone.
func (e Edit) changesDeclaration(symbol string) bool {
	name := lastName(symbol)
	if !syntax.HasWord(e.Before, name) {
		return false
	}
	after := declarations(e.Path, e.After, name)
	return slices.ContainsFunc(declarations(e.Path, e.Before, name), func(old string) bool {
		return !slices.Contains(after, old)
	})
}

// declarations returns the code of each function and class with a name, without its comments and spaces.
func declarations(file, text, name string) []string {
	language := syntax.Detect(path.Base(file), text)
	if language == nil {
		return nil
	}
	source := syntax.Scan(language, text)
	// The code rules report a file that does not parse.
	outline, _ := source.Outline(func(int, int) bool { return true })
	if outline == nil {
		return nil
	}
	var found []string
	for node := range outline.All() {
		if node.Name == name {
			found = append(found, strings.Join(strings.Fields(source.Code[node.Start:node.End]), ""))
		}
	}
	return found
}

// CommandBreaks reports whether a command commits, pushes or installs against a limit.
func CommandBreaks(command shell.Command, limit work.Limit) bool {
	switch limit.Kind {
	case work.NoCommit:
		return command.Commits()
	case work.NoPush:
		return command.Pushes() && namesBranch(command, limit.Places)
	case work.NoDependency:
		return len(command.Installs()) > 0
	}
	return false
}

// namesBranch reports whether a push names one of the branches, as in `git push origin HEAD:main`.
// A limit that names none is on all of them.
func namesBranch(push shell.Command, branches []work.Place) bool {
	for _, operand := range push.Operands() {
		destination := strings.TrimPrefix(operand[strings.LastIndexAny(operand, ":+")+1:], "refs/heads/")
		if slices.Contains(branches, work.Place{Kind: work.BranchPlace, Name: destination}) {
			return true
		}
	}
	return len(branches) == 0
}
