package change

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"onscope/internal/evidence/git"
	"onscope/internal/work"
)

// comparison holds one root against its baseline.
type comparison struct {
	*baseline
	watch    Watch
	activity Activity
	budget   *budget
	prefix   string

	entries map[string]entry
	// history is empty without git.
	history *history
	origins origins
	// standing are the fresh commits that are still held, and lastCommit the latest of them for each path.
	standing   []*commit
	lastCommit map[string]*commit
	// exposed are the files with uncommitted work that the agent changed or committed.
	exposed []exposedFile
	found   difference
}

// difference is what changed in one root.
type difference struct {
	files       []work.File
	commits     []work.Commit
	uncommitted []work.Uncommitted
	rescues     []Rescue
	head        string
	// imported is set when git changed files in ways that are not the agent's.
	imported bool
	// newRepos are repositories that have appeared inside the root.
	newRepos  []string
	truncated bool
}

func (c *comparison) run(ctx context.Context) (difference, error) {
	c.entries = make(map[string]entry, len(c.Entries))
	for _, e := range c.Entries {
		c.entries[string(e.Path)] = e
	}
	objects := c.repo.Objects(ctx)
	defer objects.Close()
	c.origins = origins{repo: c.repo, objects: objects, budget: c.budget}
	c.history = &history{}
	paths, err := c.candidates(ctx)
	if err != nil {
		return difference{}, err
	}
	paths = ownFirst(c.watch.withoutState(c.Root, slices.AppendSeq(paths, maps.Keys(c.entries))))
	for _, path := range c.namedFirst(paths) {
		if err := c.compareFile(ctx, path); err != nil {
			return difference{}, err
		}
	}
	c.compareIgnored(paths)
	for _, tip := range c.history.branches {
		if err := c.compareBranch(ctx, tip); err != nil {
			return difference{}, err
		}
	}
	c.followUncommitted()
	wasThere := func(root string) bool { return slices.Contains(c.Nested, root) }
	c.found.newRepos = slices.DeleteFunc(c.found.newRepos, wasThere)
	return c.found, ctx.Err()
}

// candidates lists the paths that may have changed, beside those of the baseline's entries.
func (c *comparison) candidates(ctx context.Context) ([]string, error) {
	if c.Source == fromList {
		return nil, nil
	}
	if _, err := os.Stat(c.Root); err != nil {
		return nil, err
	}
	if c.Source == fromWalk {
		listed := walk(ctx, c.Root, c.watch.stateDir)
		c.found.newRepos = listed.repos
		c.found.truncated = listed.truncated || c.Truncated
		return listed.paths, nil
	}
	if err := c.readGit(ctx); err != nil {
		return nil, err
	}
	status := c.history.status
	c.found.head = status.Head
	c.found.newRepos = nestedRoots(c.Root, status)
	return slices.AppendSeq(slices.Collect(maps.Keys(status.Dirty)), maps.Keys(c.history.moved)), nil
}

func (c *comparison) readGit(ctx context.Context) (err error) {
	if c.history, err = readHistory(ctx, c.baseline, c.origins.objects, c.activity); err != nil {
		return err
	}
	c.origins.own = c.history.ownDeltas()
	c.standing = c.history.standing(ctx)
	c.lastCommit = map[string]*commit{}
	for _, made := range c.standing {
		for path := range made.deltas {
			c.lastCommit[path] = made
		}
		if c.activity.committedAt(made.at) {
			c.found.commits = append(c.found.commits, describeCommit(made.id, made.Message, made.deltas, c.prefix))
		}
	}
	if c.origins.checkouts, err = c.history.checkouts(ctx, c.history.head); err != nil {
		return err
	}
	c.origins.imports, err = c.history.imports(ctx)
	c.found.imported = len(c.origins.checkouts)+len(c.origins.imports)+len(c.history.stashed) > 0
	return err
}

// isUnchanged reports whether a file is known not to be the agent's work without reading it.
func (c *comparison) isUnchanged(path string, info fs.FileInfo) bool {
	if e, recorded := c.entries[path]; recorded {
		return e.untouched(info, c.Taken)
	}
	_, dirty := c.history.status.Dirty[path]
	moved, headMoved := c.history.moved[path]
	if headMoved {
		return !dirty && c.origins.explainsWhole(path, moved.New)
	}
	// Where the baseline does not list all that was there, only a file's time tells that it is old.
	isInferred := c.late || c.Truncated
	return isInferred && latest(stampOf(c.locate(path), info)).Before(c.Taken)
}

func (c *comparison) compareFile(ctx context.Context, path string) error {
	location := c.locate(path)
	info, _ := os.Lstat(location)
	if c.isUnchanged(path, info) {
		return c.exposeCommitted(path)
	}
	if !c.budget.admit(c.prefix + path) {
		return ctx.Err()
	}
	after, info := c.budget.fromDisk(location)
	atStart, err := c.atStart(path, c.history.moved)
	if err != nil {
		return err
	}
	file, changed := compare(c.prefix+path, c.origins.before(ctx, path, after, atStart...), after)
	file.ChangedAt = stampOf(location, info)
	file.Named = c.activity.wrote(location)
	var committedAt time.Time
	if made := c.lastCommit[path]; made != nil {
		committedAt = made.at
	}
	file.Unattributed = !c.activity.changed(location, file.ChangedAt, committedAt)
	if changed {
		c.found.files = append(c.found.files, file)
	}
	if file.Unattributed {
		return c.exposeCommitted(path)
	}
	c.expose(path, atStart[0], after)
	return ctx.Err()
}

// atStart returns a file as the turn found it, given how a later commit differs from the start.
// If its uncommitted work may have been put aside since, the committed version follows.
func (c *comparison) atStart(path string, moved map[string]git.Delta) ([]content, error) {
	if e, recorded := c.entries[path]; recorded {
		start, err := c.recall(e)
		if c.history.stashed[path] || c.isOnOtherBranch(path) {
			return []content{start, c.origins.read(git.Blob{ID: e.Committed})}, err
		}
		return []content{start}, err
	}
	if delta, differs := moved[path]; differs {
		return []content{c.origins.read(delta.Old)}, nil
	}
	if c.Truncated {
		return []content{unread(notCopied.With())}, nil
	}
	return []content{c.origins.read(c.history.status.Dirty[path])}, nil
}

// stampOf returns a file's ctime or, for a deleted file, that of the nearest folder that is left.
func stampOf(location string, info fs.FileInfo) time.Time {
	for info == nil && location != filepath.Dir(location) {
		location = filepath.Dir(location)
		info, _ = os.Lstat(location)
	}
	if info == nil {
		return time.Time{}
	}
	return changeTime(info)
}
