package journal

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"onscope/internal/text/plain"
)

// maxExport bounds an export, in bytes.
const maxExport = 256 << 20

// Export writes one record a line, the newest first.
func (l *Log) Export(w io.Writer) error {
	out := bufio.NewWriter(w)
	for record := range l.Records() {
		if err := plain.WriteJSON(out, record, ""); err != nil {
			return err
		}
	}
	return errors.Join(out.Flush(), l.Err())
}

// Import adds an export, and drops the records that an earlier one had.
// If it has text but not a single record, whyNot says what is wrong with its first line.
func (l *Log) Import(export io.Reader, name string) (whyNot, err error) {
	// The export may be a pipe, and a shell on Windows saves what it redirects as UTF-16.
	file, err := l.copyOf(func(w io.Writer) error {
		text := transform.NewReader(export, unicode.BOMOverride(transform.Nop))
		size, err := io.Copy(w, io.LimitReader(text, maxExport+1))
		if size > maxExport {
			return exportTooLarge.With(maxExport >> 20)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	// A text that is not JSON throughout stays as it is, since its sound lines are still of use.
	if lines, err := l.copyOf(func(w io.Writer) error { return writeOneALine(w, file) }); err == nil {
		file = lines
	}
	return l.read(source{name: name, export: file}, l.Since)
}

// copyOf returns a private, temporary file that holds what write wrote.
func (l *Log) copyOf(write func(io.Writer) error) (*os.File, error) {
	file, err := os.CreateTemp("", "onscope-export-")
	if err != nil {
		return nil, err
	}
	l.copies = append(l.copies, file)
	// Without a name it cannot outlast a process that `| head` kills. Windows refuses, and Close removes it there.
	_ = os.Remove(file.Name())
	out := bufio.NewWriter(file)
	if err := write(out); err != nil {
		return nil, err
	}
	return file, out.Flush()
}

var errOneALine = errors.New("the export has one record a line already")

// writeOneALine undoes what jq and log pipelines do to an export: indenting its records, or gathering them in an array.
func writeOneALine(w io.Writer, file *os.File) error {
	text := bufio.NewReaderSize(fromStart(file), 1<<20)
	start, _ := text.Peek(text.Size())
	first, _, _ := bytes.Cut(bytes.TrimSpace(start), []byte("\n"))
	if bytes.HasPrefix(first, []byte("{")) && json.Valid(first) {
		return errOneALine
	}
	decoder := json.NewDecoder(text)
	for decoder.More() {
		if err := writeValue(w, decoder); err != nil {
			return err
		}
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.Join(err, io.ErrUnexpectedEOF)
	}
	return nil
}

// writeValue writes the next value on one line or, if it is an array, each of its elements on one.
func writeValue(w io.Writer, decoder *json.Decoder) error {
	if !startsArray(decoder) {
		return writeCompact(w, decoder)
	}
	if _, err := decoder.Token(); err != nil {
		return err
	}
	for decoder.More() {
		if err := writeCompact(w, decoder); err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}

// startsArray is asked after More, which has buffered the first byte of the next value.
func startsArray(decoder *json.Decoder) bool {
	var next [1]byte
	_, err := decoder.Buffered().Read(next[:])
	return err == nil && next[0] == '['
}

func writeCompact(w io.Writer, decoder *json.Decoder) error {
	var value json.RawMessage
	var line bytes.Buffer
	if err := decoder.Decode(&value); err != nil {
		return err
	}
	// What was just decoded is valid.
	_ = json.Compact(&line, value)
	line.WriteByte('\n')
	_, err := line.WriteTo(w)
	return err
}
