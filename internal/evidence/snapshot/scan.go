package snapshot

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"onscope/internal/evidence/git"
)

// scanner walks folders in parallel. It opens no file.
type scanner struct {
	ctx      context.Context
	excluded []string
	// earlier, if set, supplies the entries of each git index that is unchanged since.
	earlier *Snapshot
	meter   *meter
	// spare holds a token for each goroutine that may still be started.
	spare chan struct{}
	busy  sync.WaitGroup

	mu      sync.Mutex
	batches [][]*entry
	// repos holds the roots of the work trees found so far.
	repos map[string]bool
}

// workers is above the number of cores, since on a cold cache most of them wait for the disk.
func workers() int { return min(2*runtime.GOMAXPROCS(0), 16) }

// scan returns the sorted entries of the roots, without the content of any file.
func scan(ctx context.Context, roots, excluded []string, earlier *Snapshot, meter *meter) []*entry {
	s := &scanner{
		ctx: ctx, excluded: excluded, earlier: earlier, meter: meter,
		spare: make(chan struct{}, workers()), repos: map[string]bool{},
	}
	for _, root := range roots {
		if repo, found := git.Find(root); found {
			s.addRepository(repo)
		}
		s.visit(root, s.examine)
	}
	s.busy.Wait()
	// In this order the entries are nearly sorted, which leaves the stable sort little to do.
	slices.SortFunc(s.batches, func(a, b []*entry) int { return compareEntries(a[0], b[0]) })
	entries := slices.Concat(s.batches...)
	slices.SortStableFunc(entries, compareEntries)
	// A git directory can be reached twice, and a folder that cannot be listed is added again with its problem.
	unique := entries[:0]
	for _, e := range entries {
		switch last := len(unique) - 1; {
		case last < 0 || compareEntries(unique[last], e) != 0:
			unique = append(unique, e)
		case e.problem != "":
			unique[last] = e
		}
	}
	return unique
}

func (s *scanner) add(entries ...entry) {
	batch := pointers(entries)
	slices.SortStableFunc(batch, compareEntries)
	s.addSorted(batch)
}

func (s *scanner) addSorted(batch []*entry) {
	if len(batch) == 0 {
		return
	}
	s.meter.found.Add(int64(len(batch)))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.batches = append(s.batches, batch)
}

// pointers lets a long list be joined and sorted without moving its entries.
func pointers(entries []entry) []*entry {
	list := make([]*entry, len(entries))
	for i := range entries {
		list[i] = &entries[i]
	}
	return list
}

// do runs a job on another goroutine if one is spare, and otherwise at once.
func (s *scanner) do(job func()) {
	select {
	case s.spare <- struct{}{}:
		s.busy.Go(func() {
			job()
			<-s.spare
		})
	default:
		job()
	}
}

// An examiner sets going the walk below an entry, and reports whether the entry itself is kept.
type examiner func(e *entry) bool

func (s *scanner) examine(e *entry) bool {
	if filepath.Base(e.path) == ".git" {
		if repo := (git.Repo{Root: filepath.Dir(e.path)}); repo.Exists() {
			s.addRepository(repo)
			return true
		}
	}
	if e.kind == folder {
		dir := *e
		s.do(func() { s.list(dir, s.examine) })
	}
	return true
}

// visit adds one path.
func (s *scanner) visit(path string, examine examiner) {
	e, err := lstat(path)
	if s.complete(&e, path, err) && examine(&e) {
		s.add(e)
	}
}

// complete finishes the entry that lstat gave, and reports whether there is anything to cover.
func (s *scanner) complete(e *entry, path string, err error) bool {
	if underAny(s.excluded, path) {
		return false
	}
	if err == nil && e.kind == link {
		e.value, err = os.Readlink(path)
	}
	if err != nil {
		*e = entry{path: path, kind: unknown, problem: cause(err)}
	}
	return !errors.Is(err, fs.ErrNotExist)
}

// list adds the entries of a folder.
func (s *scanner) list(dir entry, examine examiner) {
	if s.ctx.Err() != nil {
		return
	}
	entries, err := s.read(dir.path)
	if err != nil {
		dir.problem = cause(err)
		s.add(dir)
		return
	}
	kept := entries[:0]
	for i := range entries {
		if examine(&entries[i]) {
			kept = append(kept, entries[i])
		}
	}
	s.add(kept...)
}

// read closes the folder before the walk goes below it, so that depth costs no file descriptors.
func (s *scanner) read(dir string) ([]entry, error) {
	opened, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	names, err := opened.Readdirnames(0)
	if err != nil {
		return nil, err
	}
	slices.Sort(names)
	prefix := strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator)
	entries := make([]entry, 0, len(names))
	for _, name := range names {
		path := prefix + name
		if e, err := opened.lstat(name, path); s.complete(&e, path, err) {
			entries = append(entries, e)
		}
	}
	return entries, nil
}

// cause returns the system's words for an error, without the path that it repeats.
func cause(err error) string {
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return err.Error()
}
