package install

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"onscope/internal/read/diff"
	"onscope/internal/system/files"
	"onscope/internal/system/userdirs"
)

const receiptVersion = 1

// receipt says that a file or folder was there before init, and holds what taking our part out again would lose:
// an empty list, say, that looks just like one of ours. Most files need none.
type receipt struct {
	Version int `json:"version"`
	// Stripped is the key of the text that uninstall leaves, if nobody edits the file until then.
	Stripped string `json:"stripped,omitempty"`
	// Edits turn that text into the original.
	Edits []receiptEdit `json:"edits,omitempty"`
}

type receiptEdit struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	New   string `json:"text"`
}

func receiptFor(original content, stripped string) *receipt {
	losesNothing := original.text == stripped && !isHollow(stripped)
	if !original.exists || losesNothing {
		return nil
	}
	r := &receipt{Version: receiptVersion, Stripped: userdirs.Key(stripped)}
	for _, change := range diff.Edits(stripped, original.text) {
		r.Edits = append(r.Edits, receiptEdit(change))
	}
	return r
}

// receipts is the folder that holds them, or why there is none.
type receipts struct {
	dir string
	err error
}

func openReceipts() receipts {
	state, err := userdirs.State()
	return receipts{filepath.Join(state, "installs"), err}
}

func (r receipts) file(path string) string {
	return filepath.Join(r.dir, userdirs.Key(files.Resolve(path))+".json")
}

func (r receipts) load(path string) (found receipt, ok bool) {
	data, err := files.Read(r.file(path), 2*files.MaxText)
	if r.err != nil || err != nil || json.Unmarshal(data, &found) != nil {
		return found, false
	}
	return found, found.Version == receiptVersion
}

func (r receipts) save(path string, value receipt) error {
	data, err := json.Marshal(value)
	if err = errors.Join(r.err, err); err != nil {
		return err
	}
	return files.Write(r.file(path), data, 0o600)
}

func (r receipts) drop(path string) {
	if r.err == nil && os.Remove(r.file(path)) == nil {
		// This fails, as it should, while other receipts are left.
		_ = os.Remove(r.dir)
	}
}

// keep saves the receipts of edits that are about to be made, and of the empty folders that they will fill.
func (r receipts) keep(edits []*edit, isTop func(dir string) bool) error {
	var failures []error
	for _, e := range edits {
		if e.receipt != nil {
			failures = append(failures, r.save(e.target, *e.receipt))
		}
		dir := filepath.Dir(e.path)
		for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
				break
			}
			r.drop(dir)
		}
		if !isTop(dir) && isEmptyDir(dir) {
			failures = append(failures, r.save(dir, receipt{Version: receiptVersion}))
		}
	}
	return errors.Join(failures...)
}

// restore returns what becomes of a file once our part has been stripped from it.
func (r receipts) restore(path, stripped string) content {
	kept, wasThere := r.load(path)
	if kept.Stripped == userdirs.Key(stripped) && wasThere {
		var changes []diff.Edit
		for _, change := range kept.Edits {
			changes = append(changes, diff.Edit(change))
		}
		if original, err := diff.Apply(stripped, changes); err == nil {
			return content{original, true}
		}
	}
	if isHollow(stripped) && !wasThere {
		return content{}
	}
	return content{stripped, true}
}
