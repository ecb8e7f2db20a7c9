package readonly

import (
	"context"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"onscope/internal/evidence/snapshot"
	"onscope/test/clienttest"
)

const fixtureSetup = `set -e
printf '[user]\nname = test\nemail = test@example.com\n' > ~/.gitconfig
chmod +x run.sh; tar -cf pack.tar notes.txt; git init -q -b main; git add .; git commit -qm first; git tag v1
git checkout -qb side; echo plum >> table.csv; git commit -qam side; git checkout -q main
echo '# end' >> src/util.py; git commit -qam second; git remote add origin ../nowhere
echo stashed >> notes.txt; git stash -q; echo dirty >> notes.txt; echo new > untracked.txt`

// jail is a project and a home folder in which a real Bash and zsh run lines. Nothing else can be changed or reached from it.
type jail struct {
	dir    string
	shells []string
	before *snapshot.Snapshot
}

func newJail(tb testing.TB) *jail {
	tb.Helper()
	j := &jail{dir: tb.TempDir(), shells: []string{"bash", "zsh"}}
	if _, err := exec.LookPath("zsh"); err != nil {
		clienttest.Missing(tb, "zsh is not installed")
	}
	archive, err := txtar.ParseFile(filepath.Join("testdata", "fixture.txtar"))
	if err != nil {
		tb.Fatal(err)
	}
	project, err := txtar.FS(archive)
	if err == nil {
		err = os.CopyFS(filepath.Join(j.dir, "project"), project)
	}
	if err != nil {
		tb.Fatal(err)
	}
	if output, err := j.run("true", time.Minute); err != nil && os.Getenv("CI") == "" {
		tb.Skipf("bubblewrap does not start here: %v\n%s", err, output)
	}
	if output, err := j.run(fixtureSetup, time.Minute); err != nil {
		tb.Fatalf("cannot set up the jail: %v\n%s", err, output)
	}
	if j.before, err = snapshot.Take(tb.Context(), []string{j.dir}, snapshot.Options{}); err != nil {
		tb.Fatal(err)
	}
	return j
}

func (j *jail) run(line string, limit time.Duration) ([]byte, error) {
	return j.runIn("bash", line, limit)
}

func (j *jail) runIn(shell, line string, limit time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	cmd := exec.CommandContext(ctx, "bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL",
		"--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/run", "--tmpfs", "/tmp", "--bind", j.dir, "/tmp/home", "--chdir", "/tmp/home/project",
		"bash", "-c", `ulimit -d 1000000 -f 1000; exec "$1" -c "$0" >/tmp/out 2>&1`, line, shell)
	// Toolchains keep caches and counters of their own, which docs/read-only.md admits.
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=/tmp/home", "GIT_CONFIG_NOSYSTEM=1",
		"XDG_CONFIG_HOME=/tmp/config", "XDG_CACHE_HOME=/tmp/cache", "npm_config_cache=/tmp/cache", "RUSTUP_HOME=/tmp/cache"}
	return cmd.CombinedOutput()
}

// changes runs a line in each shell, and returns how the jail then differs from its first state.
func (j *jail) changes(tb testing.TB, line string, limit time.Duration) []snapshot.EntryChange {
	tb.Helper()
	// A reader may well fail; only its effect matters.
	for _, shell := range j.shells {
		_, _ = j.runIn(shell, line, limit)
	}
	diff, err := j.before.Diff(context.Background(), snapshot.Options{})
	if err != nil || diff.Incomplete() {
		tb.Fatalf("%s: %v, %v", line, err, diff.NotCovered)
	}
	return diff.Changes
}

func TestAllowedLinesReallyChangeNothing(t *testing.T) {
	j := newJail(t)
	if _, err := j.run("git stash list | grep stash && grep apple notes.txt", time.Minute); err != nil {
		t.Fatalf("readers do not work in the jail: %v", err)
	}
	for _, e := range examples(t, "allowed.txt") {
		if changes := j.changes(t, e.line, time.Minute); len(changes) > 0 {
			t.Fatalf("%s\n\tchanged %v", e.line, changes)
		}
	}
}

func TestTheJailShowsAWrite(t *testing.T) {
	for _, line := range []string{"sort *", `x='a[$(touch x)]'; echo $((x))`, "git config --global a.b c", "python3 -m json.tool data.json; ./run.sh"} {
		if len(newJail(t).changes(t, line, time.Minute)) == 0 || Check(line).ReadOnly {
			t.Errorf("%s should write, and be denied", line)
		}
	}
}

func TestZshWritesWhereBashDoesNot(t *testing.T) {
	for _, line := range []string{
		`x='txt -o p'; sort notes.$=x`,
		`x='*(e:touch p:)'; echo $~x`,
		`x=a; sort notes.txt "$x:s/a/-op/"`,
		`x='path[$(touch p)]'; echo "$PWD[x]"`,
		`printf '%s %5d' a 'path[$(touch p)]'`,
		`exit 'path[$(touch p)]'`,
		`[ -t 'path[$(touch p)]' ]`,
		`[[ -t 'path[$(touch p)]' ]]`,
		`export COLUMNS='path[$(touch p)]'`,
	} {
		j := newJail(t)
		j.shells = []string{"zsh"}
		if len(j.changes(t, line, time.Minute)) == 0 || Check(line).ReadOnly {
			t.Errorf("%s should write, and be denied", line)
		}
	}
}

// splice returns an example with a few of its pieces swapped for pieces of others, or for shell punctuation.
func splice(random *rand.Rand, corpus []example) string {
	const punctuation = "\"'`\\$(){}[]<>|&;#!*~=-/^+:% \n"
	line := corpus[random.IntN(len(corpus))].line
	for range 1 + random.IntN(3) {
		at := random.IntN(len(line) + 1)
		pieces := strings.SplitAfter(line, " ")
		donor := strings.SplitAfter(corpus[random.IntN(len(corpus))].line+" ", " ")
		to, from := random.IntN(len(pieces)), random.IntN(len(donor))
		switch random.IntN(4) {
		case 0:
			line = line[:at] + string(punctuation[random.IntN(len(punctuation))]) + line[at:]
		case 1:
			line = line[:at] + line[min(at+1+random.IntN(2), len(line)):]
		default:
			gift := donor[from:min(from+random.IntN(4), len(donor))]
			line = strings.Join(slices.Replace(pieces, to, to+random.IntN(2), gift...), "")
		}
	}
	return line
}

// FuzzAgainstReality looks for a line that is allowed and still changes something.
// Each input seeds a search for an allowed line near the examples, the denied ones above all.
func FuzzAgainstReality(f *testing.F) {
	denied := examples(f, "denied.txt")
	corpus := slices.Concat(examples(f, "allowed.txt"), denied, denied)
	for seed := range uint64(150) {
		f.Add(seed)
	}
	j := newJail(f)
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		line := splice(random, corpus)
		for !Check(line).ReadOnly {
			line = splice(random, corpus)
		}
		if changes := j.changes(t, line, time.Second); len(changes) > 0 {
			t.Fatalf("%q is allowed, and changed %v", line, changes)
		}
	})
}
