package snapshot

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"onscope/internal/evidence/git"
	"onscope/internal/system/files"
	"onscope/internal/text/pathname"
)

// GitTimeout bounds the reading of one repository's refs and index.
const GitTimeout = 30 * time.Second

// The starts of the items of a repository.
const (
	repositoryItem = "git:"
	headItem       = repositoryItem + "HEAD"
	refItem        = repositoryItem + "ref:"
	stashItem      = repositoryItem + "stash:"
	indexItem      = repositoryItem + "index:"
)

// unwatched lists what in a git directory is not compared as a file: storage that git rearranges
// even while it only reads, and what is covered by its meaning instead.
var unwatched = []string{
	"HEAD", "refs", "packed-refs", "reftable", "index", "sharedindex.*", "logs", "modules", "worktrees/*/*",
	"info/refs", "ORIG_HEAD", "FETCH_HEAD", "AUTO_MERGE", "COMMIT_EDITMSG", "*.lock", "gc.*", "fsmonitor--daemon*",
	"rr-cache", "lfs",
}

// addRepository adds a work tree's git state, once.
func (s *scanner) addRepository(repo git.Repo) {
	s.mu.Lock()
	seen := s.repos[repo.Root]
	s.repos[repo.Root] = true
	s.mu.Unlock()
	if seen {
		return
	}
	s.do(func() { s.addGitFacts(repo) })
	for _, dir := range slices.Compact([]string{files.Resolve(repo.GitDir()), files.Resolve(repo.CommonDir())}) {
		// A .git file is part of the tree and may point anywhere, so the folder must look like git's own.
		if _, err := lstat(filepath.Join(dir, "HEAD")); err != nil {
			continue
		}
		s.visit(dir, s.gitExaminer(dir))
	}
}

// gitExaminer examines what lies within a git directory: config, hooks, exclude lists, a merge under way.
func (s *scanner) gitExaminer(gitDir string) examiner {
	return func(e *entry) bool {
		relative, _ := pathname.Within(gitDir, e.path)
		if relative == "objects" {
			s.visit(filepath.Join(e.path, "info", "alternates"), func(*entry) bool { return true })
			return false
		}
		if slices.ContainsFunc(unwatched, func(pattern string) bool {
			// The patterns are constant and well formed.
			matched, _ := path.Match(pattern, relative)
			return matched
		}) {
			return false
		}
		if e.kind == folder {
			s.list(*e, s.gitExaminer(gitDir))
		}
		// Git makes this folder when it packs, and what it holds speaks for itself.
		return relative != "info"
	}
}

// factList gathers the git state of one work tree.
type factList struct {
	ctx     context.Context
	repo    git.Repo
	entries []entry
}

func (s *scanner) addGitFacts(repo git.Repo) {
	ctx, cancel := context.WithTimeout(s.ctx, GitTimeout)
	defer cancel()
	whole := entry{path: repo.Root, item: repositoryItem, kind: repository, stamp: indexStamp(repo)}
	facts := factList{ctx: ctx, repo: repo, entries: []entry{whole}}
	reads := []func() error{facts.confirm, facts.head, facts.refs}
	index, isVouched := s.earlier.vouchedIndex(&whole)
	if !isVouched {
		reads = append(reads, facts.index)
	}
	for _, read := range reads {
		if err := read(); err != nil {
			whole.problem = err.Error()
			s.add(whole)
			return
		}
	}
	s.add(facts.entries...)
	s.addSorted(index)
}

// indexStamp returns the stamp of the index file, or none if the entries may also lie in another file.
func indexStamp(repo git.Repo) stamp {
	siblings, err := os.ReadDir(repo.GitDir())
	isSplitIndex := func(e os.DirEntry) bool { return strings.HasPrefix(e.Name(), "sharedindex.") }
	if err != nil || slices.ContainsFunc(siblings, isSplitIndex) {
		return stamp{}
	}
	// What is missing or no regular file has no stamp.
	index, _ := lstat(filepath.Join(repo.GitDir(), "index"))
	return index.stamp
}

// vouchedIndex returns the index entries that s holds of a repository, if the index has not been written since.
// s may be nil.
func (s *Snapshot) vouchedIndex(now *entry) (entries []*entry, isVouched bool) {
	if s == nil {
		return nil, false
	}
	at, found := s.find(now.path, repositoryItem)
	if !found || s.entries[at].problem != "" || s.entries[at].stamp != now.stamp || !now.stamp.vouches(s.taken) {
		return nil, false
	}
	first, _ := s.find(now.path, indexItem)
	rest := s.entries[first:]
	end := sort.Search(len(rest), func(i int) bool {
		return rest[i].path != now.path || !strings.HasPrefix(rest[i].item, indexItem)
	})
	return rest[:end], true
}

func (f *factList) add(item, value string) {
	f.entries = append(f.entries, entry{path: f.repo.Root, item: item, kind: gitFact, value: value})
}

func (f *factList) run(terminator string, args ...string) ([]string, error) {
	out, err := f.repo.Output(f.ctx, args...)
	records := strings.Split(string(out), terminator)
	return records[:len(records)-1], err
}

// confirm fails if git passes over a damaged git directory, and would answer for a repository further up.
func (f *factList) confirm() error {
	prefix, err := f.repo.Line(f.ctx, "rev-parse", "--show-prefix")
	if err == nil && prefix != "" {
		return errors.New("not a git repository")
	}
	return err
}

func (f *factList) head() error {
	lines, err := f.run("\n", "symbolic-ref", "--quiet", "HEAD")
	if git.IsNo(err) {
		lines, err = f.run("\n", "rev-parse", "HEAD")
	}
	f.add(headItem, strings.Join(lines, " "))
	return err
}

func (f *factList) refs() error {
	const nameAndTarget = "%(refname) %(if)%(symref)%(then)%(symref)%(else)%(objectname)%(end)"
	lines, err := f.run("\n", "for-each-ref", "--format="+nameAndTarget)
	for _, line := range lines {
		if name, target, _ := strings.Cut(line, " "); name != "refs/stash" {
			f.add(refItem+name, target)
		} else if err == nil {
			err = f.stashes(target)
		}
	}
	return err
}

// stashes goes by commit, since dropping one stash renumbers the others.
func (f *factList) stashes(newest string) error {
	commits, err := f.run("\n", "rev-list", "--walk-reflogs", "refs/stash", "--")
	copies := map[string]int{newest: 0}
	for _, commit := range commits {
		copies[commit]++
	}
	for commit, count := range copies {
		f.add(stashItem+commit, strconv.Itoa(count))
	}
	return err
}

// index records each entry's flags, mode, object and stage. The index's bytes change whenever git status runs.
func (f *factList) index() error {
	records, err := f.run("\x00", "ls-files", "-z", "--stage", "-v")
	f.entries = slices.Grow(f.entries, len(records))
	for _, record := range records {
		state, name, _ := strings.Cut(record, "\t")
		// The stages of a conflict follow each other.
		if last := &f.entries[len(f.entries)-1]; last.item == indexItem+name {
			last.value += ", " + state
		} else {
			f.add(indexItem+name, state)
		}
	}
	return err
}
