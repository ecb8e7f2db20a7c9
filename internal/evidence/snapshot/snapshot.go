// Package snapshot records the state of folders, and later lists what changed in them.
//
// It is evidence, so it trusts nothing that an agent or a repository controls: no ignore
// file, no git setting and no modification time. What it could not examine, it says.
package snapshot

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"onscope/internal/evidence/git"
	"onscope/internal/system/files"
)

// Options adjust [Take] and [Snapshot.Diff]. The zero value is the thorough default.
type Options struct {
	// StatOnly makes Take read no file that its change time can vouch for, so that it is quick beside a
	// large tree. Every write is still noticed, but one that leaves the same bytes shows as [Touched].
	StatOnly bool
	// Rehash makes Diff read every file again, whatever its change time says.
	Rehash bool
	// Exclude names files and folders to leave out, such as the snapshot's own file. The scope statement lists them.
	Exclude []string
	// Progress, if set, is called a few times a second during a long run, never concurrently.
	Progress func(Progress)
}

// Snapshot is the state of some folders at one time.
type Snapshot struct {
	taken    time.Time
	statOnly bool
	// roots, excluded and every entry's path are absolute.
	roots    []string
	excluded []string
	// entries are sorted by compareEntries.
	entries []*entry
}

// kind is the type of an entry. Its value is stored in snapshot files.
type kind byte

const (
	regularFile kind = 'f'
	folder      kind = 'd'
	link        kind = 'l'
	// special is a FIFO, a socket or a device, which is never opened.
	special kind = 's'
	// unknown is a name whose very type could not be read.
	unknown kind = '?'
	// repository stands for the git state of the work tree at its path; gitFact is one item of that state.
	repository kind = 'r'
	gitFact    kind = 'g'
)

// entry is one thing that a snapshot covers.
type entry struct {
	path string
	// item is empty for a file. For a repository it is repositoryItem, and for a gitFact it starts with that.
	item string
	kind kind
	// mode holds the permission bits, and for a special file its type.
	mode     uint32
	uid, gid uint32
	size     int64
	// stamp is that of a regular file, and for a repository that of its index.
	stamp stamp
	// value is a file's SHA-256 (empty if it was not read), a link's target or a fact's value.
	value string
	// problem says why the content, or what lies below, is not covered.
	problem string
}

// stamp is what the kernel changes on every write. A program can set mtime back, but not ctime.
type stamp struct {
	ctime, mtime int64
	inode        uint64
}

// A file system's clock moves in ticks, and a second write within one tick leaves the same ctime.
const (
	fineTick   = 50 * time.Millisecond
	coarseTick = 2*time.Second + fineTick
)

// vouches reports whether any write after the given time must change the stamp.
func (s stamp) vouches(since time.Time) bool {
	tick := fineTick
	if s.ctime%int64(time.Second) == 0 {
		tick = coarseTick
	}
	return s.ctime != 0 && s.ctime < since.Add(-tick).UnixNano()
}

func compareEntries(a, b *entry) int {
	return cmp.Or(strings.Compare(a.path, b.path), strings.Compare(a.item, b.item))
}

// find returns where an entry is, or would be.
func (s *Snapshot) find(path, item string) (at int, found bool) {
	return slices.BinarySearchFunc(s.entries, &entry{path: path, item: item}, compareEntries)
}

// Take records the files under the paths, and the state of each git repository that holds one or lies within.
// A path that is a symbolic link is followed; no link below it is.
func Take(ctx context.Context, paths []string, options Options) (*Snapshot, error) {
	if len(paths) == 0 {
		return nil, noPaths.With()
	}
	s := &Snapshot{taken: time.Now(), statOnly: options.StatOnly, roots: outermost(resolve(paths))}
	for _, root := range s.roots {
		if _, err := lstat(root); err != nil {
			return nil, missingRoot.With(root, cause(err))
		}
	}
	s.exclude(options.Exclude)
	meter := startMeter(options.Progress)
	defer meter.stop()
	s.entries = scan(ctx, s.roots, s.excluded, nil, meter)
	var unread []*entry
	for _, e := range s.entries {
		stampSuffices := s.statOnly && e.stamp.vouches(s.taken)
		if e.kind == regularFile && e.problem == "" && !stampSuffices {
			unread = append(unread, e)
		}
	}
	hashAll(ctx, unread, meter)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

// exclude adds those of the paths that lie within the snapshot.
func (s *Snapshot) exclude(paths []string) {
	covered := slices.Clone(s.roots)
	for _, root := range s.roots {
		// The git folder of a linked work tree lies outside it.
		if repo, found := git.Find(root); found {
			covered = append(covered, files.Resolve(repo.CommonDir()))
		}
	}
	inside := slices.DeleteFunc(resolve(paths), func(path string) bool { return !underAny(covered, path) })
	s.excluded = outermost(append(inside, s.excluded...))
}

func resolve(paths []string) []string {
	resolved := make([]string, len(paths))
	for i, path := range paths {
		// Links come first, since "link/.." is not the folder that holds the link.
		path = files.Resolve(path)
		if absolute, err := filepath.Abs(path); err == nil {
			path = files.Resolve(absolute)
		}
		resolved[i] = path
	}
	return resolved
}

// outermost drops each path that repeats another or lies within it.
func outermost(paths []string) []string {
	var kept []string
	for _, path := range paths {
		if !underAny(kept, path) {
			kept = append(slices.DeleteFunc(kept, func(other string) bool { return under(path, other) }), path)
		}
	}
	return kept
}

// under reports whether a clean path is dir or lies within it.
func under(dir, path string) bool {
	rest, found := strings.CutPrefix(path, strings.TrimSuffix(dir, string(filepath.Separator)))
	endsName := rest == "" || rest[0] == filepath.Separator
	return found && endsName
}

func underAny(dirs []string, path string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return under(dir, path) })
}
