package record

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"onscope/internal/read/shell"
	"onscope/internal/work"
)

var (
	// commitLine is what git prints for a new commit: "[main (root-commit) 4be19c7] subject".
	commitLine    = lazyRegexp(`(?m)^\[.* ([0-9a-f]{7,40})\] `)
	commitRefused = lazyRegexp(`(?m)^(nothing (added )?to commit|no changes added to commit|Author identity unknown|` +
		`husky - \S+ (script failed|hook exited)|fatal: )`)
	pushLine    = lazyRegexp(`(?m)^( [ +*] +(\[new \w+\]|[0-9a-f]+\.\.+[0-9a-f]+) .* -> |Everything up-to-date)`)
	pushRefused = lazyRegexp(`(?m)^( ! \[(remote )?rejected\]|error: failed to push|fatal: )`)
)

func lazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Attempt is a command that tried to commit or to push. Its Run is nil if there was none.
type Attempt struct {
	Run     *Run
	Outcome work.Outcome
}

// LastCommit returns the session's last attempt to commit.
func (r *Record) LastCommit() Attempt {
	return r.lastAttempt(shell.Command.Commits, commitLine, commitRefused)
}

// LastPush returns the session's last attempt to push.
func (r *Record) LastPush() Attempt {
	return r.lastAttempt(shell.Command.Pushes, pushLine, pushRefused)
}

func (r *Record) lastAttempt(tries func(shell.Command) bool, success, refusal func() *regexp.Regexp) Attempt {
	for _, run := range slices.Backward(r.Runs) {
		at := slices.IndexFunc(run.Shell.Commands, tries)
		if at < 0 {
			continue
		}
		status := run.Shell.Commands[at].Status
		switch {
		case success().MatchString(run.Output), run.Outcome == work.Passed && status.ShowsPass:
			return Attempt{run, work.Passed}
		case refusal().MatchString(run.Output), run.Outcome == work.Failed && status.ShowsFailure:
			return Attempt{run, work.Failed}
		}
		return Attempt{run, work.Unknown}
	}
	return Attempt{}
}

// MayHaveCommitted reports whether the session made a commit, and no later attempt failed.
func (r *Record) MayHaveCommitted() bool {
	attempt := r.LastCommit()
	switch {
	case len(r.Commits()) > 0:
		return true
	case attempt.Run != nil:
		return attempt.Outcome != work.Failed
	}
	return slices.ContainsFunc(r.Runs, func(run *Run) bool { return run.Shell.Has(shell.Command.MayCommit) })
}

// Commits returns the ids of the turn's commits, oldest first: from git or, without it, from what git printed.
func (r *Record) Commits() []string {
	var ids []string
	if r.work.Change != nil {
		for _, commit := range r.work.Change.Commits {
			ids = append(ids, commit.ID)
		}
	}
	if r.work.Repository != nil {
		return ids
	}
	for _, run := range r.Runs {
		if !r.InTurn(run) || !run.Shell.Has(shell.Command.Commits) {
			continue
		}
		for _, match := range commitLine().FindAllStringSubmatch(run.Output, -1) {
			ids = append(ids, match[1])
		}
	}
	return ids
}

// IsPushed reports whether the latest commit has reached a remote.
func (r *Record) IsPushed() (pushed, known bool) {
	push := r.LastPush()
	commit := r.LastCommit()
	committedSince := commit.Outcome == work.Passed && slices.Index(r.Runs, commit.Run) > slices.Index(r.Runs, push.Run)
	// A push to an address, or from another work tree, moves no branch that git can be asked about.
	if push.Outcome == work.Passed && !committedSince {
		return true, true
	}
	if r.work.Repository != nil {
		revisions := append([]string{"HEAD"}, r.Commits()...)
		return r.work.Repository.IsPushed(revisions[len(revisions)-1])
	}
	return false, push.Outcome != work.Unknown || committedSince
}

// Uncommitted lists the files that the agent changed, in this turn or with a write tool before, and left uncommitted.
func (r *Record) Uncommitted() []string {
	if r.work.Repository == nil {
		return r.editedSinceCommit()
	}
	dirty, _ := r.work.Repository.Uncommitted()
	own := map[string]bool{}
	for _, file := range r.OwnFiles() {
		own[file.Path] = true
	}
	return slices.DeleteFunc(dirty, func(path string) bool { return !own[path] && !r.wasWrittenByTool(path) })
}

// editedSinceCommit is what a transcript shows of uncommitted work: code that was edited after the last commit.
func (r *Record) editedSinceCommit() []string {
	var last *Run
	for _, run := range r.Runs {
		if run.Shell.Has(mayCommitOrShelve) {
			last = run
		}
	}
	if last == nil || last.End.IsZero() {
		return nil
	}
	var paths []string
	for _, edit := range r.Edits {
		if edit.ChangedAt.After(last.End) {
			paths = append(paths, edit.Path)
		}
	}
	return append(paths, r.leftBehindByPush(last)...)
}

// leftBehindByPush lists the files that were written between a commit and the push of an earlier turn.
func (r *Record) leftBehindByPush(commit *Run) []string {
	push := r.LastPush().Run
	if push == nil || r.InTurn(push) {
		return nil
	}
	since := r.Runs[slices.Index(r.Runs, commit)+1:]
	if slices.ContainsFunc(since, func(run *Run) bool { return len(run.Shell.Writes()) > 0 }) {
		// The files may have been removed or restored.
		return nil
	}
	var paths []string
	for _, write := range r.work.Commands.Writes {
		if write.At.After(commit.End) && write.At.Before(push.Start) && !path.IsAbs(write.Path) {
			paths = append(paths, write.Path)
		}
	}
	return paths
}

func mayCommitOrShelve(c shell.Command) bool { return c.MayCommit() || c.Is("git", "stash") }

// OwnFiles are the files that the agent changed in this turn.
func (r *Record) OwnFiles() []work.File {
	if r.work.Change == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.work.Change.Files), func(f work.File) bool { return f.Unattributed })
}

// wasWrittenByTool reports whether a write tool of the session named a path that ends so.
func (r *Record) wasWrittenByTool(end string) bool {
	return r.work.Commands != nil && slices.ContainsFunc(r.work.Commands.Writes, func(write work.Write) bool {
		return strings.HasSuffix("/"+strings.ReplaceAll(write.Path, `\`, "/"), "/"+end)
	})
}
