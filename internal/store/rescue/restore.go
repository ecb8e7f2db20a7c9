package rescue

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"onscope/internal/system/files"
)

// maxFile is above any file that a baseline copies.
const maxFile = 16 << 20

// Restored says where one file came back.
type Restored struct {
	// Location is where the file was. WrittenTo is another name beside it if that one is taken.
	Location, WrittenTo string
	// WasThere is set when WrittenTo held the same bytes already.
	WasThere bool
}

// Restore brings back the files of a set, and overwrites nothing. One that fails does not keep the others away.
func (s Store) Restore(id string) ([]Restored, error) {
	name := strings.ToLower(strings.TrimSpace(id)) + suffix
	kept := archivesIn(s.dir())
	at := slices.IndexFunc(kept, func(archive keptArchive) bool { return archive.Name() == name })
	if at < 0 {
		return nil, unknownID.With(id, int(Keep.Hours()/24))
	}
	archive, err := open(kept[at].path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	var (
		done     []Restored
		problems []error
	)
	for _, entry := range archive.File {
		restored, err := restore(entry)
		if err != nil {
			problems = append(problems, cannotRestore.With(entry.Name, err))
			continue
		}
		done = append(done, restored)
	}
	return done, errors.Join(problems...)
}

func restore(entry *zip.File) (Restored, error) {
	restored := Restored{Location: filepath.FromSlash(entry.Name)}
	reader, err := entry.Open()
	if err != nil {
		return restored, err
	}
	defer reader.Close()
	data, err := files.ReadAll(reader, entry.Name, maxFile)
	if err != nil {
		return restored, err
	}
	if err := os.MkdirAll(filepath.Dir(restored.Location), 0o755); err != nil {
		return restored, err
	}
	for attempt := 0; ; attempt++ {
		restored.WrittenTo = nameFor(restored.Location, attempt)
		if err := create(restored.WrittenTo, data, entry.Mode().Perm()); !errors.Is(err, fs.ErrExist) {
			return restored, err
		}
		if present, err := files.Read(restored.WrittenTo, maxFile); err == nil && bytes.Equal(present, data) {
			restored.WasThere = true
			return restored, nil
		}
	}
}

// nameFor returns pay.py, then pay.py.restored, then pay.py.restored-2. No build or test run picks the last two up.
func nameFor(location string, attempt int) string {
	switch attempt {
	case 0:
		return location
	case 1:
		return location + ".restored"
	}
	return location + ".restored-" + strconv.Itoa(attempt)
}

// create writes a file that must not exist, not even as a link, and leaves none behind if it fails.
func create(path string, data []byte, perm fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm|0o400)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}
