// Package datalist reads the one format of onscope's embedded lists:
//
//	# A comment has a line of its own.
//	== name
//	an entry, or several that are parted by commas
//
// Blank lines, indentation and the kind of line end mean nothing. A name that is used again continues its list.
package datalist

import (
	"slices"
	"strings"
)

// Lists maps the name of each list to its lines.
type Lists map[string][]string

// Parse reads files as if they were one. It panics on a line that stands before any name, since the files are ours.
func Parse(files ...string) Lists {
	lists := Lists{}
	for _, file := range files {
		name := ""
		for line := range strings.Lines(file) {
			line = strings.TrimSpace(line)
			heading, isHeading := strings.CutPrefix(line, "== ")
			switch {
			case line == "" || line[0] == '#':
			case isHeading:
				name = strings.TrimSpace(heading)
				// A list with no lines exists all the same.
				lists[name] = slices.Clip(lists[name])
			case name == "":
				panic("datalist: no list is named before the line " + line)
			default:
				lists[name] = append(lists[name], line)
			}
		}
	}
	return lists
}

// Entries returns the entries of a list whose lines hold several, parted by commas.
func (l Lists) Entries(name string) []string {
	var entries []string
	for _, line := range l[name] {
		for entry := range strings.SplitSeq(line, ",") {
			if entry = strings.TrimSpace(entry); entry != "" {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// Set returns the Entries of a list, for looking up.
func (l Lists) Set(name string) map[string]bool {
	set := map[string]bool{}
	for _, entry := range l.Entries(name) {
		set[entry] = true
	}
	return set
}

// Find returns the text of the first list whose heading has the name among several, parted by spaces, or "".
// It searches in place, for the lists that a hook consults on every tool call and must not parse.
func Find(file, name string) string {
	if name == "" || strings.ContainsAny(name, " \r\n") {
		return ""
	}
	for {
		_, rest, found := strings.Cut(file, "\n== ")
		if !found {
			return ""
		}
		heading, _, _ := strings.Cut(rest, "\n")
		file = rest[len(heading):]
		if strings.Contains(heading, name) && slices.Contains(strings.Fields(heading), name) {
			body, _, _ := strings.Cut(file, "\n== ")
			return strings.TrimSpace(body)
		}
	}
}
