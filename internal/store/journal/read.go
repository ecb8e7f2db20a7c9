package journal

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"onscope/internal/text/locale"
)

// maxLine bounds one record, in bytes. It holds tens of thousands of findings.
const maxLine = 64 << 20

// Log gathers records from journals and exports. It keeps only where each one is, and reads it again when it is
// asked for, so that a year of records does not have to fit in memory. Its zero value takes records of any age.
type Log struct {
	// Since is the time of the oldest record to take.
	Since time.Time
	// IsDismissed, if set, marks the findings that were dismissed after they were logged.
	IsDismissed func(project, id string) bool
	// Unreadable counts the lines that are no record, and Problems say where they are.
	Unreadable int
	Problems   []locale.Message

	lost error
	index
	sources
}

// ReadProject adds one project's journal. A project without one has no records.
func (l *Log) ReadProject(stateDir, project string) error {
	return l.readDir(projectDir(stateDir, project))
}

// ReadAll adds the journal of every project.
func (l *Log) ReadAll(stateDir string) error {
	dirs, err := projectDirs(stateDir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return unreadableFile.With(err)
	}
	for _, dir := range dirs {
		if err := l.readDir(dir); err != nil {
			return err
		}
	}
	return nil
}

// readDir leaves out what has expired, even if no record has come since to prune it.
func (l *Log) readDir(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return unreadableFile.With(err)
	}
	since := l.Since
	if keep := noted(dir); keep > 0 && time.Since(since) > keep {
		since = time.Now().Add(-keep)
	}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), filepath.Ext(dayLayout)) || endedBefore(entry.Name(), since) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		if _, err := l.read(source{name: path}, since); err != nil && !errors.Is(err, fs.ErrNotExist) {
			l.Problems = append(l.Problems, unreadableFile.With(err))
		}
	}
	return nil
}

// lineCounts says what the lines of one file were.
type lineCounts struct {
	sound, newer, unreadable int
	// firstUnreadable is the number of a line, and damage what is wrong with it.
	firstUnreadable int
	damage          error
}

// read indexes a file. If that has text but not a single record, whyNot says what is wrong with its first line.
func (l *Log) read(from source, since time.Time) (whyNot, err error) {
	at := location{source: l.addSource(from)}
	file, err := l.file(at.source)
	if err != nil {
		return nil, err
	}
	lines := bufio.NewReaderSize(fromStart(file), 64<<10)
	var line []byte
	var counts lineCounts
	for number := 1; err == nil; number++ {
		var length int64
		line, length, err = nextLine(lines, line[:0])
		at.length = int32(len(line))
		if record, isSound := counts.parse(line, number); isSound && !record.Time.Before(since) {
			l.add(record, at, from.export != nil)
		}
		at.offset += length
	}
	l.report(from.name, counts)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	if counts.sound+counts.newer > 0 {
		return nil, err
	}
	return counts.damage, err
}

func (c *lineCounts) parse(line []byte, number int) (record Record, isSound bool) {
	if len(bytes.TrimSpace(line)) == 0 {
		return record, false
	}
	damage := decode(line, &record)
	switch {
	case record.Version > Version:
		c.newer++
	case damage != nil || record.Version < 1 || record.Kind == "" || record.Time.IsZero():
		c.unreadable++
		c.firstUnreadable = cmp.Or(c.firstUnreadable, number)
		c.damage = cmp.Or[error](c.damage, damage, lacksFields.With())
	default:
		c.sound++
		return record, true
	}
	return record, false
}

func decode(line []byte, record *Record) error {
	// Exports that were joined with cat keep their byte order marks.
	return json.Unmarshal(bytes.TrimPrefix(line, []byte("\uFEFF")), record)
}

func (l *Log) report(name string, counts lineCounts) {
	if counts.unreadable > 0 {
		l.Problems = append(l.Problems, unreadableLines.With(name, counts.unreadable, counts.firstUnreadable))
	}
	if counts.newer > 0 {
		l.Problems = append(l.Problems, newerLines.With(name, counts.newer))
	}
	l.Unreadable += counts.unreadable + counts.newer
}

// nextLine appends a line to the buffer, and returns its whole length.
// One that is too long is cut, which makes it unreadable and spares the next.
func nextLine(lines *bufio.Reader, buffer []byte) (line []byte, length int64, err error) {
	for {
		piece, err := lines.ReadSlice('\n')
		length += int64(len(piece))
		if len(buffer) < maxLine {
			buffer = append(buffer, piece...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return buffer, length, err
		}
	}
}
