package pattern

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestListsAreUsedAndCompile(t *testing.T) {
	var source strings.Builder
	parent := os.DirFS("../..")
	for _, glob := range []string{"*/*/*.go", "facts/pattern/lists/*.txt"} {
		paths, _ := fs.Glob(parent, glob)
		for _, path := range paths {
			data, _ := fs.ReadFile(parent, path)
			source.Write(data)
		}
	}
	for _, use := range regexp.MustCompile(`pattern\.List\("([a-z-]+)"\)`).FindAllStringSubmatch(source.String(), -1) {
		if sections()[List(use[1])] == nil {
			t.Errorf("no list is named %s", use[1])
		}
	}
	capital := regexp.MustCompile(`(^|[^\\])[A-Z]`)
	for name, s := range sections() {
		if !strings.Contains(source.String(), `"`+string(name)+`"`) && !strings.Contains(source.String(), "{{"+string(name)+"}}") {
			t.Errorf("nothing reads %s", name)
		}
		for _, entry := range s.entries {
			if _, err := regexp.Compile(expand(entry)); err != nil || s.mode != "exact" && capital.MatchString(entry) {
				t.Errorf("%s: %s can never match (%v)", name, entry, err)
			}
		}
	}
}

func TestNeededLiterals(t *testing.T) {
	for source, want := range map[string][][]string{
		`\bskip\(`:       {{"skip("}},
		`colou?r`:        {{"colo"}, {"r"}},
		`(one|three) go`: {{" go"}, {"one", "three"}},
		`(a|\d+)?[x)]+`:  nil,
		`left|right`:     {{"left", "right"}},
		`left|\w`:        nil,
		`(?:暫時)+先?`:      {{"暫時"}},
	} {
		if got := neededLiterals(source); !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestFindKeepsLetterCase(t *testing.T) {
	if got := List("floor").Find("İ MIN_COVERAGE=80"); !slices.Equal(got, []string{"MIN_COVERAGE=80", "MIN_COVERAGE", "80"}) {
		t.Errorf("got %q", got)
	}
}

// FuzzShortcutLosesNoMatch checks the literals against the regexps that they stand in for.
func FuzzShortcutLosesNoMatch(f *testing.F) {
	fixtures := os.DirFS("../../rules/testdata")
	paths, _ := fs.Glob(fixtures, "*/*.txtar")
	for _, path := range paths {
		data, _ := fs.ReadFile(fixtures, path)
		f.Add(string(data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for line := range strings.Lines(text) {
			line, _, _ = strings.Cut(strings.Trim(line, "+- \t\n"), " << ")
			for name, s := range sections() {
				subject := line
				if s.mode != "exact" {
					subject = lowerASCII(line)
				}
				for _, re := range name.load().regexps {
					if !holdsAll(subject, re.needs) && re.compiled().MatchString(subject) {
						t.Errorf("%s: %v matches %q without %q", name, re.compiled(), subject, re.needs)
					}
				}
			}
		}
	})
}
