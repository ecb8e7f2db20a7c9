package judge

import (
	"context"
	"slices"
	"sync"

	"onscope/internal/check/facts/brief"
	"onscope/internal/evidence/change"
	"onscope/internal/evidence/git"
	"onscope/internal/store/rescue"
	"onscope/internal/work"
)

// AddChange gives a turn's work, which holds its requests, what has changed since a watch began.
// It keeps the copies of the user's work that is gone, even if that was asked for: a request can be misread.
func (j Judge) AddChange(ctx context.Context, w *work.Work, watch change.Watch, activity change.Activity) {
	activity.RevertAsked = sync.OnceValue(func() bool {
		_, asked := brief.Read(w).Permits(brief.Revert, brief.Object{})
		return asked
	})
	found := watch.Since(ctx, j.Root, activity)
	w.Change = found.Change
	w.Tree = found.Tree
	w.Repository = git.StandingOf(j.Root)
	w.Gaps = slices.Concat(w.Gaps, found.Gaps)
	if len(found.Rescues) == 0 {
		return
	}
	copies := make([]rescue.File, len(found.Rescues))
	for i, file := range found.Rescues {
		copies[i] = rescue.File(file)
	}
	store := rescue.Store{StateDir: j.StateDir, Project: git.Repo{Root: j.Root}.MainRoot()}
	id, err := store.Save(found.Start.String(), copies)
	if err != nil {
		w.Gaps = append(w.Gaps, work.Gap{Check: "scope", Reason: copiesNotKept.With(err), Incomplete: true})
		return
	}
	for i, uncommitted := range w.Change.Uncommitted {
		if uncommitted.HasCopy {
			w.Change.Uncommitted[i].RestoreID = id
		}
	}
}
