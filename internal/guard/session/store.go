// Package session keeps the disposable state of clients' sessions and of launches, private to the user.
package session

import (
	"bufio"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	privateDir  = 0o700
	privateFile = 0o600
	// maxLine is above any entry that the hook writes.
	maxLine = 16 << 20
)

func writeJSON(path string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return replace(path, data)
}

// replace writes a file in one step. It does not sync: the state is disposable, and the hook must be quick.
func replace(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), privateDir); err != nil {
		return err
	}
	temporary, err := os.CreateTemp(filepath.Dir(path), ".new-*")
	if err != nil {
		return err
	}
	_, err = temporary.Write(data)
	if err = errors.Join(err, temporary.Close()); err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temporary.Name())
	}
	return err
}

func readJSON(path string, value any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}

// appendLine adds one entry with one write, so that parallel hooks need no lock.
// The newline comes first, so that a line cut short by a kill cannot swallow the next.
func appendLine(path string, entry any) error {
	data, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	const flags = os.O_WRONLY | os.O_APPEND | os.O_CREATE
	file, err := os.OpenFile(path, flags, privateFile)
	if errors.Is(err, fs.ErrNotExist) && os.MkdirAll(filepath.Dir(path), privateDir) == nil {
		file, err = os.OpenFile(path, flags, privateFile)
	}
	if err != nil {
		return err
	}
	_, err = file.Write(append([]byte{'\n'}, data...))
	return errors.Join(err, file.Close())
}

// readLines returns the entries of an appended file, and whether all of them could be read.
func readLines[Entry any](path string) (entries []Entry, whole bool) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Is(err, fs.ErrNotExist)
	}
	defer file.Close()
	whole = true
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, maxLine)
	for lines.Scan() {
		var entry Entry
		if len(lines.Bytes()) == 0 {
			continue
		}
		if json.Unmarshal(lines.Bytes(), &entry) != nil {
			whole = false
			continue
		}
		entries = append(entries, entry)
	}
	return entries, whole && lines.Err() == nil
}
