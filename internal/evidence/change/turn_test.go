package change_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"onscope/internal/evidence/change"
	"onscope/internal/work"
	"onscope/test/gittest"
)

func TestMain(m *testing.M) { gittest.Main(m) }

// project has two files, long enough for edits at their two ends to merge without a conflict.
// It also defines `top FILE LINE`, `end FILE LINE`, `save` and `resolve`, which keeps both sides of each conflict.
const (
	project   = "seq -f a%g 9 > a.py; seq -f b%g 9 > b.py; echo build/ > .gitignore; save\n"
	functions = `top() { { echo "$2"; cat "$1"; } > ../top; cat ../top > "$1"; }
		end() { echo "$2" >> "$1"; }
		save() { git add -A; git commit -q --allow-empty -m "commit $(date +%N) $$"; }
		resolve() { for f in *.py; do grep -v '^[<=>|]\{7\}' $f > ../top; cat ../top > $f; done; git add -A; }
	`
)

// turn plays one turn in a project, and records the agent's activity as the hook would.
type turn struct {
	t        testing.TB
	root     string
	watch    change.Watch
	activity change.Activity
}

// begin takes the baseline after a script of the user's.
func begin(t testing.TB, before string) *turn {
	t.Helper()
	root := gittest.New(t, functions+project+before)
	state := filepath.Join(root, "..", "state")
	return (&turn{t: t, root: root, watch: change.NewWatch(filepath.Join(state, "task"), state)}).next("")
}

// next starts a new turn, after a script of the user's.
func (u *turn) next(before string) *turn {
	u.t.Helper()
	u.user(before)
	u.activity = change.Activity{}
	if err := u.watch.Clear(); err != nil {
		u.t.Fatal(err)
	}
	if err := u.watch.Add(u.t.Context(), u.root); err != nil {
		u.t.Fatal(err)
	}
	return u
}

func (u *turn) user(script string) string {
	u.t.Helper()
	return gittest.Run(u.t, u.root, functions+script)
}

// agent runs each script as one of the agent's commands.
func (u *turn) agent(scripts ...string) {
	u.t.Helper()
	for _, script := range scripts {
		a := &u.activity
		start := time.Now()
		a.Operations = append(a.Operations, change.OperationsOf(u.t.Context(), u.root, script)...)
		u.user(script)
		a.Operations = append(a.Operations, change.OperationsOf(u.t.Context(), u.root, script)...)
		a.Busy = append(a.Busy, change.Command{Interval: change.Interval{Start: start, End: time.Now()}, Line: script})
	}
}

// write lets a write tool name a path, which a script then changes.
func (u *turn) write(path, script string) {
	u.t.Helper()
	location := filepath.Join(u.root, path)
	if err := u.watch.AddNamed(location); err != nil {
		u.t.Fatal(err)
	}
	u.activity.Written = append(u.activity.Written, location)
	u.user(script)
}

func (u *turn) stop() change.Result {
	u.t.Helper()
	result := u.watch.Since(u.t.Context(), u.root, u.activity)
	if len(result.Gaps) > 0 {
		u.t.Fatal(result.Gaps[0].Reason)
	}
	return result
}

// blamed returns the lines that a change attributes to the agent, as "+added" and "-removed".
func blamed(changed *work.Change) []string {
	var lines []string
	onlyIn := func(sign, text, other string) {
		for _, line := range strings.Fields(text) {
			if !slices.Contains(strings.Fields(other), line) {
				lines = append(lines, sign+line)
			}
		}
	}
	for _, file := range changed.Files {
		if !file.Unattributed {
			onlyIn("+", file.After, file.Before)
			onlyIn("-", file.Before, file.After)
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}
