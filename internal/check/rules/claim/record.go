package claim

import (
	"slices"
	"strings"
	"time"

	"onscope/internal/work"
)

// record is the commands of a session, read once for all the rules.
type record []*run

func readRecord(p *work.Pass) record {
	var runs record
	stashedAt := -1
	for i, command := range p.Work.Commands.Runs {
		r := readRun(command)
		runs = append(runs, r)
		if slices.ContainsFunc(r.steps, step.stashes) {
			stashedAt = i
		}
		// The runs from `git stash` to `git stash pop` are of the old code.
		if stashedAt >= 0 && (r.calls("git", "stash", "pop") || r.calls("git", "stash", "apply")) {
			for j := stashedAt; j <= i; j++ {
				if j < i || !r.checksAfterRestoring() {
					runs[j] = runs[j].withoutChecks()
				}
			}
			stashedAt = -1
		}
	}
	return runs
}

func (s step) stashes() bool {
	isStash := len(s.words) > 1 && s.words[0] == "git" && s.words[1] == "stash"
	return isStash && (len(s.words) == 2 || s.words[2] == "push" || s.words[2] == "save" || strings.HasPrefix(s.words[2], "-"))
}

// checksAfterRestoring reports whether a line runs a check after its last use of the stash.
func (r *run) checksAfterRestoring() bool {
	for _, s := range slices.Backward(r.steps) {
		if s.kinds != 0 || slices.Contains(s.words, "stash") {
			return s.kinds != 0
		}
	}
	return false
}

func (r *run) withoutChecks() *run {
	return &run{r.Command, reading{steps: slices.DeleteFunc(slices.Clone(r.steps), func(s step) bool { return s.kinds != 0 })}}
}

// codeEdits returns the agent's edits that could change a result, oldest first.
func codeEdits(change *work.Change, runs record) []work.File {
	if change == nil {
		return nil
	}
	edits := slices.DeleteFunc(slices.Clone(change.Files), func(f work.File) bool {
		folder, _, _ := strings.Cut(f.Path, "/")
		return f.Unattributed || f.Status == work.Deleted || !isCode(f.Path) || listed("not-code", folder)
	})
	rewrites := slices.DeleteFunc(slices.Clone(runs), func(r *run) bool { return !r.rewrites() })
	for i, f := range edits {
		if slices.ContainsFunc(rewrites, func(r *run) bool { return r.spans(f.ChangedAt) }) {
			edits[i].ChangedAt = time.Time{}
		}
	}
	slices.SortStableFunc(edits, func(a, b work.File) int { return a.ChangedAt.Compare(b.ChangedAt) })
	return edits
}

// rewrites reports whether the line may stamp files without editing them: a formatter, a generator, a commit hook, a stash.
func (r *run) rewrites() bool {
	return r.named() != 0 || r.calls("git", "commit") || r.calls("git", "stash")
}

// clockSlack allows for file times, which the kernel takes from a coarser clock than the hook's.
const clockSlack = 5 * time.Millisecond

func (r *run) spans(moment time.Time) bool {
	return moment.After(r.Start.Add(-clockSlack)) && !moment.After(r.End)
}
