package snapshot

import (
	"bytes"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sync/errgroup"
)

// chunkSize is about how many bytes of entries one goroutine decodes at a time.
const chunkSize = 256 << 10

// decode keeps data, which must not change afterwards.
func decode(data []byte) (*Snapshot, error) {
	// Git on Windows may have changed the line ends of a stored snapshot. A name holds no bare \r, since it is quoted.
	if bytes.HasSuffix(data, []byte("\r\n")) {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	first, _, _ := bytes.Cut(data, []byte("\n"))
	version, ours := bytes.CutPrefix(first, []byte(signature))
	end := len(data) - len(trailer(nil))
	switch {
	case !ours:
		return nil, foreign.With()
	case len(version) > 0 && string(version) != formatVersion:
		return nil, otherVersion.With(version)
	case end <= len(first):
		return nil, damaged.With()
	}
	// The checksum takes about as long as the parsing.
	whole := make(chan bool, 1)
	go func() { whole <- bytes.Equal(data[end:], trailer(data[:end])) }()
	s := &Snapshot{}
	lines, valid := s.decodeHeader(unsafe.String(&data[0], end)[len(first)+1:])
	if !valid || s.decodeEntries(lines) != nil || !<-whole || !slices.IsSortedFunc(s.entries, compareEntries) {
		return nil, damaged.With()
	}
	return s, nil
}

// decodeHeader returns the lines that follow the header.
func (s *Snapshot) decodeHeader(lines string) (rest string, valid bool) {
	for {
		first, others, _ := strings.Cut(lines, "\n")
		line := fields{rest: first}
		switch line.word() {
		case "taken":
			s.taken = time.Unix(0, line.number(10))
			s.statOnly = line.word() == "stat"
		case "root":
			s.roots = append(s.roots, line.path())
		case "exclude":
			s.excluded = append(s.excluded, line.path())
		default:
			return lines, len(s.roots) > 0 && !s.taken.IsZero()
		}
		if !line.isWhole() {
			return "", false
		}
		lines = others
	}
}

// decodeEntries gives each chunk of lines its own part of the list, and decodes the chunks in parallel.
func (s *Snapshot) decodeEntries(lines string) error {
	count := strings.Count(lines, "\n")
	cutShort := lines != "" && !strings.HasSuffix(lines, "\n")
	if cutShort || count > len(lines)/shortestLine {
		return damaged.With()
	}
	decoded := make([]entry, count)
	s.entries = pointers(decoded)
	var chunks errgroup.Group
	chunks.SetLimit(workers())
	for free := decoded; lines != ""; {
		end := min(chunkSize, len(lines)-1)
		end += strings.IndexByte(lines[end:], '\n') + 1
		chunk := lines[:end]
		part := free[:strings.Count(chunk, "\n")]
		lines = lines[end:]
		free = free[len(part):]
		chunks.Go(func() error {
			for i := range part {
				var line fields
				line.rest, chunk, _ = strings.Cut(chunk, "\n")
				if part[i] = line.entry(); !line.isWhole() {
					return damaged.With()
				}
			}
			return nil
		})
	}
	return chunks.Wait()
}

// fields reads a line from left to right, and remembers whether any field was malformed.
type fields struct {
	rest string
	bad  bool
}

func (f *fields) isWhole() bool { return !f.bad && f.rest == "" }

func (f *fields) entry() entry {
	switch keyword := f.word(); keyword {
	case string(regularFile), string(folder), string(link), string(special), string(unknown),
		string(repository), string(gitFact):
		return entry{
			kind: kind(keyword[0]), mode: uint32(f.number(8)), uid: uint32(f.number(10)), gid: uint32(f.number(10)),
			size:  f.number(10),
			stamp: stamp{ctime: f.number(10), mtime: f.number(10), inode: uint64(f.number(10))},
			path:  f.path(), item: f.text(), value: f.text(), problem: f.text(),
		}
	}
	f.bad = true
	return entry{}
}

func (f *fields) word() (word string) {
	word, f.rest, _ = strings.Cut(f.rest, " ")
	return word
}

func (f *fields) number(base int) int64 {
	number, err := strconv.ParseInt(f.word(), base, 64)
	f.bad = f.bad || err != nil
	return number
}

func (f *fields) text() string {
	// Nearly all text has no escape, and strconv reads it several times slower.
	if rest, opened := strings.CutPrefix(f.rest, `"`); opened {
		if text, after, closed := strings.Cut(rest, `"`); closed && !strings.Contains(text, `\`) {
			f.rest = strings.TrimPrefix(after, " ")
			return text
		}
	}
	quoted, _ := strconv.QuotedPrefix(f.rest)
	f.rest = strings.TrimPrefix(f.rest[len(quoted):], " ")
	text, err := strconv.Unquote(quoted)
	f.bad = f.bad || err != nil
	return text
}

func (f *fields) path() string {
	path := f.text()
	f.bad = f.bad || !filepath.IsAbs(path)
	return path
}
