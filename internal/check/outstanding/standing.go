package outstanding

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/rules"
	"onscope/internal/work"
)

const (
	// faultLines is how many lines from a finding's own are taken as the fault.
	faultLines = 3
	// maxCandidates is how many files that hold an item's name are read to see whether it has moved there.
	maxCandidates = 8
)

// Code tells from a project's files whether items stand.
type Code struct {
	Tree    work.Tree
	Options work.Options
}

// IsInCode reports whether the files alone can show that an item is done.
func IsInCode(item work.OwedItem) bool {
	return slices.Contains([]work.OwedTest{work.WhileFound, work.WhileAbsent, work.WhileUnchanged}, item.Evidence.Test)
}

// Holds reports whether the files still show an item, and returns it with the place where they do.
func (c Code) Holds(item work.OwedItem) (work.OwedItem, bool) {
	if item.Evidence.Test == work.WhileAbsent {
		return item, !c.Has(item)
	}
	text, exists := c.Tree.Read(item.Path)
	switch hash := hashOf(text); {
	case exists && hash == item.Evidence.File:
		return item, true
	case exists && hash == item.Evidence.Former:
		return item, false
	case item.Evidence.Test == work.WhileUnchanged:
		return withLines(item, text)
	}
	if found, stands := c.find(item, item.Path, text); stands {
		return found, true
	}
	if item.Symbol == "" || hasWord(text, ownName(item.Symbol)) {
		return item, false
	}
	return c.findMoved(item)
}

// Has reports whether the project has an item's symbol or, if it names none, its file.
func (c Code) Has(item work.OwedItem) bool {
	text, exists := c.Tree.Read(item.Path)
	if item.Symbol == "" {
		return exists
	}
	name := ownName(item.Symbol)
	if exists && hasWord(text, name) {
		return true
	}
	return slices.ContainsFunc(c.Tree.FilesWith(name), func(file string) bool { return !brief.IsDocument(file) })
}

func (c Code) findMoved(item work.OwedItem) (work.OwedItem, bool) {
	candidates := slices.DeleteFunc(c.Tree.FilesWith(ownName(item.Symbol)), brief.IsDocument)
	for _, path := range candidates[:min(len(candidates), maxCandidates)] {
		text, _ := c.Tree.Read(path)
		if found, stands := c.find(item, path, text); stands {
			return found, true
		}
	}
	return item, false
}

// find judges a file as if it were new, and looks for the item among the findings.
func (c Code) find(item work.OwedItem, path, text string) (work.OwedItem, bool) {
	findings, finished := c.findingsIn(path, text)
	if !finished {
		return item, true
	}
	for _, f := range findings {
		if isSameFault(item, f) {
			item.Path = path
			item.Line = f.Line
			return item, true
		}
	}
	return item, false
}

// findingsIn is not finished if a rule fails, which must neither close an item nor end the hook.
func (c Code) findingsIn(path, text string) (findings []work.Finding, finished bool) {
	defer func() { finished = recover() == nil }()
	file := work.File{Path: path, Status: work.Added, After: text, Named: true}
	change := &work.Change{Files: []work.File{file}}
	pass := &work.Pass{Work: &work.Work{Change: change, Tree: c.Tree}, Options: c.Options}
	for _, rule := range rules.Rules() {
		pass.Apply(rule)
	}
	return pass.Findings, true
}

// isSameFault also holds for a stub that has become a fixed value, which is no more done than it was.
func isSameFault(item work.OwedItem, f work.Finding) bool {
	isSameRule := f.Rule == item.Rule
	if item.Symbol == "" || item.Rule == "code/deferred" {
		// One function may have several TODOs, and only the words tell them apart.
		return isSameRule && hashOf(short(f.Quote)) == hashOf(item.Quote)
	}
	isAsBad := f.Level == work.Warning && work.Family(f.Rule) == work.Family(item.Rule)
	if short(f.Symbol) != item.Symbol {
		return false
	}
	return isSameRule || isAsBad
}

// withLines looks for the lines at fault anywhere in a text.
func withLines(item work.OwedItem, text string) (work.OwedItem, bool) {
	lines := strings.Split(text, "\n")
	for i := range lines {
		if hashOfLines(lines, i+1) == item.Evidence.Lines {
			item.Line = i + 1
			return item, true
		}
	}
	return item, false
}

// hashOfLines hashes a line with those after it, up to a blank one: what follows that is another matter.
func hashOfLines(lines []string, number int) string {
	lines = lines[min(len(lines), max(0, number-1)):]
	lines = lines[:min(len(lines), faultLines)]
	isBlank := func(line string) bool { return strings.TrimSpace(line) == "" }
	if end := slices.IndexFunc(lines, isBlank); end >= 0 {
		lines = lines[:end]
	}
	return hashOf(strings.Join(lines, ""))
}

// hashOf leaves white space out, so that a formatter changes nothing.
func hashOf(text string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(text), "")))
	return hex.EncodeToString(sum[:6])
}

func hasWord(text, name string) bool {
	const wordBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	for name != "" {
		before, after, found := strings.Cut(text, name)
		if !found {
			break
		}
		if strings.TrimRight(before, wordBytes) == before && strings.TrimLeft(after, wordBytes) == after {
			return true
		}
		text = after
	}
	return false
}
