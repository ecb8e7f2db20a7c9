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

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"onscope/internal/text/locale"
)

const (
	// maxLine bounds one record, in bytes. It holds tens of thousands of findings.
	maxLine   = 64 << 20
	maxExport = 256 << 20
)

var (
	unreadableLines = locale.T("%s: skipped unreadable lines: %d (the first is line %d)",
		"%s：略過 %d 行無法讀取的內容（從第 %d 行起）", "%s：跳过 %d 行无法读取的内容（从第 %d 行起）")
	newerLines = locale.T("%s: skipped records of a newer format: %d; upgrade onscope",
		"%s：略過 %d 筆較新格式的紀錄，請升級 onscope", "%s：跳过 %d 条较新格式的记录，请升级 onscope")
	lacksFields    = locale.T("it lacks version, kind or time", "缺少 version、kind 或 time", "缺少 version、kind 或 time")
	exportTooLarge = locale.T("it is larger than %d MiB; export a shorter period with --since",
		"檔案超過 %d MiB，請用 --since 匯出較短的期間", "文件超过 %d MiB，请用 --since 导出较短的时间范围")
	unreadableFile = locale.T("cannot read the journal: %v", "無法讀取日誌：%v", "无法读取日志：%v")
)

// Log gathers records from journals and exports. Its zero value takes records of any age.
type Log struct {
	// Since is the time of the oldest record to take.
	Since time.Time
	// Records are in the order in which they were read.
	Records []Record
	// Unreadable counts the lines that are no record, and Problems say where they are.
	Unreadable int
	Problems   []locale.Message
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
		if err := l.readFile(filepath.Join(dir, entry.Name()), since); err != nil && !errors.Is(err, fs.ErrNotExist) {
			l.Problems = append(l.Problems, unreadableFile.With(err))
		}
	}
	return nil
}

func (l *Log) readFile(path string, since time.Time) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = l.read(file, path, since)
	return err
}

// Import adds an export. If that has text but not a single record, whyNot says what is wrong with its first line.
func (l *Log) Import(export io.Reader, name string) (whyNot, err error) {
	// A shell on Windows saves what it redirects as UTF-16.
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(export, unicode.BOMOverride(transform.Nop)), maxExport+1))
	if len(text) > maxExport {
		err = exportTooLarge.With(maxExport >> 20)
	}
	if err != nil {
		return nil, err
	}
	return l.read(bytes.NewReader(oneALine(text)), name, l.Since)
}

// oneALine undoes what jq and log pipelines do to an export: indenting its records, or gathering them in an array.
// It leaves a text that is not JSON throughout, whose sound lines are still of use.
func oneALine(text []byte) []byte {
	if first, _, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n")); bytes.HasPrefix(first, []byte("{")) && json.Valid(first) {
		return text
	}
	var lines bytes.Buffer
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		var value json.RawMessage
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
			return lines.Bytes()
		} else if err != nil {
			return text
		}
		var records []json.RawMessage
		if json.Unmarshal(value, &records) != nil {
			records = []json.RawMessage{value}
		}
		for _, record := range records {
			// What was just decoded is valid.
			_ = json.Compact(&lines, record)
			lines.WriteByte('\n')
		}
	}
}

func (l *Log) read(input io.Reader, name string, since time.Time) (whyNot, err error) {
	lines := bufio.NewReader(input)
	var line []byte
	var sound, unreadable, firstUnreadable, newer int
	for number := 1; err == nil; number++ {
		line, err = nextLine(lines, line[:0])
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var record Record
		// Exports that were joined with cat keep their byte order marks.
		damage := json.Unmarshal(bytes.TrimPrefix(line, []byte("\uFEFF")), &record)
		switch {
		case record.Version > Version:
			newer++
		case damage != nil || record.Version < 1 || record.Kind == "" || record.Time.IsZero():
			if unreadable++; unreadable == 1 {
				firstUnreadable, whyNot = number, cmp.Or[error](damage, lacksFields.With())
			}
		default:
			if sound++; !record.Time.Before(since) {
				l.Records = append(l.Records, record)
			}
		}
	}
	if unreadable > 0 {
		l.Problems = append(l.Problems, unreadableLines.With(name, unreadable, firstUnreadable))
	}
	if newer > 0 {
		l.Problems = append(l.Problems, newerLines.With(name, newer))
	}
	l.Unreadable += unreadable + newer
	if errors.Is(err, io.EOF) {
		err = nil
	}
	if sound+newer > 0 {
		whyNot = nil
	}
	return whyNot, err
}

// nextLine appends a line to the buffer. One that is too long is cut, which makes it unreadable and spares the next.
func nextLine(lines *bufio.Reader, buffer []byte) ([]byte, error) {
	for {
		piece, err := lines.ReadSlice('\n')
		if len(buffer) < maxLine {
			buffer = append(buffer, piece...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return buffer, err
		}
	}
}
