package dismissal

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"onscope/internal/store/config"
	"onscope/internal/system/files"
	"onscope/internal/text/plain"
)

// SharedStore keeps dismissals in a project's config file, and leaves every other byte of it as it was.
type SharedStore struct{ Path string }

// List implements Store.
func (s SharedStore) List() ([]config.Dismissal, error) {
	_, cfg, err := s.read()
	return cfg.Dismiss, err
}

func (s SharedStore) read() (string, config.Config, error) {
	data, err := files.Read(s.Path, files.MaxText)
	if errors.Is(err, fs.ErrNotExist) {
		data = fmt.Appendf(nil, "version = %d\n", config.Version)
		err = nil
	}
	if err != nil {
		return "", config.Config{}, err
	}
	cfg, err := parse(s.Path, string(data))
	return string(data), cfg, err
}

func parse(path, text string) (config.Config, error) {
	loaded, err := config.Parse(path, files.Text([]byte(text)))
	return loaded.Config, err
}

// Replace implements Store. It edits lines, and saves only if the result reads as exactly the intended config.
func (s SharedStore) Replace(id string, with ...config.Dismissal) error {
	text, want, err := s.read()
	if err != nil {
		return err
	}
	if strings.ContainsRune(text, 0) {
		// UTF-16 reads well, but cannot be edited by the line.
		return cannotEdit.With(s.Path)
	}
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	// A file that lacks its last newline gets one for the edit only, so that an undo restores it exactly.
	edited := text
	unfinished := text != "" && !strings.HasSuffix(text, "\n")
	if unfinished {
		edited += newline
	}
	edited, comments := withoutTables(edited, id)
	with = slices.Clone(with)
	for i, d := range with {
		with[i] = config.Dismissal{ID: d.ID, Reason: plain.Line(d.Reason)}
		edited += strings.ReplaceAll(table(with[i], cmp.Or(comments, commentOn(d))), "\n", newline)
	}
	if unfinished {
		edited = strings.TrimSuffix(edited, newline)
	}
	got, err := parse(s.Path, edited)
	sameDismissals := slices.Equal(got.Dismiss, replaced(want.Dismiss, id, with))
	if got.Dismiss, want.Dismiss = nil, nil; err != nil || !sameDismissals || !reflect.DeepEqual(got, want) {
		return cannotEdit.With(s.Path)
	}
	return save(s.Path, []byte(edited), 0o644)
}

// commentOn says what was dismissed. As keys, this would make a teammate's older onscope warn on every run.
func commentOn(d config.Dismissal) string {
	if d.Rule == "" {
		return ""
	}
	comment := "# " + plain.Line(strings.TrimSpace(d.Rule+"  "+d.Place)) + "\n"
	if d.Quote != "" {
		comment += "# > " + plain.Line(d.Quote) + "\n"
	}
	return comment
}

// table relies on Go's quoting being TOML's for text without control characters.
func table(d config.Dismissal, comments string) string {
	text := fmt.Sprintf("\n[[dismiss]]\n%sid = %q\n", comments, d.ID)
	if d.Reason != "" {
		text += fmt.Sprintf("reason = %q\n", d.Reason)
	}
	return text
}

// withoutTables removes each table of an id, and the blank line before it. Comments after its last key stay.
// It returns those that stood inside the table.
func withoutTables(text, id string) (rest, comments string) {
	body := strings.TrimPrefix(text, "\uFEFF")
	lines := slices.Collect(strings.Lines(body))
	var kept []string
	for start := 0; start < len(lines); {
		end := tableEnd(lines, start)
		part := lines[start:end]
		start = end
		if !isTableOf(part, id) {
			kept = append(kept, part...)
			continue
		}
		comments += commentsIn(part)
		if last := len(kept) - 1; last >= 0 && strings.TrimSpace(kept[last]) == "" {
			kept = kept[:last]
		}
	}
	return text[:len(text)-len(body)] + strings.Join(kept, ""), comments
}

func commentsIn(lines []string) (comments string) {
	for _, line := range lines {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") {
			comments += line + "\n"
		}
	}
	return comments
}

// tableEnd returns the index after the last key of the table that starts at a line. Any other line ends at once.
func tableEnd(lines []string, start int) int {
	end := start + 1
	for i := end; isHeader(lines[start]) && i < len(lines) && !isHeader(lines[i]); i++ {
		if line := strings.TrimSpace(lines[i]); line != "" && line[0] != '#' {
			end = i + 1
		}
	}
	return end
}

func isHeader(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "[") }

func isTableOf(lines []string, id string) bool {
	text := strings.Join(lines, "")
	if !isHeader(text) || !strings.Contains(strings.ToLower(text), id) {
		return false
	}
	cfg, err := parse("", text)
	return err == nil && len(cfg.Dismiss) == 1 && cfg.Dismiss[0].ID == id
}
