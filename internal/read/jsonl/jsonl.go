// Package jsonl reads files of one JSON value a line, which may be huge and may still be growing.
package jsonl

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"os"
	"strings"
	"syscall"
	"unsafe"
)

// MaxLine is the longest line that is read. A longer one, which holds images or a dump, is passed over.
const MaxLine = 32 << 20

const chunk = 64 << 10

// Each calls visit with each line that is not blank, and its number. The text is valid only during the call,
// so whatever is kept must be cloned. A line over MaxLine is given as "". It stops when visit returns false.
func Each(r io.Reader, visit func(number int, line string) bool) error {
	reader := bufio.NewReaderSize(r, chunk)
	var long []byte
	for number := 1; ; number++ {
		line, err := reader.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			for long = append(long[:0], line...); errors.Is(err, bufio.ErrBufferFull); {
				if line, err = reader.ReadSlice('\n'); len(long) <= MaxLine {
					long = append(long, line...)
				}
			}
			line = long
		}
		switch text := view(line); {
		case len(line) > MaxLine && !visit(number, ""), len(line) <= MaxLine && text != "" && !visit(number, text):
			return nil
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
	}
}

// view trims a line without copying it, since most lines are only glanced at.
func view(line []byte) string {
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
	return unsafe.String(unsafe.SliceData(line), len(line))
}

// Backward yields the lines of a regular file from its end, as far as limit bytes back. It yields nothing on an error.
func Backward(path string, limit int64) iter.Seq[string] {
	return func(yield func(string) bool) {
		// Without O_NONBLOCK, opening a FIFO waits for a writer.
		file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
		if err != nil {
			return
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil || !info.Mode().IsRegular() {
			return
		}
		var rest []byte
		for end, floor := info.Size(), max(0, info.Size()-limit); end > floor; {
			// Reading as much again as is held keeps a long line linear.
			start := max(floor, end-int64(max(chunk, len(rest))))
			block := make([]byte, int(end-start), int(end-start)+len(rest))
			if _, err := file.ReadAt(block, start); err != nil {
				return
			}
			rest = append(block, rest...)
			end = start
			for cut := bytes.LastIndexByte(rest, '\n'); cut >= 0; cut = bytes.LastIndexByte(rest, '\n') {
				if line := view(rest[cut+1:]); line != "" && !yield(line) {
					return
				}
				rest = rest[:cut]
			}
		}
		if line := view(rest); line != "" && info.Size() <= limit {
			yield(line)
		}
	}
}

// LooksWhole reports whether a line starts and ends like an object.
// It is the test for a line that is not worth decoding.
func LooksWhole(line string) bool { return len(line) > 1 && line[0] == '{' && line[len(line)-1] == '}' }

// Head returns the start of a line, within which clients write the fields that tell its type.
// A quoted key found there is a real one, since quotes inside strings are escaped.
func Head(line string) string {
	const length = 1 << 10
	return line[:min(len(line), length)]
}

// HeadHas reports whether the Head of a line holds a part.
func HeadHas(line, part string) bool { return Has(Head(line), part) }

// Has is strings.Contains for JSON. That looks for a part's first byte, and in JSON a quote or a t is everywhere.
func Has(text, part string) bool {
	rare := max(0, strings.IndexAny(part, "[{_yq"))
	for from := rare; from <= len(text); from++ {
		found := strings.Index(text[from:], part[rare:])
		if found < 0 {
			break
		}
		if from += found; strings.HasPrefix(text[from-rare:], part) {
			return true
		}
	}
	return false
}
