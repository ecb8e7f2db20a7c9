// Package files reads and writes the user's files: bounded, never blocking on a special file, never half-written.
package files

import (
	"bytes"
	"io"
	"os"
	"strings"
	"syscall"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxText bounds a file that a person wrote: a config, settings, a spec, a request, a message.
const MaxText = 4 << 20

// Read returns the bytes of a regular file of at most limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	file, size, err := openRegular(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size > limit {
		return nil, tooLarge.With(path, limit>>10)
	}
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if read, err := data.ReadFrom(io.LimitReader(file, limit+1)); err != nil || read <= limit {
		return data.Bytes(), err
	}
	return nil, tooLarge.With(path, limit>>10)
}

// Tail returns at most limit bytes from the end of a regular file, or "" if there is none.
func Tail(path string, limit int64) string {
	file, size, err := openRegular(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, _ := io.ReadAll(io.NewSectionReader(file, max(0, size-limit), limit))
	return string(data)
}

func openRegular(path string) (file *os.File, size int64, err error) {
	// Without O_NONBLOCK, opening a FIFO waits for a writer.
	if file, err = os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0); err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = notRegular.With(path)
	}
	if err != nil {
		file.Close()
		return nil, 0, err
	}
	return file, info.Size(), nil
}

// ReadAll reads a stream of at most limit bytes. The name is for the error.
func ReadAll(r io.Reader, name string, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err == nil && int64(len(data)) > limit {
		return nil, tooLarge.With(name, limit>>10)
	}
	return data, err
}

// ReadText reads a regular file of at most MaxText bytes as [Text].
func ReadText(path string) (string, error) {
	data, err := Read(path, MaxText)
	return Text(data), err
}

// Text decodes a file as editors save it, and ends its lines with \n.
func Text(data []byte) string {
	// The decoder replaces what it cannot read, and so never fails.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return strings.ReplaceAll(strings.ReplaceAll(string(decoded), "\r\n", "\n"), "\r", "\n")
}

// StrictText is like [Text], but refuses a file in an encoding such as Big5. The name is for the error.
func StrictText(data []byte, name string) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), data)
	if err != nil {
		return "", notUTF8.With(name, 1+bytes.Count(decoded, []byte("\n")))
	}
	return Text(decoded), nil
}
