//go:build unix

package snapshot

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

func sh(tb testing.TB, dir, script string) {
	tb.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = dir
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		tb.Fatalf("%s: %v\n%s", script, err, output)
	}
}

func newProject(t *testing.T) string {
	t.Helper()
	dir := files.Resolve(t.TempDir())
	sh(t, dir, "git init -q -b main project; cd project; mkdir src; echo one > src/a; echo two > b; git add .; git commit -qm first")
	return filepath.Join(dir, "project")
}

// take passes the snapshot through its file format, as the command does.
func take(tb testing.TB, options Options, paths ...string) *Snapshot {
	tb.Helper()
	s, err := Take(tb.Context(), paths, options)
	if err == nil {
		s, err = decode(s.encode())
	}
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func diff(tb testing.TB, s *Snapshot, options Options) Diff {
	tb.Helper()
	d, err := s.Diff(tb.Context(), options)
	if err != nil {
		tb.Fatal(err)
	}
	return d
}

// summarise gives the changes and gaps on one line, with each object id as ID.
func summarise(d Diff) string {
	var lines []string
	for _, change := range d.Changes {
		lines = append(lines, change.Message().Error())
	}
	for _, gap := range d.NotCovered {
		lines = append(lines, "not covered "+gap.Path)
	}
	return regexp.MustCompile(`\b[0-9a-f]{12,}\b`).ReplaceAllString(plain.Squeeze(strings.Join(lines, "; ")), "ID")
}

func TestDiff(t *testing.T) {
	const submodule = "git clone -q . ../origin; git submodule -q add ../origin lib; git commit -qm lib"
	for _, c := range []struct{ name, before, root, action, want string }{
		{name: "reading", action: "cat b; touch b src; git status; git diff; git log"},
		{name: "the same bytes again", action: "cp b c; mv c b"},
		{name: "git tidying up", before: "git tag -a v1 -m v1; echo x > b; git stash -q", action: "git gc -q; git update-index --index-version 4 --split-index"},
		{name: "an edit that hides its time", action: "cp -p b ../time; echo owt > b; touch -r ../time b", want: "modified b"},
		{name: "an ignored file", before: "echo '*' > .gitignore", action: "echo > .env", want: "added .env"},
		{name: "a rename", action: "mv src/a src/c", want: "removed src/a; added src/c"},
		{name: "a swap", action: "mv b t; mv src/a b; mv t src/a", want: "modified b; modified src/a"},
		{name: "empty folders", before: "mkdir old", action: "rmdir old; mkdir new", want: "added new/; removed old/"},
		{name: "modes", before: "chmod 644 b; chmod 755 src", action: "chmod 4644 b; chmod 700 src", want: "mode b (0644 → 4644); mode src/ (0755 → 0700)"},
		{name: "a link's target", before: "ln -s b l", action: "ln -sfn gone l", want: "modified l (b → gone)"},
		{name: "beyond a link", before: "mkdir ../out; ln -s ../out l; ln -s . loop", action: "echo > l/x"},
		{name: "a link of the same content", action: "mv b ../b; ln -s ../b b", want: "replaced b (file → link)"},
		{name: "a FIFO", before: "mkfifo pipe", action: "rm b; mkfifo b", want: "replaced b (file → special file)"},
		{
			name: "odd names", before: `echo > "$(printf 'a\nb "c"')"; echo > 說明`, action: `echo x | tee a*b* 說明 "$(printf '\033[2J')"`,
			want: `added \x1b[2J; modified a\nb "c"; modified 說明`,
		},
		{name: "a vast sparse file", before: "dd of=disk bs=1 seek=1099511627776 count=0", action: ":", want: "not covered disk"},
		{name: "the whole tree gone", before: "rm -rf .git src", action: "rm -r ../project", want: "removed ./; removed b"},

		{name: "a commit", action: "git commit -q --allow-empty -m second", want: "modified git ref refs/heads/main (ID → ID)"},
		{name: "a detached HEAD", action: "git checkout -q --detach", want: "modified git HEAD (refs/heads/main → ID)"},
		{name: "a packed ref", before: "git tag v1; git pack-refs --all", action: "git tag -d v1", want: "removed git ref refs/tags/v1"},
		{name: "an older stash", before: "for i in 1 2; do echo $i > b; git stash -q; done", action: "git stash drop 'stash@{1}'", want: "removed git stash ID"},
		{name: "index flags", action: "git update-index --skip-worktree b", want: "modified git index entry b"},
		{name: "intent to add", before: "echo > c", action: "git add -N c", want: "added git index entry c"},
		{name: "a hook", action: "mkdir -p .git/hooks; echo > .git/hooks/pre-push", want: "added .git/hooks/pre-push"},
		{name: "no commit yet", before: "rm -rf .git; git init -q", action: "git add b", want: "added git index entry b"},
		{name: "a new worktree", before: "git worktree add -q --detach ../one", action: "git worktree add -q --detach ../two", want: "added .git/worktrees/two/"},
		{name: "work in another worktree", before: "git worktree add -q --detach ../one", action: "cd ../one; git rm -q b; git commit -qm second"},
		{name: "a folder within a repository", root: "src", action: "echo > b; git tag v1", want: "added git ref refs/tags/v1 in PARENT/project"},
		{
			name: "a linked worktree", before: "git worktree add -q ../linked", root: "../linked", action: "cd ../linked; git rm -q --cached b; git config a.b c",
			want: "removed git index entry b; modified PARENT/project/.git/config",
		},
		{name: "a submodule, read", before: submodule, action: "git status; git -C lib status"},
		{
			name: "a submodule", before: submodule, action: "cd lib; git tag v1; git config a.b c; echo > b",
			want: "modified .git/modules/lib/config; added git ref refs/tags/v1 in lib; modified lib/b",
		},
		{name: "a folder merely named .git", before: "mkdir src/.git", action: "echo > src/.git/index", want: "added src/.git/index"},
		{name: "a damaged inner repository", before: "mkdir src/.git; echo > src/.git/HEAD", want: "not covered src"},
		{name: "a program named in git's config", before: "git config core.fsmonitor 'touch ran'", action: "test ! -e ran"},
	} {
		t.Run(c.name, func(t *testing.T) {
			project := newProject(t)
			sh(t, project, c.before)
			before := take(t, Options{}, filepath.Join(project, c.root))
			sh(t, project, c.action)
			got := strings.ReplaceAll(summarise(diff(t, before, Options{})), filepath.Dir(project), "PARENT")
			if got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

// settle waits until the change times of the files written so far can vouch for them.
func settle(tb testing.TB, path string) {
	tb.Helper()
	e, err := lstat(path)
	for err == nil && !e.stamp.vouches(time.Now()) {
		time.Sleep(fineTick)
	}
}

func TestOnlyWhatIsNotVouchedForIsReadAgain(t *testing.T) {
	dir := t.TempDir()
	sh(t, dir, "echo one > a")
	settle(t, filepath.Join(dir, "a"))
	s := take(t, Options{}, dir)
	// A wrong digest under an unchanged stamp is what a write looks like if the clock did not move.
	s.entries[1].value = "wrong"
	if got := summarise(diff(t, s, Options{})); got != "" {
		t.Errorf("the file was read again: %s", got)
	}
	if got := summarise(diff(t, s, Options{Rehash: true})); got != "modified a" {
		t.Errorf("with Rehash: %q", got)
	}
	s.taken = time.Unix(0, s.entries[1].stamp.ctime).Add(time.Millisecond)
	if got := summarise(diff(t, s, Options{})); got != "modified a" {
		t.Errorf("written within a tick of the snapshot: %q", got)
	}
}

func TestTheIndexIsReadAgainUnlessItsStampVouchesForIt(t *testing.T) {
	const reread = "modified git index entry b"
	for _, c := range []struct {
		name, before, action, want string
		options                    Options
	}{
		{name: "untouched"},
		{name: "untouched, beside a new ref", action: "git tag v1", want: "added git ref refs/tags/v1"},
		{name: "with Rehash", options: Options{Rehash: true}, want: reread},
		{name: "rewritten with its old time", action: "cp -p .git/index ../index; cat ../index > .git/index; touch -r ../index .git/index", want: reread},
		{name: "split", before: "git update-index --split-index", want: reread},
		{name: "a link", before: "mv .git/index ../index; ln -s ../../index .git/index", want: reread},
	} {
		t.Run(c.name, func(t *testing.T) {
			project := newProject(t)
			sh(t, project, c.before+"\necho > ../last")
			settle(t, filepath.Join(project, "..", "last"))
			s := take(t, Options{}, project)
			// A wrong value shows whether git was asked again.
			at, _ := s.find(project, indexItem+"b")
			s.entries[at].value = "wrong"
			sh(t, project, c.action)
			if got := summarise(diff(t, s, c.options)); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAStampInWholeSecondsNeedsLongerToVouch(t *testing.T) {
	now := time.Unix(1000, 0)
	for age, want := range map[time.Duration]bool{
		-time.Hour: false, time.Millisecond: false, 100 * time.Millisecond: true, 2 * time.Second: false, 3 * time.Second: true,
	} {
		if got := (stamp{ctime: now.Add(-age).UnixNano()}).vouches(now); got != want {
			t.Errorf("%v old: vouches = %v", age, got)
		}
	}
}

func TestStatOnly(t *testing.T) {
	dir := t.TempDir()
	sh(t, dir, "for f in grown hidden kept; do echo one > $f; done")
	settle(t, filepath.Join(dir, "kept"))
	s := take(t, Options{StatOnly: true}, dir)
	for _, e := range s.entries {
		if e.value != "" {
			t.Errorf("%s was read", e.path)
		}
	}
	sh(t, dir, "echo more >> grown; echo two > hidden; touch -r kept hidden")
	d := diff(t, s, Options{})
	if got := summarise(d); got != "modified grown; touched hidden (its change time moved; the content was not compared)" {
		t.Error(got)
	}
	if scope := d.Scope.Message().Error(); !strings.Contains(scope, "content was not hashed") {
		t.Error(scope)
	}
}

func TestWhatCannotBeReadIsNotCovered(t *testing.T) {
	if os.Geteuid() == 0 {
		rerunWithoutPrivileges(t)
		return
	}
	dir := t.TempDir()
	t.Cleanup(func() { sh(t, dir, "chmod -R u+rwx .") })
	sh(t, dir, "mkdir shut open; echo > shut/a; echo > open/a; echo > secret; chmod 755 open; chmod 0 shut secret")
	s := take(t, Options{}, dir)
	if d := diff(t, s, Options{}); summarise(d) != "not covered secret; not covered shut" || d.Incomplete() {
		t.Error(summarise(d))
	}
	sh(t, dir, "chmod 0 open; chmod 700 shut")
	want := "mode open/ (0755 → 0000); mode shut/ (0000 → 0700); not covered open; not covered secret; not covered shut"
	if d := diff(t, s, Options{}); summarise(d) != want || !d.Incomplete() {
		t.Error(summarise(d))
	}
}

// rerunWithoutPrivileges runs the current test as an ordinary user, since root can read anything.
func rerunWithoutPrivileges(t *testing.T) {
	t.Helper()
	const nobody = 65534
	dir := t.TempDir()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	sh(t, dir, fmt.Sprintf("cp %q test; chmod 777 . ..", self))
	cmd := exec.Command("./test", "-test.run=^"+t.Name()+"$")
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "TMPDIR=" + dir}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestGitFailingIsNoVerdict(t *testing.T) {
	project := newProject(t)
	s := take(t, Options{}, project)
	sh(t, project, "echo damaged > .git/index")
	if d := diff(t, s, Options{}); summarise(d) != "not covered ." || !d.Incomplete() {
		t.Error(summarise(d))
	}
}

func TestSeveralPathsAndExclusions(t *testing.T) {
	dir := t.TempDir()
	sh(t, dir, "mkdir -p a/in a/state ab; ln -s ab link; echo > file")
	in := func(name string) string { return filepath.Join(dir, name) }
	s := take(t, Options{Exclude: []string{in("a/state"), in("elsewhere")}}, in("a/in"), in("a"), in("link"), in("file"))
	sh(t, dir, "echo x | tee a/in/x a/state/x a/report ab/x file other")
	d := diff(t, s, Options{Exclude: []string{in("a/report")}})
	if got := strings.ReplaceAll(summarise(d), filepath.Dir(s.roots[0]), ""); got != "added in/x; added /ab/x; modified /file" {
		t.Error(got)
	}
	for _, l := range locale.All() {
		if scope := d.Scope.Message().In(l); !strings.Contains(scope, "report, state") || strings.Contains(scope, "%!") {
			t.Error(scope)
		}
	}
}

func TestCancellingIsAnError(t *testing.T) {
	dir := t.TempDir()
	s := take(t, Options{}, dir)
	ctx, cancel := context.WithCancel(t.Context())
	sh(t, dir, fmt.Sprintf("dd of=disk bs=1 seek=%d count=0", MaxHoles))
	var seen Progress
	_, err := Take(ctx, []string{dir}, Options{Progress: func(p Progress) {
		if seen = p; p.Read > 0 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || seen.Total != MaxHoles || seen.Found != 2 {
		t.Errorf("Take: %v after %+v", err, seen)
	}
	if _, err := s.Diff(ctx, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("Diff: %v", err)
	}
}

func BenchmarkSnapshot(b *testing.B) {
	for _, count := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			dir := b.TempDir()
			var last string
			for i := range count {
				last = filepath.Join(dir, fmt.Sprint(i/1000), fmt.Sprint(i/10), fmt.Sprint(i))
				if err := errors.Join(os.MkdirAll(filepath.Dir(last), 0o700), os.WriteFile(last, make([]byte, 2000), 0o600)); err != nil {
					b.Fatal(err)
				}
			}
			settle(b, last)
			s := take(b, Options{}, dir)
			for name, job := range map[string]func(*testing.B){
				"take": func(b *testing.B) { take(b, Options{}, dir) },
				"diff": func(b *testing.B) { diff(b, s, Options{}) },
			} {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						job(b)
					}
				})
			}
		})
	}
}
