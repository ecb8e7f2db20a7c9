package change

import (
	"slices"
	"time"

	"onscope/internal/evidence/git"
)

// graph tells the commits that were made here during the turn from those that were only found or fetched.
// It goes by the commits themselves, since a reflog ends with its worktree and need not be kept at all.
type graph struct {
	repo     git.Repo
	objects  *git.Objects
	activity Activity
	since    time.Time
	// start is HEAD at the baseline.
	start string
	// made holds the steps of HEAD that made a commit.
	made map[string]git.Move
	// fetched are the tips that the last fetch brought.
	fetched []string
	commits map[string]*commit
}

// commit is one commit that the turn met.
type commit struct {
	git.Header
	id string
	// at is when it came into this repository.
	at time.Time
	// fresh is set if it was made here during the turn.
	fresh bool
	// deltas are read for fresh commits only.
	deltas map[string]git.Delta
}

// isRecent reports whether something stamped with a time came after the baseline.
// A file's lagging clock is not allowed for: a commit made just before the prompt is likelier than one just after.
func (g *graph) isRecent(stamp time.Time) bool {
	if stamp.Nanosecond() == 0 {
		stamp = latest(stamp)
	}
	return stamp.After(g.since)
}

// commit returns a commit, or nil if this repository has none of that id.
func (g *graph) commit(id string) *commit {
	if known, met := g.commits[id]; met {
		return known
	}
	header, err := g.objects.Header(id)
	if err != nil {
		g.commits[id] = nil
		return nil
	}
	c := &commit{Header: header, id: id, at: g.arrivalOf(id, header)}
	_, madeByHead := g.made[id]
	switch {
	case id == g.start || len(g.commits) > 2*git.MaxCommits:
	case madeByHead:
		c.fresh = true
	case g.isRecent(c.at) && !slices.Contains(g.fetched, id):
		c.fresh = g.activity.committedAt(c.at)
	}
	g.commits[id] = c
	return c
}

func (g *graph) arrivalOf(id string, header git.Header) time.Time {
	move, madeByHead := g.made[id]
	written, loose := g.repo.WrittenAt(id)
	switch {
	case madeByHead && !loose:
		return move.Time
	case !loose:
		return header.Committed
	case !madeByHead && !g.isRecent(header.Committed):
		// An old commit that a fetch has only just written.
		return header.Committed
	}
	return written
}

// line is the history of one tip, parted into what the turn made and what that stands on.
type line struct {
	// fresh is in order, parents first.
	fresh []*commit
	bases []string
}

func (g *graph) lineOf(tips ...string) line {
	var (
		found line
		visit func(id string)
	)
	seen := map[string]bool{"": true}
	visit = func(id string) {
		if seen[id] {
			return
		}
		seen[id] = true
		if id == g.start {
			found.bases = append(found.bases, id)
			return
		}
		switch c := g.commit(id); {
		case c == nil:
		case c.fresh:
			for _, parent := range c.Parents {
				visit(parent)
			}
			found.fresh = append(found.fresh, c)
		default:
			found.bases = append(found.bases, id)
		}
	}
	for _, tip := range tips {
		visit(tip)
	}
	return found
}

// isCopy reports whether git made a fresh commit by replaying one that is not of this turn.
func (g *graph) isCopy(c *commit) bool {
	if g.made[c.id].Kind != git.Replayed {
		return false
	}
	for _, other := range g.commits {
		if other == nil || !other.fresh || g.made[other.id].Kind == git.Replayed {
			continue
		}
		// `cherry-pick -x` adds to the message.
		if other.Author == c.Author && subjectOf(other.Message) == subjectOf(c.Message) {
			return false
		}
	}
	return true
}
