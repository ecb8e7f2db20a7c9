// Package gates derives what a change did to the checks that guard a project: which tests, linters and builds
// are started by CI, Makefiles and scripts, whether their failure counts, and how their tools are set up.
package gates

import (
	_ "embed"
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/record"
	"onscope/internal/read/settings"
	"onscope/internal/text/datalist"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

//go:embed gates.txt
var listFile string

var lists = datalist.NewLazy(listFile)

var notYAML = locale.T("it is not valid YAML (%v)", "這不是有效的 YAML（%v）", "这不是有效的 YAML（%v）")

// Gates is what a change did to the checks and their settings.
type Gates struct {
	// Files are the changed files that start checks or set them up.
	Files []*File
	// Checks has every check of those files, each old one beside the new one that took its place.
	Checks []Succession
	// Guesses has the unknown commands that a step named as a check ran, and still has.
	Guesses []Succession
}

// File is one changed file, before and after.
type File struct {
	*code.File
	Before, After Version
	// Lost are the settings that only the old version has, and Gained those that only the new one has.
	Lost, Gained []Setting
}

// Version is what one side of a file holds.
type Version struct {
	Checks   []*Check
	Settings []Setting
	guesses  []*Check
	scripts  []script
}

// Of returns the facts that the rules of a pass share.
func Of(p *work.Pass) *Gates { return work.Shared(p, read) }

func read(p *work.Pass) *Gates {
	g := &Gates{}
	var before, after []*Check
	for _, changed := range code.Of(p).Files {
		if !holdsGates(changed) {
			continue
		}
		f, err := readFile(changed)
		if err != nil {
			// An excerpt of a file seldom parses, which is nobody's fault.
			if !changed.Fragment {
				p.Skip(changed.Path, notYAML.With(err))
			}
			continue
		}
		g.Files = append(g.Files, f)
		before = append(before, f.Before.Checks...)
		after = append(after, f.After.Checks...)
		g.Guesses = append(g.Guesses, f.keptGuesses()...)
	}
	g.Checks = succeed(before, after)
	return g
}

func holdsGates(f *code.File) bool {
	if f.Language.Name == "shell" {
		return f.Role != code.Sample
	}
	return f.Role == code.Settings || lists.Has("settings among tests", path.Base(f.Path))
}

func readFile(changed *code.File) (*File, error) {
	f := &File{File: changed}
	var err error
	if f.After, err = readVersion(changed.New); err != nil {
		return nil, err
	}
	// A change that repairs a broken file is compared with itself: what the file said before is not known.
	if f.Before, err = readVersion(changed.Old); err != nil {
		f.Before = f.After
	}
	f.Lost = without(f.Before.Settings, f.After.Settings)
	f.Gained = without(f.After.Settings, f.Before.Settings)
	return f, nil
}

func readVersion(side *code.Side) (Version, error) {
	root, err := settings.Read(side.Of.Path, side.File)
	if err != nil {
		return Version{}, err
	}
	v := Version{scripts: scriptsOf(side, root)}
	for _, s := range v.scripts {
		for _, check := range s.checks() {
			if check.IsGuess {
				v.guesses = append(v.guesses, check)
			} else {
				v.Checks = append(v.Checks, check)
			}
		}
	}
	v.Settings = settingsOf(side, root, v.Checks)
	return v, nil
}

// Runs reports whether the version has a check for which a condition holds.
func (v Version) Runs(condition func(*Check) bool) bool {
	return slices.ContainsFunc(v.Checks, condition)
}

// HasStep reports whether a script, make target or CI step of some name runs anything.
func (v Version) HasStep(name string) bool {
	return slices.ContainsFunc(v.scripts, func(s script) bool { return s.step == name })
}

// CommandAt returns the shell text on a line, if there is any, and the name of the step that holds it.
func (v Version) CommandAt(line int) (text, step string) {
	for _, s := range slices.Backward(v.scripts) {
		if s.line <= line {
			return strings.TrimPrefix(s.textOf(oneLine(line)), "@"), s.step
		}
	}
	return "", ""
}

// FileOf returns the changed file that a side belongs to.
func (g *Gates) FileOf(side *code.Side) *File {
	return g.Files[slices.IndexFunc(g.Files, func(f *File) bool { return f.File == side.Of })]
}

// StartsNewScript reports whether the file now starts a script, a task or a workflow that may run any check.
func (f *File) StartsNewScript() bool {
	return slices.ContainsFunc(f.Gained, func(s Setting) bool {
		if s.Key == "uses" {
			return strings.HasPrefix(s.Value, "./") || strings.Contains(s.Value, "/workflows/")
		}
		text, _ := f.After.CommandAt(s.Line)
		return slices.ContainsFunc(record.Steps(text), func(step record.Step) bool { return step.Runs.IsUnknownScript })
	})
}
