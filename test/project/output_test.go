package project

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"

	"onscope/internal/cli"
)

// cut stands in the manual for lines of output that are left out.
const cut = "[…]\n"

func TestTheReadmesShowRealOutput(t *testing.T) {
	for name, lang := range map[string]string{"README.md": "C", "README.zh-Hant.md": "zh_TW.UTF-8"} {
		shown := blocks(read(t, filepath.Join(repository, name)), "text")
		if len(shown) == 0 {
			t.Fatalf("%s shows no output", name)
		}
		expectExcerpts(t, name, shown[0], onscope(t, lang, "demo"))
	}
}

// The commands of a page's console blocks are typed in order, in one new project.
func TestTheGuidesShowRealOutput(t *testing.T) {
	for _, name := range []string{"guide.md", "guide.zh-Hant.md", "read-only.md"} {
		t.Run(name, func(t *testing.T) {
			session := strings.Join(blocks(read(t, filepath.Join(repository, "docs", name)), "console"), "")
			steps := strings.Split("\n"+session, "\n$ ")[1:]
			if len(steps) == 0 {
				t.Fatal("the page shows no command")
			}
			becomeNewcomer(t, "C")
			typeLine(t, "git init -q && git -c user.name=A -c user.email=a@example.com commit -q --allow-empty -m first")
			for _, step := range steps {
				line, shown, _ := strings.Cut(strings.TrimSuffix(step, "\n")+"\n", "\n")
				expectExcerpts(t, line, shown, typeLine(t, line))
			}
		})
	}
}

// typeLine runs a line in the current folder, and returns what it prints.
func typeLine(t *testing.T, line string) string {
	t.Helper()
	arguments, isOurs := strings.CutPrefix(line, "onscope ")
	if !isOurs {
		printed, err := exec.Command("sh", "-c", line).CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", line, err, printed)
		}
		return string(printed)
	}
	words, err := shell.Fields(arguments, nil)
	if err != nil {
		t.Fatal(err)
	}
	var printed bytes.Buffer
	// Exit code 1 is a finding or a denial, which the pages show on purpose.
	if code := cli.Main(words, strings.NewReader(""), &printed, &printed); code > 1 {
		t.Fatalf("%s: exit code %d\n%s", line, code, &printed)
	}
	return printed.String()
}

// expectExcerpts checks that the parts between the cuts were printed, in the order in which they are shown.
func expectExcerpts(t *testing.T, source, shown, printed string) {
	t.Helper()
	rest := printed
	for excerpt := range strings.SplitSeq(shown, cut) {
		_, after, found := strings.Cut(rest, excerpt)
		if !found {
			t.Errorf("%s: the manual shows\n%s\nbut the output is\n%s", source, excerpt, printed)
			return
		}
		rest = after
	}
}
