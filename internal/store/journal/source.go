package journal

import (
	"os"
	"slices"
)

// maxOpen is how many files stay open. Records are read in order of time, so the same few are asked for in turn.
const maxOpen = 64

// source is a file of records.
type source struct {
	// name is what the user calls the file. An export's path is that of our own copy.
	path, name string
	isExport   bool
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
	copies []string
}

func (s *sources) addSource(file source) int32 {
	s.files = append(s.files, file)
	return int32(len(s.files) - 1)
}

func (s *sources) load(at location) (record Record, err error) {
	if s.open[at.source] == nil {
		if s.open == nil || len(s.open) == maxOpen {
			s.closeFiles()
		}
		file, err := os.Open(s.files[at.source].path)
		if err != nil {
			return record, err
		}
		s.open[at.source] = file
	}
	s.line = slices.Grow(s.line[:0], int(at.length))[:at.length]
	if _, err := s.open[at.source].ReadAt(s.line, at.offset); err != nil {
		return record, err
	}
	err = decode(s.line, &record)
	return record, err
}

func (s *sources) closeFiles() {
	for _, file := range s.open {
		file.Close()
	}
	s.open = map[int32]*os.File{}
}

// Close closes the files that were read, and removes the copies of exports.
func (s *sources) Close() {
	s.closeFiles()
	for _, path := range s.copies {
		// The system clears its temporary folder in the end.
		_ = os.Remove(path)
	}
}
