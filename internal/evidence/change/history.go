package change

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"onscope/internal/evidence/git"
	"onscope/internal/system/files"
)

// history is what git knows of a work tree's life since its baseline.
type history struct {
	repo   git.Repo
	status git.Status
	// moved is how HEAD's files differ from the baseline's HEAD, for any reason.
	moved map[string]git.Delta
	// committed is the part of that, and of other branches, that was authored here.
	committed map[string]commitRange
	authored  []git.Move
	// incoming is what a merge in progress brings.
	incoming map[string]git.Delta
	// settled is set when HEAD has not moved since the last authored commit.
	settled bool
	onRef   map[string]bool
}

// commitRange is a path's version before the first and after the last authored commit that touched it.
type commitRange struct {
	git.Delta
	last string
	at   time.Time
}

func readHistory(ctx context.Context, b *baseline) (history, error) {
	h := history{repo: git.Repo{Root: b.Root}, committed: map[string]commitRange{}, onRef: map[string]bool{}}
	var err error
	if h.status, err = h.repo.Status(ctx); err != nil {
		return h, err
	}
	moves, start := h.repo.Moves(b.Reflog), b.Head
	if b.late {
		moves = slices.DeleteFunc(moves, func(move git.Move) bool { return latest(move.Time).Before(b.Taken) })
		start = h.status.Head
	}
	if len(moves) == 0 && start != h.status.Head && h.status.Head != "" {
		if moves, err = h.repo.MovesByDate(ctx, start, h.status.Head, b.Taken); err != nil {
			return h, err
		}
	}
	if h.moved, err = h.repo.Diff(ctx, start, h.status.Head); err != nil {
		return h, err
	}
	if err := h.readCommits(ctx, moves); err != nil {
		return h, err
	}
	for _, name := range []string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD"} {
		if id, _ := files.ReadText(filepath.Join(h.repo.GitDir(), name)); id != "" && h.incoming == nil && id[0] != '-' {
			// Without it, the other side's lines are merely taken for new.
			h.incoming, _ = h.repo.Diff(ctx, h.status.Head, strings.SplitN(id, "\n", 2)[0])
		}
	}
	return h, nil
}

func (h *history) readCommits(ctx context.Context, moves []git.Move) error {
	for _, move := range moves {
		if !move.Authored {
			h.settled = h.settled && move.From == move.To
			continue
		}
		deltas, err := h.repo.Diff(ctx, move.From, move.To)
		if err != nil {
			return err
		}
		for path, delta := range deltas {
			if earlier, touched := h.committed[path]; touched {
				delta.Old = earlier.Old
			}
			h.committed[path] = commitRange{delta, move.To, move.Time}
		}
		h.settled = true
		h.authored = append(h.authored, move)
	}
	return nil
}

// leftBehind reports whether the agent's version of a path lives on in a commit that HEAD has since moved from:
// it switched back to another branch, or merged other people's work on top.
func (h *history) leftBehind(ctx context.Context, commits commitRange) bool {
	if h.settled && commits.last == h.status.Head {
		return false
	}
	kept, known := h.onRef[commits.last]
	if !known {
		// If git cannot tell, the work tree is judged as it stands.
		kept, _ = h.repo.OnSomeRef(ctx, commits.last)
		h.onRef[commits.last] = kept
	}
	return kept
}
