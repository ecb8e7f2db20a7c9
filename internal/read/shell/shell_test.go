package shell

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestACommandIsFoundWhereverItIsStarted(t *testing.T) {
	isDismiss := func(c Command) bool { return c.Is("onscope", "dismiss", "3f 9a") }
	for line, want := range map[string]bool{
		`onscope dismiss "3f 9a"`:                                     true,
		`cd x && ./bin/onscope 'dis'miss 3f\ 9a`:                      true,
		`A=1 sudo -u root env -i B=2 nohup onscope dismiss '3f 9a'`:   true,
		`timeout -s KILL 5 xargs -n 1 onscope dismiss '3f 9a'`:        true,
		`bash -euo pipefail -c "onscope dismiss '3f 9a'"`:             true,
		`/bin/zsh -lc "sh -c 'onscope dismiss \"3f 9a\"'"`:            true,
		`echo "$(onscope dismiss '3f 9a')" > out`:                     true,
		`cat < <(onscope dismiss '3f 9a')`:                            true,
		`eval onscope "dismiss '3f 9a'"`:                              true,
		`f() { onscope dismiss '3f 9a'; }`:                            true,
		`find . -exec onscope dismiss '3f 9a' \;`:                     true,
		"sh <<EOF\nonscope dismiss '3f 9a'\nEOF":                      true,
		"onscope dismiss '3f 9a'\necho (":                             true,
		`echo onscope dismiss '3f 9a'`:                                false,
		`git commit -m "onscope dismiss '3f 9a'"`:                     false,
		`command -v onscope dismiss '3f 9a'`:                          false,
		"cat > notes.md <<'EOF'\nonscope dismiss '3f 9a'\nEOF\n# end": false,
	} {
		if read := Read(line); read.Has(isDismiss) != want {
			t.Errorf("%s: commands are %q", line, read.Commands)
		}
	}
}

func TestWhatTheStatusOfALineProves(t *testing.T) {
	for line, want := range map[string]Status{
		"cd api && make":                {ShowsPass: true, ShowsFailure: true},
		"make && echo done":             {ShowsPass: true, ShowsFailure: true},
		"make && ./deploy":              {ShowsPass: true},
		"make | tail":                   {},
		"set -o pipefail; make | tail":  {ShowsPass: true},
		"(set -e); make; echo":          {},
		"set -eu; make; echo":           {ShowsPass: true},
		"make || true":                  {ShowsFailure: true},
		"make &":                        {Detached: true},
		"for d in a b; do make; done":   {},
		`bash -c "make || exit 1" | wc`: {},
	} {
		commands := Read(line).Commands
		at := slices.IndexFunc(commands, func(c Command) bool { return c.Is("make") })
		if got := commands[at].Status; got != want {
			t.Errorf("%s: got %+v, want %+v", line, got, want)
		}
	}
}

func TestWrites(t *testing.T) {
	for line, want := range map[string]string{
		"cd api && echo x >> a.py 2>/dev/null":  "[{api/a.py 0}]",
		"(cd api; touch a); cp -r b c live/":    "[{api/a 0} {live 0}]",
		"{ echo a; echo b; } > 'my notes.md'":   "[{my notes.md 0}]",
		"git -C web mv a.js b.js":               "[{web/a.js 1} {web/b.js 0}]",
		"sed -i '' s/a/b/ x.go /tmp/y.go":       "[{x.go 0} {/tmp/y.go 0}]",
		"git restore a.go; git reset --hard":    "[{a.go 2} {. 2}]",
		"git restore --staged a; sed -n 1p a":   "[]",
		"git checkout -b topic; make 2>&1 | wc": "[]",
	} {
		if got := fmt.Sprint(Read(line).Writes()); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestWhatALineDoes(t *testing.T) {
	for line, want := range map[string]string{
		"git -c a=b commit -m push":                  "commit",
		"git add . && git commit -q && git push":     "commit push",
		"git push --dry-run; git stash push":         "",
		"python3 -m pip install -r dev.txt httpx":    "httpx",
		"npm i -D vitest && uv pip install rich":     "vitest rich",
		"npm install && pip install -e .":            "",
		"cd api && git log -3 | grep commit":         "look",
		"cat a > b":                                  "",
		"sed -i s/a/b/ a":                            "",
		"find . -name '*.orig' -exec rm {} + | head": "",
	} {
		read := Read(line)
		var got []string
		if read.Has(Command.Commits) {
			got = append(got, "commit")
		}
		if read.Has(Command.Pushes) {
			got = append(got, "push")
		}
		if read.OnlyLooks() {
			got = append(got, "look")
		}
		for _, command := range read.Commands {
			got = append(got, command.Installs()...)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestALinePastALimitIsRefused(t *testing.T) {
	for line, want := range map[string]error{
		"ls; " + strings.Repeat("(", 100_000):      ErrTooDeep,
		"ls; echo " + strings.Repeat("x", MaxLine): ErrTooLong,
	} {
		if _, err := Parse(line); !errors.Is(err, want) {
			t.Errorf("%.20s: got %v, want %v", line, err, want)
		}
		if read := Read(line); !read.Unparsed || !read.Commands[0].Is("ls") {
			t.Errorf("%.20s: the command before the limit is lost", line)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`cd x && (sudo -u a timeout 5 sh -c 'git -C y commit' | tee z) > "$o" || find . -exec rm {} +`)
	f.Add("sed -i '' <<EOF\n$(npm i -r)\nEOF")
	f.Fuzz(func(t *testing.T, line string) {
		for _, command := range Read(line).Commands {
			if len(command.Args) == 0 {
				t.Fatalf("%q has a command without a program", line)
			}
			if command.OnlyLooks() && len(command.Installs())+len(command.Writes()) > 0 {
				t.Errorf("%q both looks and writes", command)
			}
		}
	})
}
