// Package rescue keeps copies of the user's uncommitted work that an agent destroyed, and brings them back.
// The copies of one turn are one zip file, private to the user, which any tool can open.
package rescue

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"onscope/internal/system/files"
	"onscope/internal/system/userdirs"
)

// Limits on the copies of all projects together. Past either, the oldest go first.
const (
	Keep     = 14 * 24 * time.Hour
	MaxBytes = 256 << 20
)

// format is the comment of each zip file, and changes when their meaning does.
const format = "onscope restore 1"

const (
	folder = "restore"
	suffix = ".zip"
)

// File is one file as it was when a turn began.
type File struct {
	// Location is an absolute path.
	Location string
	Mode     fs.FileMode
	Data     []byte
}

// Set is the files that one turn destroyed.
type Set struct {
	ID        string
	Saved     time.Time
	Locations []string
}

// Store is the copies of one project.
type Store struct{ StateDir, Project string }

func (s Store) dir() string { return filepath.Join(s.StateDir, folder, userdirs.Key(s.Project)) }

func (s Store) path(id string) string { return filepath.Join(s.dir(), id+suffix) }

// Save keeps the files of a turn, in place of any that an earlier stop of the same turn kept, and returns their id.
func (s Store) Save(turn string, copies []File) (id string, err error) {
	id = userdirs.Key(turn)[:6]
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range copies {
		header := &zip.FileHeader{Name: filepath.ToSlash(file.Location), Modified: time.Now()}
		header.SetMode(file.Mode)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return "", err
		}
		if _, err := entry.Write(file.Data); err != nil {
			return "", err
		}
	}
	if err := errors.Join(archive.SetComment(format), archive.Close()); err != nil {
		return "", err
	}
	if err := files.Write(s.path(id), packed.Bytes(), 0o600); err != nil {
		return "", err
	}
	Prune(s.StateDir, time.Now())
	return id, nil
}

// List returns the project's sets, newest first. An error tells of those that cannot be read.
func (s Store) List() ([]Set, error) {
	var (
		sets     []Set
		problems []error
	)
	for _, kept := range archivesIn(s.dir()) {
		archive, err := open(kept.path)
		if err != nil {
			problems = append(problems, err)
			continue
		}
		set := Set{ID: strings.TrimSuffix(kept.Name(), suffix), Saved: kept.ModTime()}
		for _, entry := range archive.File {
			set.Locations = append(set.Locations, filepath.FromSlash(entry.Name))
		}
		archive.Close()
		sets = append(sets, set)
	}
	return sets, errors.Join(problems...)
}

func open(path string) (*zip.ReadCloser, error) {
	archive, err := zip.OpenReader(path)
	// The names are absolute on purpose.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, damaged.With(path, err)
	}
	if archive.Comment != format {
		archive.Close()
		return nil, damaged.With(path, newer.With())
	}
	return archive, nil
}

type keptArchive struct {
	fs.FileInfo
	path string
}

// archivesIn lists the zip files in some folders, newest first.
func archivesIn(dirs ...string) []keptArchive {
	var found []keptArchive
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), suffix) {
				found = append(found, keptArchive{info, filepath.Join(dir, entry.Name())})
			}
		}
	}
	slices.SortFunc(found, func(a, b keptArchive) int { return b.ModTime().Compare(a.ModTime()) })
	return found
}

// Prune removes the copies that are past the limits. What it cannot remove now, it tries again next time.
func Prune(stateDir string, now time.Time) {
	projects, _ := os.ReadDir(filepath.Join(stateDir, folder))
	dirs := make([]string, len(projects))
	for i, project := range projects {
		dirs[i] = filepath.Join(stateDir, folder, project.Name())
	}
	var total int64
	for _, kept := range archivesIn(dirs...) {
		if total += kept.Size(); total > MaxBytes || now.Sub(kept.ModTime()) > Keep {
			_ = os.Remove(kept.path)
		}
	}
}
