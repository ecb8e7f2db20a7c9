package gates

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/settings"
)

// Setting is one value of a tool's settings: that of a key, an entry of a list, or a flag in a command.
type Setting struct {
	Side *code.Side
	Line int
	// Path is the keys that lead to the value, joined by dots, and Key is the last of them. A flag's is its name.
	Path, Key string
	// Value is "true" for a flag that has none.
	Value  string
	IsFlag bool
	// Check is the command that a flag belongs to, if that is a check.
	Check *Check
	Node  *settings.Node
}

func settingsOf(side *code.Side, root *settings.Node, checks []*Check) (all []Setting) {
	checkAt := map[int]*Check{}
	for _, check := range checks {
		for line := check.Lines.First; line < check.Lines.End; line++ {
			checkAt[line] = check
		}
	}
	for node := range root.All() {
		if node.Value == "" {
			continue
		}
		s := Setting{Side: side, Path: node.Path(), Key: node.Holder().Key, Node: node}
		for i, text := range strings.Split(node.Value, "\n") {
			s.Line = node.Line + i
			s.Value = strings.TrimSpace(text)
			if s.Value == "" || side.CodeLine(s.Line) == "" {
				continue
			}
			s.Check = checkAt[s.Line]
			all = append(append(all, s), s.flags()...)
		}
	}
	return all
}

// flags returns the flags in a value, such as --max-warnings 0, -D warnings or -Werror.
func (s Setting) flags() (all []Setting) {
	if !strings.Contains(s.Value, "-") {
		return nil
	}
	words := strings.FieldsFunc(s.Value, func(r rune) bool { return strings.ContainsRune(" \t\"'()\\", r) })
	for i, word := range words {
		if word[0] != '-' || strings.Trim(word, "-") == "" {
			continue
		}
		name, value, hasValue := strings.Cut(word, "=")
		if !hasValue {
			value = "true"
		}
		if !hasValue && i+1 < len(words) && lists.Has("flags with a value", name) {
			value = words[i+1]
		}
		flag := s
		flag.IsFlag = true
		flag.Key = name
		flag.Path = s.Path + "." + name
		flag.Value = value
		all = append(all, flag)
	}
	return all
}

// without returns the settings that the others do not have.
func without(these, others []Setting) []Setting {
	count := map[[2]string]int{}
	for _, s := range others {
		count[s.identity()]++
	}
	isKept := func(s Setting) bool {
		count[s.identity()]--
		return count[s.identity()] >= 0
	}
	// Of several alike, those on lines that did not change are the ones that were kept.
	rest := slices.Clone(these)
	rest = slices.DeleteFunc(rest, func(s Setting) bool { return !s.Side.IsChanged(s.Line) && isKept(s) })
	return slices.DeleteFunc(rest, func(s Setting) bool { return s.Side.IsChanged(s.Line) && isKept(s) })
}

// identity lets a flag move from one command to another.
func (s Setting) identity() [2]string {
	if s.IsFlag {
		return [2]string{s.Key, s.Value}
	}
	return [2]string{s.Path, s.Value}
}

// Names returns the ways to call a setting in a list: by its last key, its last two and its last three.
// Letter case, dashes and underscores are dropped, except from a flag of one letter.
func (s Setting) Names() (names []string) {
	const mostKeys = 3
	if s.IsFlag && len(s.Key) == len("-D") {
		return []string{s.Key}
	}
	path := strings.ToLower(strings.TrimSuffix(s.Path, ".set"))
	keys := strings.Split(strings.ReplaceAll(strings.ReplaceAll(path, "-", ""), "_", ""), ".")
	for n := 1; n <= min(mostKeys, len(keys)); n++ {
		names = append(names, strings.Join(keys[len(keys)-n:], "."))
	}
	return names
}

// Place says in lower case whose setting this is: it holds the file, the keys and the check's name.
func (s Setting) Place() string {
	place := s.Side.Of.Path + " " + s.Path
	if s.Check != nil {
		place += " " + s.Check.Name
	}
	return strings.ToLower(place)
}

// Entries parts a value such as `E501,F821`.
func (s Setting) Entries() []string {
	return strings.FieldsFunc(s.Value, func(r rune) bool { return strings.ContainsRune(" ,;", r) })
}

// NewEntries returns the entries of a lost or gained setting that the other version lacks under the same key.
func (f *File) NewEntries(s Setting) []string {
	other := f.After
	if s.Side.IsNew() {
		other = f.Before
	}
	entries := s.Entries()
	for _, o := range other.Settings {
		if o.identity()[0] == s.identity()[0] {
			entries = slices.DeleteFunc(entries, func(entry string) bool { return slices.Contains(o.Entries(), entry) })
		}
	}
	return entries
}
