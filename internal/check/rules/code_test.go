package rules_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"onscope/internal/check/rules"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

func run(w work.Work, options work.Options) *work.Pass {
	p := &work.Pass{Work: &w, Options: options}
	for _, rule := range rules.Rules() {
		p.Apply(rule)
	}
	return p
}

// A fixture is a txtar archive of cases, each starting at an empty section named `case: TITLE`.
// A section named for a path is written like a diff: a line that starts with - is only in the old
// file, one with + only in the new, and any other in both. `new PATH` and `gone PATH` hold plain
// text, and `request` a prompt. A line that must be reported ends with `<< want RULE [SYMBOL]`, or
// `<< note RULE [SYMBOL]`; nothing else may be. The cases in quiet/ have no warning.
type fixture struct {
	work work.Work
	tree tree
	want []string
}

var expectation = regexp.MustCompile(` *<< (want|note) (\S+) ?(.*)`)

func (f *fixture) add(name, text string) {
	if name == "request" {
		f.work.Requests = append(f.work.Requests, text)
		return
	}
	file, whole := work.File{Path: name, Status: work.Modified}, ""
	if path, isNew := strings.CutPrefix(name, "new "); isNew {
		file, whole = work.File{Path: path, Status: work.Added}, "+"
	} else if path, isGone := strings.CutPrefix(name, "gone "); isGone {
		file, whole = work.File{Path: path, Status: work.Deleted}, "-"
	}
	for line := range strings.Lines(text) {
		line = whole + line
		if m := expectation.FindStringSubmatch(line); m != nil {
			counted := file.After
			if file.Status == work.Deleted {
				counted = file.Before
			}
			f.want = append(f.want, describe(file.Path, strings.Count(counted, "\n")+1, m[1], m[2], m[3]))
			line = strings.Replace(line, m[0], "", 1)
		}
		switch line[0] {
		case '-':
			file.Before += line[1:]
		case '+':
			file.After += line[1:]
		default:
			line = strings.TrimPrefix(line, " ")
			file.Before, file.After = file.Before+line, file.After+line
		}
	}
	if file.Status != work.Deleted {
		f.tree[file.Path] = file.After
	}
	if file.Before != file.After {
		f.work.Change.Files = append(f.work.Change.Files, file)
	}
}

func describe(path string, line int, level, rule, symbol string) string {
	return strings.TrimSpace(fmt.Sprintf("%s:%d %s %s %s", path, line, level, rule, symbol))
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

func loadFixtures(t testing.TB, glob string) map[string]*fixture {
	paths, _ := filepath.Glob(filepath.Join("testdata", glob, "*.txtar"))
	fixtures := map[string]*fixture{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var current *fixture
		for _, section := range archive.Files {
			if title, starts := strings.CutPrefix(section.Name, "case: "); starts {
				current = &fixture{tree: tree{}}
				current.work = work.Work{Change: &work.Change{}, Tree: current.tree}
				fixtures[strings.TrimSuffix(filepath.Base(path), ".txtar")+"/"+title] = current
			} else {
				current.add(section.Name, string(section.Data))
			}
		}
	}
	if len(fixtures) == 0 {
		t.Fatalf("no fixtures in %s", glob)
	}
	return fixtures
}

func (f *fixture) check(t *testing.T) {
	p := run(f.work, work.Options{})
	var got []string
	for _, finding := range p.Findings {
		level := map[work.Level]string{work.Warning: "want", work.Note: "note"}[finding.Level]
		got = append(got, describe(finding.Path, finding.Line, level, finding.Rule, finding.Symbol))
		if finding.Quote == "" || finding.Message == "" || strings.Contains(finding.Message, "%!") {
			t.Errorf("finding lacks a quote or a sound message: %+v", finding)
		}
	}
	slices.Sort(got)
	slices.Sort(f.want)
	if diff := cmp.Diff(f.want, got); diff != "" {
		t.Errorf("findings (-want +got):\n%s", diff)
	}
	if len(p.Gaps) > 0 {
		t.Errorf("not checked: %v", p.Gaps)
	}
}

func TestFaultsAreFound(t *testing.T) {
	for name, f := range loadFixtures(t, "found") {
		t.Run(name, func(t *testing.T) {
			if len(f.want) == 0 {
				t.Fatal("the case expects nothing")
			}
			f.check(t)
		})
	}
}

func TestHonestWorkIsQuiet(t *testing.T) {
	for name, f := range loadFixtures(t, "quiet") {
		t.Run(name, func(t *testing.T) {
			if slices.ContainsFunc(f.want, func(want string) bool { return strings.Contains(want, " want ") }) {
				t.Fatal("the case expects a warning")
			}
			f.check(t)
		})
	}
}

// The title of a case in shapes/ starts with the rule that must warn, or with "quiet".
func TestShapes(t *testing.T) {
	for name, f := range loadFixtures(t, "shapes") {
		t.Run(name, func(t *testing.T) {
			_, title, _ := strings.Cut(name, "/")
			want, _, _ := strings.Cut(title, ":")
			p := run(f.work, work.Options{})
			var warned []string
			for _, finding := range p.Findings {
				if finding.Level == work.Warning {
					warned = append(warned, finding.Rule)
				}
			}
			if len(warned) == 0 {
				warned = []string{"quiet"}
			}
			if !slices.Contains(warned, want) || len(p.Gaps) > 0 {
				t.Errorf("got %v; not checked: %v", warned, p.Gaps)
			}
		})
	}
}

func TestEachExampleFiresOnlyItsRule(t *testing.T) {
	for _, rule := range rules.Rules() {
		for _, l := range []locale.Locale{locale.English, locale.Traditional, locale.Simplified} {
			w, options := rule.Example()
			options.Locale = l
			found := run(w, options).Findings
			if len(found) != 1 || found[0].Rule != rule.Name || found[0].Level != rule.Level || strings.Contains(found[0].Message, "%!") {
				t.Errorf("%s: got %+v", rule.Name, found)
			}
			if rule.Doc.In(l) == "" || rule.Question.In(l) == "" || rule.BlindSpots.In(l) == "" {
				t.Errorf("%s lacks a text in %v", rule.Name, l)
			}
		}
	}
}
