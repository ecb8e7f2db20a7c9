package install

import (
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/agent/wiring"
	"onscope/internal/system/child"
	"onscope/internal/system/files"
)

// draftPrefix starts the name of a file that is being written.
const draftPrefix = ".onscope-draft-"

// Apply carries the plan out. If a file cannot be written, those before it are put back.
func (p *Plan) Apply() error {
	// The work takes milliseconds, and is better finished than left half done.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, child.EndingSignals()...)
	defer signal.Stop(interrupts)
	for _, e := range p.edits {
		removeDrafts(filepath.Dir(e.target))
	}
	removeDrafts(p.tree.GitDir())
	edits := p.changed()
	for _, e := range edits {
		if now, err := readContent(e.path); err != nil || now != e.before {
			return raced.With(e.path)
		}
	}
	if err := p.receipts.keep(edits, p.isTop); err != nil {
		p.Warnings = append(p.Warnings, noReceipt.With(err))
	}
	for i, e := range edits {
		if err := p.write(e, e.after); err != nil {
			p.prune(filepath.Dir(e.path))
			return p.undo(edits[:i], cannotWrite.With(e.path, err))
		}
	}
	for _, e := range edits {
		if e.renewsReceipt && e.receipt == nil {
			p.receipts.drop(e.target)
		}
	}
	return nil
}

func (p *Plan) undo(done []*edit, cause error) error {
	for _, e := range slices.Backward(done) {
		if err := p.write(e, e.before); err != nil {
			cause = notUndone.With(cause, e.path, err)
		}
	}
	return cause
}

func (p *Plan) write(e *edit, to content) error {
	if to.exists {
		return p.replace(e.target, []byte(to.text))
	}
	if err := os.Remove(e.target); err != nil {
		return err
	}
	p.prune(filepath.Dir(e.path))
	return nil
}

// replace writes a file in one step, and leaves no draft among the project's files even if the process is killed.
func (p *Plan) replace(target string, data []byte) error {
	perm := fs.FileMode(0o644)
	if info, err := os.Stat(target); err == nil {
		if files.HasOtherNames(target) {
			return overwrite(target, data)
		}
		perm = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	// The git folder of a linked work tree may be on another disk, from which no file can be moved.
	if _, inGit := p.tree.Name(target); inGit && moveDraft(p.tree.GitDir(), target, data, perm) == nil {
		return nil
	}
	return moveDraft(filepath.Dir(target), target, data, perm)
}

func moveDraft(draftFolder, target string, data []byte, perm fs.FileMode) error {
	draft, err := os.CreateTemp(draftFolder, draftPrefix)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(data)
	if err := errors.Join(err, draft.Chmod(perm), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), target)
}

// overwrite keeps a file's hard links, which a move would split. It cuts the file last, so that it is never empty.
func overwrite(target string, data []byte) error {
	file, err := os.OpenFile(target, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil {
		err = file.Truncate(int64(len(data)))
	}
	return errors.Join(err, file.Close())
}

// removeDrafts clears up after a run that was killed.
func removeDrafts(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), draftPrefix) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

// isTop reports whether a folder is one that init never makes: the project, the one that it is run in, or the home.
func (p *Plan) isTop(dir string) bool {
	return dir == p.tree.Root || dir == p.folder || dir == wiring.PlacesAt(p.folder).Home
}

// prune removes a folder, and those above it, while they are empty and were not there before init.
func (p *Plan) prune(dir string) {
	for ; !p.isTop(dir); dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() || !isEmptyDir(dir) {
			return
		}
		if _, wasThere := p.receipts.load(dir); wasThere {
			p.receipts.drop(dir)
			return
		}
		if os.Remove(dir) != nil {
			return
		}
	}
}

func isEmptyDir(dir string) bool {
	entries, err := os.ReadDir(dir)
	return err == nil && len(entries) == 0
}
