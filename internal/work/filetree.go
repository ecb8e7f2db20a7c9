package work

import (
	"maps"
	"slices"
	"strings"
)

// FileTree is a Tree in memory, for a rule's Example. It maps each path to its text.
type FileTree map[string]string

// Read returns the text of a file.
func (t FileTree) Read(path string) (string, bool) {
	text, exists := t[path]
	return text, exists
}

// FilesWith lists the files that hold a literal string.
func (t FileTree) FilesWith(literal string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t)), func(path string) bool {
		return !strings.Contains(t[path], literal)
	})
}
