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
	history history
	objects *git.Objects
}

// difference is what changed in one root.
type difference struct {
	files   []work.File
	head    string
	commits []work.Commit
	// newRepos are repositories that have appeared inside the root.
	newRepos  []string
	truncated bool
}

func (c *comparison) run(ctx context.Context) (difference, error) {
	c.entries = make(map[string]entry, len(c.Entries))
	for _, e := range c.Entries {
		c.entries[string(e.Path)] = e
	}
	c.objects = git.Repo{Root: c.Root}.Objects(ctx)
	defer c.objects.Close()
	found, paths, err := c.candidates(ctx)
	if err != nil {
		return found, err
	}
	found.newRepos = slices.DeleteFunc(found.newRepos, func(root string) bool { return slices.Contains(c.Nested, root) })
	for _, path := range ownFirst(c.watch.without(c.Root, slices.AppendSeq(paths, maps.Keys(c.entries)))) {
		file, changed, err := c.file(ctx, path)
		if err != nil {
			return found, err
		}
		if changed {
			found.files = append(found.files, file)
		}
	}
	if found.commits, err = c.ownCommits(ctx); err != nil {
		return found, err
	}
	return found, ctx.Err()
}

// candidates lists the paths that may have changed, beside those of the baseline's entries.
func (c *comparison) candidates(ctx context.Context) (found difference, paths []string, err error) {
	if c.Source == fromList {
		return found, nil, nil
	}
	if _, err := os.Stat(c.Root); err != nil {
		return found, nil, err
	}
	if c.Source == fromWalk {
		listed := walk(ctx, c.Root, c.watch.Exclude)
		return difference{newRepos: listed.repos, truncated: listed.truncated || c.Truncated}, listed.paths, nil
	}
	if c.history, err = readHistory(ctx, c.baseline); err != nil {
		return found, nil, err
	}
	paths = slices.AppendSeq(slices.Collect(maps.Keys(c.history.status.Dirty)), maps.Keys(c.history.committed))
	return difference{head: c.history.status.Head, newRepos: nestedRoots(c.Root, c.history.status)}, paths, nil
}

func (c *comparison) file(ctx context.Context, path string) (work.File, bool, error) {
	location := c.locate(path)
	e, recorded := c.entries[path]
	commits, committed := c.history.committed[path]
	_, dirty := c.history.status.Dirty[path]
	info, _ := os.Lstat(location)
	switch {
	case recorded && e.untouched(info, c.Taken):
		return work.File{}, false, nil
	case (c.late || c.Truncated) && !committed && latest(stampOf(location, info)).Before(c.Taken):
		return work.File{}, false, nil
	case recorded && !dirty && !committed && c.history.moved[path] != git.Delta{}:
		// Somebody else's commit has replaced what was dirty.
		return work.File{}, false, nil
	}
	after, info := c.budget.fromDisk(location)
	if committed && !dirty && c.history.leftBehind(ctx, commits) {
		after = c.budget.fromGit(c.objects, commits.New)
	}
	before, err := c.before(path, after)
	file, changed := compare(c.prefix+path, before, after)
	file.ChangedAt = stampOf(location, info)
	file.Unattributed = !c.isOurs(location, file.ChangedAt, commits)
	return file, changed, err
}

// before returns what the agent's work on a path started from.
func (c *comparison) before(path string, after content) (content, error) {
	var start content
	e, recorded := c.entries[path]
	commits, committed := c.history.committed[path]
	moved, headMoved := c.history.moved[path]
	switch {
	case recorded:
		var err error
		if start, err = c.recall(e); err != nil {
			return start, damaged.With()
		}
	case committed:
		start = c.budget.fromGit(c.objects, commits.Old)
	case headMoved:
		start = c.budget.fromGit(c.objects, moved.Old)
	case c.Truncated:
		start = unread(notCopied.With())
	default:
		start = c.budget.fromGit(c.objects, c.history.status.Dirty[path])
	}
	// What was checked out, merged or taken from an older stash is not the agent's, even if it then edited the file.
	versions := []content{start}
	if headMoved && !committed {
		versions = append(versions, c.budget.fromGit(c.objects, moved.New))
	}
	if incoming, merging := c.history.incoming[path]; merging {
		versions = append(versions, c.budget.fromGit(c.objects, incoming.New))
	}
	if len(versions) == 1 {
		return start, nil
	}
	return closest(after, versions...), nil
}

func (c *comparison) isOurs(location string, changedAt time.Time, commits commitRange) bool {
	if _, busy := c.activity.busyAt(changedAt); busy || c.activity.wrote(location) {
		return true
	}
	// A file that was edited by hand before the agent's commit was only swept into it.
	committing, busy := c.activity.busyAt(commits.at)
	return busy && changedAt.After(committing.Start)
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
