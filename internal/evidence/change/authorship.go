package change

import (
	"encoding/json"
	"errors"
	"hash/fnv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"onscope/internal/system/files"
	"onscope/internal/work"
)

// Limits on what is remembered of the lines that agents wrote in one work tree.
const (
	// maxAuthorship bounds the record. Past it, the older half is dropped.
	maxAuthorship = 4 << 20
	// maxLinesOfTurn bounds one turn's part of it. Further files are taken to be the agent's as a whole.
	maxLinesOfTurn = 50_000
)

// written is what one turn of an agent added to one file. It holds hashes, never the lines.
type written struct {
	Path  string   `json:"path"`
	Lines []uint32 `json:"lines,omitempty"`
	// Whole is set where lines cannot be told apart, as in an image.
	Whole bool `json:"whole,omitempty"`
}

// authorship is what the recorded turns of all sessions wrote in one work tree, by path.
type authorship map[string]written

func (w Watch) authorshipFile(root string) string {
	return filepath.Join(w.rootDir(root), "written.jsonl")
}

// authorship reads the record. What is missing from it counts as the user's, which errs on the side of keeping it.
func (w Watch) authorship(root string) authorship {
	all := authorship{}
	for line := range strings.Lines(files.Tail(w.authorshipFile(root), maxAuthorship)) {
		var one written
		if json.Unmarshal([]byte(line), &one) == nil {
			earlier := all[one.Path]
			all[one.Path] = written{one.Path, append(earlier.Lines, one.Lines...), earlier.Whole || one.Whole}
		}
	}
	return all
}

// recordAuthorship notes the agent's changes to a root, so that a later turn does not take them for the user's.
func (w Watch) recordAuthorship(root, prefix string, changed []work.File) error {
	var (
		record []byte
		lines  int
	)
	for _, file := range changed {
		if file.Unattributed || file.Status == work.Deleted || inDependencies(file.Path) {
			continue
		}
		one := written{Path: strings.TrimPrefix(file.Path, prefix), Whole: true}
		if file.Unread.IsZero() && lines < maxLinesOfTurn {
			one.Whole = false
			one.Lines = newLines(file.Before, file.After)
			lines += len(one.Lines)
		}
		line, err := json.Marshal(one)
		if err != nil {
			return err
		}
		// The newline comes first, so that a line cut short by a kill cannot swallow the next.
		record = append(append(record, '\n'), line...)
	}
	if record == nil {
		return nil
	}
	return appendBounded(w.authorshipFile(root), record)
}

func appendBounded(path string, data []byte) error {
	if info, err := os.Stat(path); err == nil && info.Size() > maxAuthorship {
		return files.Write(path, append([]byte(files.Tail(path, maxAuthorship/2)), data...), 0o600)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

// usersLines returns the lines of a file that were neither committed nor written by an agent,
// and whether it holds any work of the user's.
func (a authorship) usersLines(path string, committed, start content) ([]string, bool) {
	known, recorded := a[path]
	if !start.isText() {
		return nil, !recorded && !start.equals(committed)
	}
	if known.Whole {
		return nil, false
	}
	byAgents := map[uint32]bool{}
	for _, key := range known.Lines {
		byAgents[key] = true
	}
	lines := linesLacking(strings.Split(start.text, "\n"), keysOf(committed.text), byAgents)
	return lines, len(lines) > 0
}

// keyOf identifies a line whatever a formatter does to its spaces, quotes and final comma.
// A line without a word, such as a closing brace, has no key.
func keyOf(line string) (uint32, bool) {
	if !strings.ContainsFunc(line, isWordCharacter) {
		return 0, false
	}
	bare := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(`"',;`, r) {
			return -1
		}
		return r
	}, line)
	hash := fnv.New32a()
	// A hash accepts all that is written to it.
	_, _ = hash.Write([]byte(bare))
	return hash.Sum32(), true
}

func keysOf(text string) map[uint32]bool {
	keys := map[uint32]bool{}
	for line := range strings.Lines(text) {
		if key, ok := keyOf(line); ok {
			keys[key] = true
		}
	}
	return keys
}

// newLines returns the keys of the lines that after has and before lacks.
func newLines(before, after string) []uint32 {
	// Most edits leave the start of a file alone, and comparing bytes is far cheaper than hashing lines.
	for before != "" {
		line, rest, _ := strings.Cut(before, "\n")
		tail, same := strings.CutPrefix(after, line+"\n")
		if !same {
			break
		}
		before = rest
		after = tail
	}
	old := keysOf(before)
	var keys []uint32
	for line := range strings.Lines(after) {
		if key, ok := keyOf(line); ok && !old[key] {
			keys = append(keys, key)
		}
	}
	return keys
}

// linesLacking returns those of some lines that have a key, and are in neither of two sets.
func linesLacking(lines []string, one, other map[uint32]bool) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		key, ok := keyOf(line)
		return !ok || one[key] || other[key]
	})
}
