//go:build unix

package workcopy

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"onscope/internal/system/files"
)

// project makes a folder named pay by a script, which starts in it.
func project(t *testing.T, script string) string {
	t.Helper()
	root := filepath.Join(files.Resolve(t.TempDir()), "pay")
	if err := os.Mkdir(root, 0o755); err != nil {
		t.Fatal(err)
	}
	run(t, root, os.Environ(), script)
	return root
}

func run(t *testing.T, dir string, env []string, script string) string {
	t.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = dir
	cmd.Env = env
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.Join(strings.Fields(string(out)), " ")
}

func copyOf(t *testing.T, root, path, text string) *Copy {
	t.Helper()
	c, err := Make(t.Context(), root, Replacement{Path: path, Text: &text})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Remove)
	return c
}

func TestNothingInTheCopyLeadsBackToTheProject(t *testing.T) {
	root := project(t, `mkdir -p lib node_modules bin ../beside; echo new >lib/a; echo beside >../beside/a
		ln -s ../lib node_modules/relative; ln -s "$(pwd -P)/lib" node_modules/absolute; ln -s ../../beside node_modules/out
		printf '#!/bin/sh\ncat %s/lib/a\n' "$(pwd -P)" >bin/tool; chmod +x bin/tool; mkfifo pipe`)
	c := copyOf(t, root, "lib/a", "old\n")
	env := c.Environ([]string{"PATH=" + root + "/bin:" + os.Getenv("PATH")})
	got := run(t, c.Root, env, `cat node_modules/*/a ../beside/a; tool; echo x >node_modules/absolute/a; touch node_modules/cache`)
	if want := "old beside old beside old"; got != want {
		t.Errorf("the copy read %q, want %q", got, want)
	}
	c.Remove()
	if got := run(t, root, nil, "cat lib/a ../beside/a; ls node_modules"); got != "new beside absolute out relative" {
		t.Errorf("the project now has %q", got)
	}
	if exists(c.Root) {
		t.Error("the copy was left behind")
	}
}

func TestAReplacementCannotLeaveTheCopy(t *testing.T) {
	root := project(t, `mkdir ../beside; echo mine >../beside/a; ln -s ../beside out`)
	text := "other"
	if c, err := Make(t.Context(), root, Replacement{Path: "out/a", Text: &text}); err == nil {
		c.Remove()
		t.Error("a file behind a link was replaced")
	}
	if got := run(t, root, nil, "cat ../beside/a"); got != "mine" {
		t.Errorf("the file now has %q", got)
	}
}

func TestAnEditableInstallOutsideTheProjectImportsTheCopy(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	const finder = `import importlib.util, sys
class Finder:
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        return importlib.util.spec_from_file_location(name, "$(pwd -P)/src/calc.py") if name == "calc" else None
sys.meta_path.append(Finder)`
	for name, install := range map[string]string{
		"by a path":   `echo "$(pwd -P)/src" >"$site/calc.pth"`,
		"by a finder": "echo 'import __editable__calc' >\"$site/calc.pth\"; cat >\"$site/__editable__calc.py\" <<E\n" + finder + "\nE",
	} {
		root := project(t, `mkdir src; echo 'print("new")' >src/calc.py; python3 -m venv --without-pip ../env
			site=$(echo ../env/lib/*/site-packages); `+install)
		c := copyOf(t, root, "src/calc.py", `print("old")`)
		if got := run(t, c.Root, c.Environ(nil), filepath.Dir(root)+"/env/bin/python -c 'import calc'"); got != "old" {
			t.Errorf("installed %s, Python imported the %s code", name, got)
		}
	}
}

func TestRedirectTakesOnlyTheWholePath(t *testing.T) {
	c := Copy{original: "/home/pay", Root: "/copy"}
	got := c.Redirect(`/home/pay:"/home/pay/a" -I/home/pay file:///home/pay /home/pay-old /mnt/home/pay`)
	if want := `/copy:"/copy/a" -I/copy file:///copy /home/pay-old /mnt/home/pay`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if c.original = "/app"; c.mayNameProject("/app/src/routes.js") || !c.mayNameProject("/app/.venv/bin/pytest") {
		t.Error("in a project at /app, only what an installer wrote names it")
	}
}
