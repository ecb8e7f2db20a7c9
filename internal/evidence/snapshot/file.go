package snapshot

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"syscall"

	"onscope/internal/system/files"
)

// A snapshot file is lines of text. The first names the format, and the last holds the SHA-256 of all before it:
//
//	onscope snapshot 1
//	taken NANOSECONDS sha256|stat
//	root "PATH"
//	exclude "PATH"
//	KIND MODE UID GID SIZE CTIME MTIME INODE "PATH" "ITEM" "VALUE" "PROBLEM"
//	end SHA-256
const (
	signature     = "onscope snapshot "
	formatVersion = "1"
	// shortestLine is a lower bound on an entry's line, in bytes.
	shortestLine = 28
)

// MaxFile bounds a snapshot file, in bytes. It holds several million entries.
const MaxFile = 1 << 30

// Save writes the snapshot to a file that only the user can read. It replaces no file but an earlier snapshot.
func (s *Snapshot) Save(path string) error {
	if err := CheckTarget(path); err != nil {
		return err
	}
	data := s.encode()
	if len(data) > MaxFile {
		return cannotSave.With(path, tooLarge.With(MaxFile>>20))
	}
	if err := files.Write(path, data, 0o600); err != nil {
		return cannotSave.With(path, err)
	}
	return nil
}

// CheckTarget returns an error if saving to path would destroy something other than a snapshot.
func CheckTarget(path string) error {
	info, err := os.Stat(path)
	if err == nil && !isReplaceable(path, info) {
		return occupied.With(path)
	}
	return nil
}

// Load reads a file that Save wrote. Anything else, or any part of one, is an error.
func Load(path string) (*Snapshot, error) {
	s, err := load(path)
	var pathErr *os.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	if err != nil {
		return nil, cannotLoad.With(path, err)
	}
	return s, nil
}

func load(path string) (*Snapshot, error) {
	if err := checkSignature(path); err != nil {
		return nil, err
	}
	data, err := files.Read(path, MaxFile)
	if err != nil {
		return nil, err
	}
	return decode(data)
}

// checkSignature refuses another kind of file without reading all of it.
func checkSignature(path string) error {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	start := make([]byte, len(signature))
	if _, err := io.ReadFull(file, start); err != nil || string(start) != signature {
		return foreign.With()
	}
	return nil
}

func (s *Snapshot) encode() []byte {
	method := "sha256"
	if s.statOnly {
		method = "stat"
	}
	out := make([]byte, 0, 256*len(s.entries))
	out = fmt.Appendf(out, "%s%s\ntaken %d %s\n", signature, formatVersion, s.taken.UnixNano(), method)
	for _, root := range s.roots {
		out = fmt.Appendf(out, "root %q\n", root)
	}
	for _, path := range s.excluded {
		out = fmt.Appendf(out, "exclude %q\n", path)
	}
	for _, e := range s.entries {
		out = strconv.AppendUint(append(out, byte(e.kind), ' '), uint64(e.mode), 8)
		numbers := [...]int64{int64(e.uid), int64(e.gid), e.size, e.stamp.ctime, e.stamp.mtime, int64(e.stamp.inode)}
		for _, number := range numbers {
			out = strconv.AppendInt(append(out, ' '), number, 10)
		}
		for _, text := range [...]string{e.path, e.item, e.value, e.problem} {
			out = appendQuoted(append(out, ' '), text)
		}
		out = append(out, '\n')
	}
	return append(out, trailer(out)...)
}

// appendQuoted is strconv.AppendQuote, which is slow, with a short cut for text that needs no escape.
func appendQuoted(out []byte, text string) []byte {
	for i := range len(text) {
		if b := text[i]; b < ' ' || b > '~' || b == '"' || b == '\\' {
			return strconv.AppendQuote(out, text)
		}
	}
	return append(append(append(out, '"'), text...), '"')
}

func trailer(body []byte) []byte { return fmt.Appendf(nil, "end %x\n", sha256.Sum256(body)) }

// isReplaceable reports whether saving over a file loses nothing of the user's: it is empty, or a snapshot.
func isReplaceable(path string, info os.FileInfo) bool {
	if !info.Mode().IsRegular() {
		return false
	}
	return info.Size() == 0 || checkSignature(path) == nil
}
