package journal

import (
	"cmp"
	"io"
	"math"
	"os"
	"slices"
)

// maxOpen is how many files stay open. Records are read in order of time, so the same few are asked for in turn.
const maxOpen = 64

// source is a file of records.
type source struct {
	// name is what the user calls it. For a day of the journal, that is its path.
	name string
	// export is our own copy, if it is an export.
	export *os.File
}

// location is where one record lies.
type location struct {
	offset int64
	length int32
	source int32
}

// sources reads records back from their files.
type sources struct {
	files []source
	open  map[int32]*os.File
	line  []byte
	// copies are the temporary files that hold exports.
	copies []*os.File
}

func (s *sources) addSource(file source) int32 {
	s.files = append(s.files, file)
	return int32(len(s.files) - 1)
}

func (s *sources) load(at location) (record Record, err error) {
	file, err := s.file(at.source)
	if err != nil {
		return record, err
	}
	s.line = slices.Grow(s.line[:0], int(at.length))[:at.length]
	if _, err := file.ReadAt(s.line, at.offset); err != nil {
		return record, err
	}
	err = decode(s.line, &record)
	return record, err
}

func (s *sources) file(source int32) (*os.File, error) {
	if file := cmp.Or(s.files[source].export, s.open[source]); file != nil {
		return file, nil
	}
	if s.open == nil || len(s.open) == maxOpen {
		s.closeFiles()
	}
	file, err := os.Open(s.files[source].name)
	if err == nil {
		s.open[source] = file
	}
	return file, err
}

// fromStart reads a file without moving its offset.
func fromStart(file *os.File) io.Reader { return io.NewSectionReader(file, 0, math.MaxInt64) }

func (s *sources) closeFiles() {
	for _, file := range s.open {
		file.Close()
	}
	s.open = map[int32]*os.File{}
}

// Close closes the files that were read, and removes the copies of exports.
func (s *sources) Close() {
	s.closeFiles()
	for _, file := range s.copies {
		file.Close()
		// Only Windows has not removed it already.
		_ = os.Remove(file.Name())
	}
}
