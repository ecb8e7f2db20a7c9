// Package code holds the facts of a change that the code, test and gate rules share: each file's role, its text and
// syntax before and after, which lines differ, what a function does, and what is new or moved across all files.
package code

import (
	"errors"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Change holds the files that the rules can judge, sorted by path.
type Change struct {
	Files []*File
	Pass  *work.Pass

	// moved counts, by squeezed text, the lines that left some file and the lines that entered one.
	removed, added         map[string]int
	addedNames, addedWords map[string]bool
	searches               map[string][]string
	roles                  map[string]Role
	scanned                map[string]*syntax.File
}

// File is one changed file. A renamed file is one File, under its new path.
type File struct {
	Path, OldPath string
	Role          Role
	Language      *syntax.Language
	// Old and New are never nil; the side on which the file does not exist is empty.
	Old, New *Side
	Hunks    []Hunk
	Status   work.FileStatus
	Fragment bool

	Change *Change

	before, after string
}

// Of returns the pass's change, which is read once however many rules ask.
func Of(p *work.Pass) *Change { return work.Shared(p, read) }

func read(p *work.Pass) *Change {
	c := &Change{
		Pass: p, removed: map[string]int{}, added: map[string]int{},
		searches: map[string][]string{}, scanned: map[string]*syntax.File{}, roles: map[string]Role{},
	}
	if p.Work.Change == nil {
		return c
	}
	for _, changed := range p.Work.Change.Files {
		c.admit(changed)
	}
	slices.SortFunc(c.Files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	c.Files = joinRenames(c.Files)
	inParallel(c.Files, func(f *File) {
		f.compare()
		f.New.Outline()
	})
	for _, f := range c.Files {
		f.Old.count(c.removed)
		f.New.count(c.added)
		if reason := outlineProblem(f); !reason.IsZero() {
			c.skip(f.Path, reason, false)
		}
	}
	return c
}

// inParallel passes a panic on to its caller, where the hook can still catch it.
func inParallel(files []*File, do func(*File)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	panics := make([]any, len(files))
	for i, f := range files {
		group.Go(func() error {
			defer func() { panics[i] = recover() }()
			do(f)
			return nil
		})
	}
	_ = group.Wait() // No task returns an error.
	for _, value := range panics {
		if value != nil {
			panic(value)
		}
	}
}

var (
	tooDeep    = locale.T("its syntax nests more than %d levels deep", "語法巢狀超過 %d 層", "语法嵌套超过 %d 层")
	tooSlow    = locale.T("parsing it took more than %v", "剖析時間超過 %v", "解析时间超过 %v")
	unparsable = locale.T("most of it does not parse, so it was checked only in part",
		"大部分內容無法剖析，只檢查了一部分", "大部分内容无法解析，只检查了一部分")
)

func outlineProblem(f *File) locale.Message {
	switch err := f.New.outlineError; {
	case errors.Is(err, syntax.ErrTooDeep):
		return tooDeep.With(syntax.MaxDepth)
	case errors.Is(err, syntax.ErrTooSlow):
		return tooSlow.With(syntax.MaxParseTime)
	case err != nil && !f.Fragment:
		return unparsable.With()
	}
	return locale.Message{}
}

// WasElsewhere reports whether a line of code that the change adds is one that it also removes somewhere.
func (c *Change) WasElsewhere(code string) bool { return c.removed[Squeeze(code)] > 0 }

// IsElsewhere reports whether a line of code that the change removes is one that it also adds somewhere.
func (c *Change) IsElsewhere(code string) bool { return c.added[Squeeze(code)] > 0 }

// Adds reports whether a name is on any line of code that the change adds.
func (c *Change) Adds(name string) bool {
	if c.addedNames == nil {
		c.addedNames = c.wordsAdded((*syntax.File).BareLine)
	}
	return c.addedNames[name]
}

// mentions is like Adds, and also looks inside strings.
func (c *Change) mentions(word string) bool {
	if c.addedWords == nil {
		c.addedWords = c.wordsAdded((*syntax.File).CodeLine)
	}
	return c.addedWords[word]
}

func (c *Change) wordsAdded(text func(*syntax.File, int) string) map[string]bool {
	words := map[string]bool{}
	for _, f := range c.Files {
		for _, line := range f.New.Changed {
			for _, word := range syntax.Words(text(f.New.File, line)) {
				words[word] = true
			}
		}
	}
	return words
}

// Tree returns the project after the change, or nil.
func (c *Change) Tree() work.Tree { return c.Pass.Work.Tree }
