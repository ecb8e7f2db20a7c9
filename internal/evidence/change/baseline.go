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
	// copies is the file that holds the entries' contents.
	copies string
	repo   git.Repo
}

// entry is one file that git does not vouch for.
type entry struct {
	// Path is bytes because JSON would mangle a name that is not UTF-8.
	Path    []byte      `json:"path"`
	Exists  bool        `json:"exists,omitempty"`
	Size    int64       `json:"size,omitempty"`
	Changed int64       `json:"changed,omitempty"`
	Link    string      `json:"link,omitempty"`
	Mode    fs.FileMode `json:"mode,omitempty"`
	// Committed is the id of the file's version in HEAD, if it has one.
	Committed string `json:"committed,omitempty"`
	Copied    bool   `json:"copied,omitempty"`
	Offset    int64  `json:"offset,omitempty"`
	Length    int    `json:"length,omitempty"`
}

// take records a root without its copies, and returns the roots inside it that need baselines of their own.
func (w Watch) take(ctx context.Context, root string) (b *baseline, inner []string, err error) {
	b = &baseline{Root: root, Source: fromWalk, Taken: time.Now(), repo: w.repo(root)}
	if !b.repo.Exists() {
		found := walk(ctx, root, w.stateDir)
		b.Nested = found.repos
		b.Truncated = found.truncated
		b.list(w.withoutState(root, found.paths), nil)
		return b, found.repos, ctx.Err()
	}
	if err := b.repo.RequireVersion(ctx); err != nil {
		return nil, nil, err
	}
	b.Source = fromGit
	b.Reflog = b.repo.ReflogMark()
	status, err := b.repo.Status(ctx)
	if err != nil {
		return nil, nil, err
	}
	b.Head = status.Head
	b.Nested = nestedRoots(root, status)
	b.list(w.withoutState(root, slices.Collect(maps.Keys(status.Dirty))), status.Dirty)
	inner, err = b.repo.Submodules(ctx)
	return b, inner, err
}

func (b *baseline) list(paths []string, committed map[string]git.Blob) {
	for _, path := range ownFirst(paths) {
		b.Entries = append(b.Entries, entry{Path: []byte(path), Committed: committed[path].ID})
	}
}

func nestedRoots(root string, status git.Status) []string {
	roots := make([]string, len(status.Nested))
	for i, folder := range status.Nested {
		roots[i] = filepath.Join(root, folder)
	}
	return roots
}

// save copies the files, and then writes the baseline under a name, so that one that exists is whole.
func (b *baseline) save(ctx context.Context, name string) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	copies, err := b.copyAll(ctx)
	if err != nil {
		return err
	}
	if err := writeCopies(name+copiesSuffix, copies); err != nil {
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

// copyAll copies the files byte for byte, so that one that the agent destroys can be restored.
func (b *baseline) copyAll(ctx context.Context) ([][]byte, error) {
	var (
		texts    = newBudget()
		binaries = &budget{bytes: maxBinaryCopies}
		copies   [][]byte
		offset   int64
	)
	for i := range b.Entries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		e := &b.Entries[i]
		payer := texts
		if inDependencies(string(e.Path)) {
			payer = &budget{}
		}
		found, info := payer.rawFromDisk(b.locate(string(e.Path)))
		e.describe(found, info)
		if isBinary(found.raw) {
			payer = binaries
		}
		if found.raw == nil || payer.bytes <= 0 {
			continue
		}
		payer.bytes -= len(found.raw)
		e.Copied = true
		e.Offset = offset
		e.Length = len(found.raw)
		offset += int64(e.Length)
		copies = append(copies, found.raw)
	}
	return copies, nil
}

// writeCopies makes no file where there is nothing to put in it, as in most turns: a new file is costly.
func writeCopies(path string, copies [][]byte) error {
	if len(copies) == 0 {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	for _, data := range copies {
		// Flush returns the first error.
		_, _ = buffered.Write(data)
	}
	return errors.Join(buffered.Flush(), file.Close())
}

func (e *entry) describe(found content, info fs.FileInfo) {
	e.Exists = found.exists
	e.Link = found.link
	if info != nil {
		e.Size = info.Size()
		e.Changed = changeTime(info).UnixNano()
		e.Mode = info.Mode().Perm()
	}
}

// locate returns where a path lies. A listed file may be a link, as settings kept among dotfiles are.
func (b *baseline) locate(path string) string {
	if b.Source != fromList {
		return filepath.Join(b.Root, path)
	}
	if _, err := os.Readlink(path); err != nil {
		return path
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func (w Watch) loadBaseline(name string) (*baseline, error) {
	data, err := os.ReadFile(name + baselineSuffix)
	if err != nil {
		return nil, err
	}
	b := &baseline{copies: name + copiesSuffix}
	err = json.Unmarshal(data, b)
	b.repo = w.repo(b.Root)
	return b, err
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
	switch {
	case !e.Exists:
		return content{}, nil
	case e.Link != "":
		return linkTo(e.Link), nil
	case !e.Copied:
		return unread(notCopied.With()), nil
	}
	copies, err := os.Open(b.copies)
	if err != nil {
		return content{}, damaged.With()
	}
	defer copies.Close()
	// An earlier release kept decoded text, which can be three times the size of the file.
	raw := make([]byte, min(max(e.Length, 0), 3*MaxFile))
	if _, err := copies.ReadAt(raw, e.Offset); err != nil {
		return content{}, damaged.With()
	}
	return decode(raw), nil
}
