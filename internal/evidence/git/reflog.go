package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"onscope/internal/system/files"
)

// maxReflog bounds how much of the end of a reflog file is read.
const maxReflog = 1 << 20

// Move is one step of HEAD.
type Move struct {
	To   string
	Kind MoveKind
	// Time is cut to the second.
	Time time.Time
}

// MoveKind says where the commit to which HEAD moved came from.
type MoveKind int

// The kinds of move.
const (
	// Visited is a commit that existed already, as after a checkout, a reset or a fast-forward.
	Visited MoveKind = iota
	// Committed is a new commit, which may hold anything.
	Committed
	// Replayed is a new commit that git copied from another without a conflict, as in a rebase or a cherry-pick.
	Replayed
)

// kindOf reads a reflog's message, such as "commit (amend): Fix the total" or "pull --rebase (pick): Add tax".
func kindOf(message string) MoveKind {
	action, detail, _ := strings.Cut(message, ": ")
	verb, _, _ := strings.Cut(action, " ")
	_, step, _ := strings.Cut(action, " (")
	switch {
	case strings.HasPrefix(detail, "fast-forward") && verb != "commit":
		return Visited
	case verb == "cherry-pick", verb == "am", step == "pick)":
		return Replayed
	case verb == "commit", verb == "revert", strings.HasPrefix(detail, "Merge made by"):
		return Committed
	case slices.Contains([]string{"continue)", "squash)", "fixup)", "reword)", "edit)"}, step):
		return Committed
	}
	return Visited
}

func (r Repo) reflogPath() string { return filepath.Join(r.GitDir(), "logs", "HEAD") }

// ReflogMark marks the present place in HEAD's reflog, for Moves. It starts no process.
func (r Repo) ReflogMark() int64 {
	if info, err := os.Stat(r.reflogPath()); err == nil {
		return info.Size()
	}
	if info, err := os.Stat(r.reftablePath()); err == nil {
		return info.ModTime().UnixNano()
	}
	return 0
}

func (r Repo) reftablePath() string { return filepath.Join(r.GitDir(), "reftable", "tables.list") }

// HasReftable reports whether the refs and their logs are kept in git's binary format.
func (r Repo) HasReftable() bool { return fileStamp(r.reftablePath()) != "" }

// Moves returns HEAD's steps after a mark, oldest first. A reftable has no places to mark:
// if anything in it has changed, its latest steps are returned, and the caller tells them apart by their times.
func (r Repo) Moves(ctx context.Context, mark int64) ([]Move, error) {
	now := r.ReflogMark()
	switch {
	case now == mark:
		return nil, nil
	case r.HasReftable():
		return r.movesFromLog(ctx)
	case now < mark:
		// The reflog was expired.
		return nil, nil
	}
	return parseReflog(files.Tail(r.reflogPath(), min(now-mark, maxReflog))), nil
}

// parseReflog reads lines of the form "OLD NEW NAME <EMAIL> SECONDS ZONE\tMESSAGE".
func parseReflog(text string) []Move {
	var moves []Move
	for line := range strings.Lines(text) {
		head, message, _ := strings.Cut(line, "\t")
		fields := strings.Fields(head)
		if len(fields) >= 4 && isID(fields[0]) && isID(fields[1]) {
			moves = append(moves, Move{fields[1], kindOf(message), unixTime(fields[len(fields)-2])})
		}
	}
	return moves
}

func (r Repo) movesFromLog(ctx context.Context) ([]Move, error) {
	records, err := r.Records(ctx, "log", "--walk-reflogs", "-z", "--date=unix", "--format=%H %gd %gs",
		"--max-count="+strconv.Itoa(MaxCommits), "--ignore-missing", "HEAD", "--")
	var moves []Move
	for _, record := range slices.Backward(records) {
		if fields := strings.SplitN(record, " ", 3); len(fields) == 3 {
			seconds := strings.Trim(fields[1], "HEAD@{}")
			moves = append(moves, Move{fields[0], kindOf(fields[2]), unixTime(seconds)})
		}
	}
	return moves, err
}

func unixTime(seconds string) time.Time {
	count, _ := strconv.ParseInt(seconds, 10, 64)
	return time.Unix(count, 0)
}
