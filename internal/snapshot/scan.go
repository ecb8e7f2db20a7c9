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

	"onscope/internal/git"
)

// scanner walks folders in parallel. It opens no file.
type scanner struct {
	ctx      context.Context
	excluded []string
	meter    *meter
	// spare holds a token for each goroutine that may still be started.
	spare chan struct{}
	busy  sync.WaitGroup

	mu      sync.Mutex
	batches [][]entry
	// repos holds the roots of the work trees found so far.
	repos map[string]bool
}

// workers is above the number of cores, since on a cold cache most of them wait for the disk.
func workers() int { return min(2*runtime.GOMAXPROCS(0), 16) }

// scan returns the sorted entries of the roots, without the content of any file.
func scan(ctx context.Context, roots, excluded []string, meter *meter) []entry {
	s := &scanner{ctx: ctx, excluded: excluded, meter: meter, spare: make(chan struct{}, workers()), repos: map[string]bool{}}
	for _, root := range roots {
		if repo, found := git.Find(root); found {
			s.addRepository(repo)
		}
		if e, found := s.examine(root); found {
			s.add(e)
		}
	}
	s.busy.Wait()
	// In this order the entries are nearly sorted, which leaves the stable sort little to do.
	slices.SortFunc(s.batches, func(a, b []entry) int { return compareEntries(a[0], b[0]) })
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
	if len(entries) == 0 {
		return
	}
	s.meter.found.Add(int64(len(entries)))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.batches = append(s.batches, entries)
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

// examine returns the entry of a path and, for a folder, sets its walk going.
func (s *scanner) examine(path string) (entry, bool) {
	e, found := s.stat(path)
	if !found || e.kind != folder && filepath.Base(path) != ".git" {
		return e, found
	}
	repo := git.Repo{Root: filepath.Dir(path)}
	if filepath.Base(path) == ".git" && repo.Exists() {
		s.addRepository(repo)
	} else if e.kind == folder {
		s.do(func() { s.list(e, s.examine) })
	}
	return e, true
}

func (s *scanner) stat(path string) (entry, bool) {
	if underAny(s.excluded, path) {
		return entry{}, false
	}
	e, err := lstat(path)
	if err == nil && e.kind == link {
		e.value, err = os.Readlink(path)
	}
	if err != nil {
		return entry{path: path, kind: unknown, problem: cause(err)}, !errors.Is(err, fs.ErrNotExist)
	}
	return e, true
}

// list adds the entries that examine returns for the names in a folder.
func (s *scanner) list(dir entry, examine func(path string) (entry, bool)) {
	if s.ctx.Err() != nil {
		return
	}
	names, err := readNames(dir.path)
	if err != nil {
		dir.problem = cause(err)
		s.add(dir)
		return
	}
	slices.Sort(names)
	prefix := strings.TrimSuffix(dir.path, string(filepath.Separator)) + string(filepath.Separator)
	entries := make([]entry, 0, len(names))
	for _, name := range names {
		if e, found := examine(prefix + name); found {
			entries = append(entries, e)
		}
	}
	s.add(entries...)
}

// cause returns the system's words for an error, without the path that it repeats.
func cause(err error) string {
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return err.Error()
}
