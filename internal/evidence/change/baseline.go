package change

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"onscope/internal/evidence/git"
)

// source says how a baseline finds its files.
type source string

const (
	fromGit  source = "git"
	fromWalk source = "walk"
	// fromList is for single files, named by absolute paths.
	fromList source = "list"
)

// baseline is one root's state at the start of a turn: what git vouches for, and private copies of the rest.
type baseline struct {
	Root   string    `json:"root"`
	Source source    `json:"source"`
	Taken  time.Time `json:"taken"`
	Head   string    `json:"head,omitempty"`
	// Reflog is the place in HEAD's reflog at that time.
	Reflog  int64   `json:"reflog,omitempty"`
	Entries []entry `json:"entries"`
	// Nested are the roots of the repositories inside this one that were there already.
	Nested []string `json:"nested,omitempty"`
	// Truncated is set when the folder had more files than a walk takes in.
	Truncated bool `json:"truncated,omitempty"`

	// late is set for a baseline that was not taken, but inferred afterwards from the times of files and commits.
	late bool
	// copies is the file that holds the entries' texts.
	copies string
}

// entry is one file that git does not vouch for.
type entry struct {
	// Path is bytes because JSON would mangle a name that is not UTF-8.
	Path    []byte `json:"path"`
	Exists  bool   `json:"exists,omitempty"`
	Size    int64  `json:"size,omitempty"`
	Changed int64  `json:"changed,omitempty"`
	Link    string `json:"link,omitempty"`
	Copied  bool   `json:"copied,omitempty"`
	Offset  int64  `json:"offset,omitempty"`
	Length  int    `json:"length,omitempty"`
}

// take records a root, and returns the roots inside it that need baselines of their own.
func take(ctx context.Context, root, exclude string) (b *baseline, paths, inner []string, err error) {
	b = &baseline{Root: root, Source: fromWalk, Taken: time.Now()}
	repo := git.Repo{Root: root}
	if !repo.Exists() {
		found := walk(ctx, root, exclude)
		b.Nested, b.Truncated = found.repos, found.truncated
		return b, found.paths, found.repos, ctx.Err()
	}
	b.Source, b.Reflog = fromGit, repo.ReflogSize()
	status, err := repo.Status(ctx)
	if err != nil {
		return nil, nil, nil, err
	}
	b.Head, b.Nested = status.Head, nestedRoots(root, status)
	inner, err = repo.Submodules(ctx)
	return b, slices.Collect(maps.Keys(status.Dirty)), inner, err
}

func nestedRoots(root string, status git.Status) []string {
	roots := make([]string, len(status.Nested))
	for i, folder := range status.Nested {
		roots[i] = filepath.Join(root, folder)
	}
	return roots
}

// save copies the files, and then writes the baseline under a name, so that one that exists is whole.
func (b *baseline) save(ctx context.Context, name string, paths []string) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	copies, err := os.OpenFile(name+copiesSuffix, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(b.copyAll(ctx, paths, bufio.NewWriter(copies)), copies.Close()); err != nil {
		return err
	}
	data, err := json.Marshal(b)
	if err != nil {
		return err
	}
	if err := os.WriteFile(name+".new", data, 0o600); err != nil {
		return err
	}
	return os.Rename(name+".new", name+baselineSuffix)
}

func (b *baseline) copyAll(ctx context.Context, paths []string, copies *bufio.Writer) error {
	remaining, offset := newBudget(), int64(0)
	for _, path := range ownFirst(paths) {
		if err := ctx.Err(); err != nil {
			return err
		}
		allowed := remaining
		if inDependencies(path) {
			allowed = new(budget)
		}
		found, info := allowed.fromDisk(b.locate(path))
		e := entry{Path: []byte(path), Exists: found.exists, Link: found.link}
		if info != nil {
			e.Size, e.Changed = info.Size(), changeTime(info).UnixNano()
		}
		if found.exists && found.unread.IsZero() {
			e.Copied, e.Offset, e.Length = true, offset, len(found.text)
			offset += int64(len(found.text))
			if _, err := copies.WriteString(found.text); err != nil {
				return err
			}
		}
		b.Entries = append(b.Entries, e)
	}
	return copies.Flush()
}

// locate returns where a path lies. A listed file may be a link, as settings kept among dotfiles are.
func (b *baseline) locate(path string) string {
	if b.Source != fromList {
		return filepath.Join(b.Root, path)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func loadBaseline(name string) (*baseline, error) {
	data, err := os.ReadFile(name + baselineSuffix)
	if err != nil {
		return nil, err
	}
	b := &baseline{copies: name + copiesSuffix}
	return b, json.Unmarshal(data, b)
}

// untouched reports whether a file's size and ctime vouch that it is as the entry found it.
func (e entry) untouched(info fs.FileInfo, taken time.Time) bool {
	if info == nil || !e.Exists {
		return info == nil && !e.Exists
	}
	changed := changeTime(info)
	// An edit in the same tick as the copy leaves the ctime as it was, so only the text can tell.
	racy := e.Copied && !latest(changed).Before(taken)
	return info.Size() == e.Size && changed.UnixNano() == e.Changed && !racy
}

// recall returns an entry's content.
func (b *baseline) recall(e entry) (content, error) {
	if !e.Copied {
		if !e.Exists {
			return content{}, nil
		}
		found := unread(notCopied.With())
		found.link = e.Link
		return found, nil
	}
	copies, err := os.Open(b.copies)
	if err != nil {
		return content{}, err
	}
	defer copies.Close()
	// Decoding can triple a file's size, and no more.
	text := make([]byte, min(max(e.Length, 0), 3*MaxFile))
	_, err = copies.ReadAt(text, e.Offset)
	return content{exists: true, text: string(text)}, err
}
