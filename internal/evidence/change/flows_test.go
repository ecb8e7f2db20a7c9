package change_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// randomFlow writes git commands in which every new line says who wrote it. No command removes a line by hand.
type randomFlow struct {
	*rand.Rand
	count    int
	branches []string
}

func (f *randomFlow) name(prefix string) string {
	f.count++
	return fmt.Sprint(prefix, f.count)
}

func (f *randomFlow) pick(choices ...string) string { return choices[f.IntN(len(choices))] }

func (f *randomFlow) edit(author string) string {
	return fmt.Sprintf("%s %s %s; ", f.pick("top", "end"), f.pick("a.py", "b.py"), f.name(author))
}

// past returns a script that leaves two branches, a stash and perhaps uncommitted work, none of them the agent's.
func (f *randomFlow) past() string {
	script := f.edit("user") + "git stash -q\n"
	for _, branch := range []string{"one", "two"} {
		script += "git switch -qc " + branch + "; " + f.edit("other") + "save; " + f.edit("other") + "save\n"
		script += "git switch -q main; " + f.edit("user") + "save\n"
	}
	f.branches = []string{"main", "one", "two"}
	return script + f.pick("", f.edit("user"))
}

// step returns the commands of one thing that an agent does.
func (f *randomFlow) step() []string {
	branch := f.pick(f.branches...)
	// The agent also writes while it resolves a conflict.
	resolve := "resolve; " + f.edit("agent") + "git add -A; "
	steps := [][]string{
		{f.edit("agent")},
		{f.edit("agent"), "save"},
		{f.edit("agent"), "git commit -qa --allow-empty --amend -m " + f.name("amended")},
		{f.edit("agent"), "git stash -q", "git stash pop -q"},
		{"save", "git switch -q " + branch},
		{"save", "git merge -q " + branch + " || { " + resolve + "save; }"},
		{"save", "git merge -q --squash " + branch + " || { " + resolve + "}", "save"},
		{"save", "git cherry-pick -m 1 " + branch + " || { " + resolve + "save; }"},
		{"save", "git cherry-pick -m 1 -n " + branch + " || { " + resolve + "}"},
		{"save", "git stash apply -q || { " + resolve + "}"},
		{"save", "git rebase -q " + branch + " || until resolve; git rebase --continue; do :; done"},
	}
	chosen := f.IntN(len(steps) + 2)
	if chosen < len(steps) {
		return steps[chosen]
	}
	added := f.name("branch")
	f.branches = append(f.branches, added)
	if chosen == len(steps) {
		return []string{"git switch -qc " + added, f.edit("agent"), "save"}
	}
	return []string{
		"git worktree add -q ../side -b " + added,
		"cd ../side; " + f.edit("agent") + "save",
		"git worktree remove ../side",
	}
}

// FuzzRandomFlows holds attribution against the simplest model of who wrote what: the agent answers
// for each of its lines that is still in the work tree or on a branch, and for no other line.
func FuzzRandomFlows(f *testing.F) {
	for seed := range uint64(20) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		flow := &randomFlow{Rand: rand.New(rand.NewPCG(seed, 0))}
		script := []string{flow.past()}
		u := begin(t, script[0])
		for range 5 {
			step := flow.step()
			script = append(script, step...)
			u.agent(step...)
		}
		var want []string
		left := u.user(`cat a.py b.py; for b in $(git branch --format '%(refname)'); do
			[ $b = "$(git symbolic-ref HEAD)" ] || git cat-file -p $b:a.py; git cat-file -p $b:b.py; done`)
		for _, line := range strings.Fields(left) {
			if strings.HasPrefix(line, "agent") {
				want = append(want, "+"+line)
			}
		}
		slices.Sort(want)
		if got := blamed(u.stop().Change); !slices.Equal(got, slices.Compact(want)) {
			t.Errorf("got %v, want %v, after:\n%s", got, want, strings.Join(script, "\n"))
		}
	})
}
