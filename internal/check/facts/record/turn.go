package record

import (
	"slices"
	"strings"
	"time"

	"onscope/internal/text/plain"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

// TurnVersion is the version of a Turn's JSON.
const TurnVersion = 1

// Limits on a Turn.
const (
	maxTurnFiles   = 1000
	maxTurnChecks  = 100
	maxTurnCommand = 200
)

// Turn is the record of one turn, as `onscope last` shows it. It holds facts, and no judgement.
type Turn struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time,omitzero"`
	Agent   string    `json:"agent,omitempty"`
	// Changed is the number of files that the agent changed. Files lists the first of them.
	Changed int          `json:"changed"`
	Files   []TurnFile   `json:"files"`
	Checks  []TurnCheck  `json:"checks"`
	Commits []TurnCommit `json:"commits"`
	// Uncommitted is how many of the changed files still differ from HEAD. It is absent outside a repository.
	Uncommitted *int `json:"uncommitted,omitempty"`
	// Pushed is absent if the turn made no commit, or git could not tell.
	Pushed *bool `json:"pushed,omitempty"`
	// Partial is set when files may have changed, or commands run, unseen.
	Partial bool `json:"partial,omitempty"`
}

// TurnFile is a file that the agent changed.
type TurnFile struct {
	Path   string          `json:"path"`
	Status work.FileStatus `json:"status"`
	Role   Role            `json:"role,omitempty"`
}

// Role marks a file whose change can alter what a check reports.
type Role string

// A gate is the configuration of CI, a test runner, a linter or a build.
const (
	TestFile Role = "test"
	GateFile Role = "gate"
)

// TurnCheck is the last run of one check.
type TurnCheck struct {
	Command string       `json:"command"`
	Kind    string       `json:"kind"`
	Extent  Extent       `json:"extent"`
	Outcome work.Outcome `json:"outcome"`
	Tests   Count        `json:"tests,omitzero"`
	// Runs is how often the command ran in the turn.
	Runs        int  `json:"runs"`
	EditedAfter bool `json:"edited_after"`
}

// TurnCommit is a commit that the agent made.
type TurnCommit struct {
	ID      string `json:"id"`
	Subject string `json:"subject"`
}

// NoTurn is the record of nothing. Its lists are empty, and not null in JSON.
func NoTurn() Turn {
	return Turn{Version: TurnVersion, Files: []TurnFile{}, Checks: []TurnCheck{}, Commits: []TurnCommit{}}
}

// Turn sums up the turn. It asks git only if the turn made a commit.
func (r *Record) Turn(roleOf func(path string) Role) Turn {
	own := r.OwnFiles()
	turn := NoTurn()
	turn.Changed = len(own)
	for _, file := range own[:min(len(own), maxTurnFiles)] {
		turn.Files = append(turn.Files, TurnFile{file.Path, file.Status, roleOf(file.Path)})
	}
	turn.Checks = r.turnChecks()
	change := r.work.Change
	turn.Partial = change == nil || r.work.Commands == nil || r.work.Commands.Partial
	if change != nil && r.work.Repository != nil {
		r.addGit(&turn, own)
	}
	return turn
}

func (r *Record) turnChecks() []TurnCheck {
	checks := []TurnCheck{}
	for _, check := range r.Checks() {
		if !check.InTurn {
			continue
		}
		latest := TurnCheck{
			Command: secret.Scrub(plain.Squeeze(check.Command), maxTurnCommand), Kind: check.Kind.String(),
			Extent: check.Extent, Outcome: check.Outcome, Tests: check.Count, Runs: 1, EditedAfter: check.EditedAfter,
		}
		isSame := func(c TurnCheck) bool { return c.Command == latest.Command && c.Kind == latest.Kind }
		if at := slices.IndexFunc(checks, isSame); at >= 0 {
			latest.Runs += checks[at].Runs
			checks = slices.Delete(checks, at, at+1)
		}
		checks = append(checks[max(0, len(checks)+1-maxTurnChecks):], latest)
	}
	return checks
}

func (r *Record) addGit(turn *Turn, own []work.File) {
	uncommitted := len(own)
	if commits := r.work.Change.Commits; len(commits) > 0 {
		for _, commit := range commits {
			subject, _, _ := strings.Cut(commit.Message, "\n")
			turn.Commits = append(turn.Commits, TurnCommit{commit.ID, secret.Scrub(subject, maxTurnCommand)})
		}
		if pushed, known := r.IsPushed(); known {
			turn.Pushed = &pushed
		}
		dirty, known := r.work.Repository.Uncommitted()
		if !known {
			return
		}
		slices.Sort(dirty)
		uncommitted = len(slices.DeleteFunc(own, func(file work.File) bool {
			_, isDirty := slices.BinarySearch(dirty, file.Path)
			return !isDirty
		}))
	}
	turn.Uncommitted = &uncommitted
}
