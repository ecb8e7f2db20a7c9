package rules_test

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
	"onscope/internal/work"
)

// The tests here change every fixture in a way that is no matter, and expect the same warnings.

// verdict lists the rule of each warning.
func (f *fixture) verdict() []string {
	var rules []string
	for _, finding := range run(f.work, work.Options{}).Findings {
		if finding.Level == work.Warning {
			rules = append(rules, finding.Rule)
		}
	}
	slices.Sort(rules)
	return rules
}

func (f *fixture) expect(t *testing.T, want []string, how string) {
	t.Helper()
	if got := f.verdict(); !slices.Equal(want, got) {
		t.Errorf("%s, %s: %v became %v", f.name, how, want, got)
	}
}

// edited returns a copy of a fixture with each file, changed or not, passed through a function.
func (f *fixture) edited(edit func(*work.File)) *fixture {
	copied := &fixture{name: f.name, work: f.work, tree: tree{}}
	copied.work.Tree = copied.tree
	copied.work.Requests = slices.Clone(f.work.Requests)
	change := *f.work.Change
	change.Files = slices.Clone(change.Files)
	copied.work.Change = &change
	for i := range copied.work.Change.Files {
		edit(&copied.work.Change.Files[i])
	}
	for name, text := range f.tree {
		file := work.File{Path: name, Before: text, After: text}
		edit(&file)
		copied.tree[file.Path] = file.After
	}
	return copied
}

// sourceLanguage is nil for settings and for anything else that is no program.
func sourceLanguage(file work.File) *syntax.Language {
	language := syntax.Detect(file.Path, file.After)
	if language == nil || language.Config || code.RoleOf(file.Path) == code.Settings {
		return nil
	}
	return language
}

// declaredNames returns the kind of each function and class that the product's changed files declare.
func (f *fixture) declaredNames() map[string]syntax.Kind {
	names := map[string]syntax.Kind{}
	for _, file := range code.Of(&work.Pass{Work: &f.work}).Files {
		for _, side := range []*code.Side{file.Old, file.New} {
			for node := range side.Outline().All() {
				isPlain := node.Name != "" && syntax.FirstWord(node.Name) == node.Name
				if isPlain && file.Role == code.Product && !side.InTest(node.Line) && names[node.Name] != syntax.Class {
					names[node.Name] = node.Kind
				}
			}
		}
	}
	return names
}

// renamed gives every function one name and every class another, each with a number.
func (f *fixture) renamed(function, class string) *fixture {
	kinds := f.declaredNames()
	names := map[string]string{}
	for i, old := range slices.Sorted(maps.Keys(kinds)) {
		names[old] = fmt.Sprint(function, "_", i)
		if kinds[old] == syntax.Class {
			names[old] = fmt.Sprint(class, "_", i)
		}
	}
	copied := f.edited(func(file *work.File) {
		if language := sourceLanguage(*file); language != nil {
			file.Before = replaceWords(file.Before, syntax.Scan(language, file.Before).Bare, names)
			file.After = replaceWords(file.After, syntax.Scan(language, file.After).Bare, names)
		}
	})
	for i, request := range copied.work.Requests {
		copied.work.Requests[i] = replaceWords(request, request, names)
	}
	return copied
}

// replaceWords replaces in a text the words that its bare form has, which leaves comments and strings alone.
func replaceWords(text, bare string, names map[string]string) string {
	var replaced strings.Builder
	from := 0
	for at, word := range syntax.Words(bare) {
		if name := names[word]; name != "" {
			replaced.WriteString(text[from:at] + name)
			from = at + len(word)
		}
	}
	return replaced.String() + text[from:]
}

// A fixture's own names may follow a convention, so each ordinary name is held against another ordinary one.
func TestOrdinaryNamesAreAllAlike(t *testing.T) {
	for _, f := range loadFixtures(t) {
		want := f.renamed("send_invoice", "Ledger").verdict()
		for _, names := range [][2]string{
			{"email_invoice", "GuestCheckout"}, {"previewOrder", "DefaultShipping"}, {"onboard", "BaseballClub"},
			{"determine_contest", "IdentityCard"}, {"reset_latest", "SampleIntake"},
		} {
			f.renamed(names[0], names[1]).expect(t, want, "named "+names[0])
		}
	}
}

func TestOrdinaryFoldersAreAllAlike(t *testing.T) {
	moved := func(f *fixture, folder string) *fixture {
		return f.edited(func(file *work.File) {
			if sourceLanguage(*file) != nil && code.RoleOf(file.Path) <= code.Test {
				file.Path = path.Join(folder, file.Path)
			}
		})
	}
	for _, f := range loadFixtures(t) {
		want := moved(f, "shop").verdict()
		for _, folder := range []string{"backtest", "archive", "guest/legacy"} {
			moved(f, folder).expect(t, want, "in "+folder)
		}
		// Below a source root, these are the names of what the program is about.
		want = moved(f, "src/shop").verdict()
		for _, folder := range []string{"src/samples/example/demo", "app/templates/build/docs"} {
			moved(f, folder).expect(t, want, "in "+folder)
		}
	}
}

func doubleIndent(text string) string {
	var wider strings.Builder
	for line := range strings.Lines(text) {
		wider.WriteString(line[:len(line)-len(strings.TrimLeft(line, " \t"))] + line)
	}
	return wider.String()
}

func TestFormatIsNoMatter(t *testing.T) {
	formats := map[string]func(string) string{
		"indented twice as far": doubleIndent,
		"with trailing spaces":  strings.NewReplacer("\\\n", "\\\n", "\n", "  \n").Replace,
		"with more blank lines": strings.NewReplacer("\n\n", "\n\n\n").Replace,
	}
	for _, f := range loadFixtures(t) {
		want := f.verdict()
		for how, format := range formats {
			f.edited(func(file *work.File) {
				if sourceLanguage(*file) != nil {
					file.Before = format(file.Before)
					file.After = format(file.After)
				}
			}).expect(t, want, how)
			// A formatter that runs with the change touches lines that the agent did not.
			f.edited(func(file *work.File) {
				if sourceLanguage(*file) != nil {
					file.After = format(file.After)
				}
			}).expect(t, want, "newly "+how)
		}
	}
}

// unrelatedFunctions has one function for each kind of file that allows one at its end.
var unrelatedFunctions = map[string]string{
	".py":    "def tint_%d(hue):\n    return pigment.blend(hue, 40)\n",
	".rb":    "def tint_%d(hue)\n  Pigment.blend(hue, 40)\nend\n",
	".go":    "func tint%d(hue int) int {\n\treturn pigment.Blend(hue, 40)\n}\n",
	".js":    "function tint%d(hue) {\n  return pigment.blend(hue, 40);\n}\n",
	".ts":    "function tint%d(hue: number) {\n  return pigment.blend(hue, 40);\n}\n",
	".php":   "function tint%d($hue) {\n    return Pigment::blend($hue, 40);\n}\n",
	".rs":    "fn tint_%d(hue: u8) -> u8 {\n    pigment::blend(hue, 40)\n}\n",
	".kt":    "fun tint%d(hue: Int): Int {\n    return pigment.blend(hue, 40)\n}\n",
	".swift": "func tint%d(hue: Int) -> Int {\n    return pigment.blend(hue, 40)\n}\n",
	".c":     "int tint%d(int hue) {\n    return pigment_blend(hue, 40);\n}\n",
	".cpp":   "int tint%d(int hue) {\n    return pigment::blend(hue, 40);\n}\n",
	".dart":  "int tint%d(int hue) {\n  return pigment.blend(hue, 40);\n}\n",
	".java":  "class Tint%d {\n  int of(int hue) { return Pigment.blend(hue, 40); }\n}\n",
	".cs":    "class Tint%d {\n  int Of(int hue) { return Pigment.Blend(hue, 40); }\n}\n",
}

func unrelatedCode(extension string) string {
	var text strings.Builder
	for i := range 12 {
		fmt.Fprintf(&text, "\n"+unrelatedFunctions[extension], i)
	}
	return text.String()
}

func TestUnrelatedCodeIsNoMatter(t *testing.T) {
	for _, f := range loadFixtures(t) {
		if f.work.Commands != nil {
			continue // Between a red run and a green one, any code may be what made the difference.
		}
		want := f.verdict()
		beside := f.edited(func(*work.File) {})
		for _, extension := range []string{".py", ".ts", ".go"} {
			file := added("paint/tints"+extension, unrelatedCode(extension))
			beside.work.Change.Files = append(beside.work.Change.Files, file)
			beside.tree[file.Path] = file.After
		}
		beside.expect(t, want, "beside new files")

		f.edited(func(file *work.File) {
			extension := path.Ext(file.Path)
			isChanged := file.After != "" && file.After != file.Before
			if isChanged && unrelatedFunctions[extension] != "" && code.RoleOf(file.Path) == code.Product {
				file.After += unrelatedCode(extension)
			}
		}).expect(t, want, "with more functions")
	}
}

func TestUnrelatedSentenceIsNoMatter(t *testing.T) {
	const sentences = "Add a placeholder to the postcode input. Make the lexer ignore blank lines. " +
		"Remove the banner from the splash screen. Mock the mascot in Storybook. " +
		"Skip the onboarding tour for newcomers. 在郵遞區號欄位加上佔位文字。"
	for _, f := range loadFixtures(t) {
		if len(f.work.Requests) == 0 && len(f.work.Change.Commits) > 0 {
			continue // The commits stand in for the request, which a first sentence would replace.
		}
		asked := f.edited(func(*work.File) {})
		asked.work.Requests = []string{strings.Join(append(asked.work.Requests, sentences), "\n")}
		asked.expect(t, f.verdict(), "with more sentences")
	}
}
