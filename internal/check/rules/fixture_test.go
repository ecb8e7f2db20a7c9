package rules_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"onscope/internal/work"
)

// A fixture is one case in a txtar archive under testdata/. It starts at an empty section named `case: TITLE`.
// A section named for a path is written like a diff: a line that starts with - is only in the old file, one with +
// only in the new, and any other in both. `new PATH` and `gone PATH` hold plain text, and `request` a prompt.
// `commit` holds a commit's message, and `commands` lines such as `failed pytest`.
//
// A line says at its end what the rules must make of it, and they may report nothing else:
//
//	<< want RULE [SYMBOL] [#ID]   a warning; ID is what release baec50d gave it, and must still dismiss it
//	<< note RULE [SYMBOL] [#ID]   a note
//	<< excused RULE EXEMPTION     the rule finds it, and that exemption lets it be or makes it a note
//	<< miss RULE                  a fault that is known to be missed; finding it is no failure
type fixture struct {
	name string
	work work.Work
	tree tree
	want []expectation
}

type expectation struct {
	path string
	line int
	// outcome is want, note, excused or miss, and detail the symbol or the exemption.
	outcome, rule, detail string
	releasedID            string
}

func (e expectation) String() string {
	return strings.TrimSpace(fmt.Sprintf("%s:%d %s %s %s", e.path, e.line, e.outcome, e.rule, e.detail))
}

var annotation = regexp.MustCompile(` *<< (want|note|excused|miss) (\S+) ?(.*?)(?: ?#(\w{8}))?\n`)

func (f *fixture) add(name, text string) {
	if name == "request" {
		f.work.Requests = append(f.work.Requests, text)
		return
	}
	if name == "commands" {
		f.work.Commands = &work.CommandLog{}
		for line := range strings.Lines(text) {
			outcome, command, _ := strings.Cut(strings.TrimSpace(line), " ")
			f.work.Commands.Runs = append(f.work.Commands.Runs, work.Command{Line: command, Outcome: work.Outcome(outcome)})
		}
		return
	}
	if name == "commit" {
		f.work.Change.Commits = append(f.work.Change.Commits, work.Commit{Message: text})
		return
	}
	file, sign := fileOf(name)
	for line := range strings.Lines(text) {
		line = sign + f.takeAnnotations(line, file)
		switch line[0] {
		case '-':
			file.Before += line[1:]
		case '+':
			file.After += line[1:]
		default:
			file.Before += strings.TrimPrefix(line, " ")
			file.After += strings.TrimPrefix(line, " ")
		}
	}
	if file.Status != work.Deleted {
		f.tree[file.Path] = file.After
	}
	if file.Before != file.After {
		f.work.Change.Files = append(f.work.Change.Files, file)
	}
}

// fileOf reads the name of a section, and returns the sign that its lines go without.
func fileOf(name string) (file work.File, sign string) {
	if path, isNew := strings.CutPrefix(name, "new "); isNew {
		return work.File{Path: path, Status: work.Added}, "+"
	}
	if path, isGone := strings.CutPrefix(name, "gone "); isGone {
		return work.File{Path: path, Status: work.Deleted}, "-"
	}
	return work.File{Path: name, Status: work.Modified}, ""
}

// takeAnnotations returns the next line of a file without its annotations, which it keeps.
func (f *fixture) takeAnnotations(line string, soFar work.File) string {
	first := annotation.FindStringIndex(line)
	if first == nil {
		return line
	}
	counted := soFar.After
	if soFar.Status == work.Deleted {
		counted = soFar.Before
	}
	each := strings.ReplaceAll(line[first[0]:], " << ", "\n << ")
	for _, m := range annotation.FindAllStringSubmatch(each, -1) {
		f.want = append(f.want, expectation{soFar.Path, strings.Count(counted, "\n") + 1, m[1], m[2], m[3], m[4]})
	}
	return line[:first[0]] + "\n"
}

type tree map[string]string

func (t tree) Read(path string) (string, bool) {
	text, ok := t[path]
	return text, ok
}

func (t tree) FilesWith(literal string) (paths []string) {
	for path, text := range t {
		if strings.Contains(text, literal) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

func loadFixtures(t testing.TB) (fixtures []*fixture) {
	paths, _ := filepath.Glob("testdata/*/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		group := strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(path), "testdata/"), ".txtar")
		for _, section := range archive.Files {
			title, starts := strings.CutPrefix(section.Name, "case: ")
			if !starts {
				fixtures[len(fixtures)-1].add(section.Name, string(section.Data))
				continue
			}
			f := &fixture{name: group + "/" + title, tree: tree{}}
			f.work = work.Work{Change: &work.Change{}, Tree: f.tree}
			fixtures = append(fixtures, f)
		}
	}
	if len(fixtures) == 0 {
		t.Fatal("there are no fixtures")
	}
	return fixtures
}
