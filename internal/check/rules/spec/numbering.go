package spec

import (
	"slices"
	"strconv"
	"strings"
)

// keepIDs drops the labels that are only words, such as S3 or UTF-8, and reports whether any remain.
func keepIDs(entries []entry) bool {
	members := map[string]int{}
	for _, e := range entries {
		members[e.label.prefix]++
	}
	found := false
	var open *entry
	for i := range entries {
		e := &entries[i]
		repeatsOpen := open != nil && open.kind == heading && e.kind != heading && key(e.label.id) == key(open.label.id)
		if !e.isID(members[e.label.prefix]) || repeatsOpen {
			e.label = label{}
			continue
		}
		open, found = e, found || !e.isWithdrawn
	}
	if found {
		adoptSiblings(entries)
		adoptRows(entries)
	}
	return found
}

func (e entry) isID(members int) bool {
	l := e.label
	switch {
	case l.id == "", is("not-id", l.prefix), !l.isSetOff && (e.kind == paragraph || e.isContext):
		return false
	case is("id", l.prefix):
		return true
	case l.isSpaced || l.prefix != strings.ToUpper(l.prefix):
		return false
	}
	return members > 1 && (l.isSetOff || len(l.number) > 2 || len(l.prefix) > 2) || l.isSetOff && strings.TrimLeft(l.number, "0") == "1"
}

// adoptSiblings names by its line an item that stands among requirements without an id, so that it is not lost in silence.
func adoptSiblings(entries []entry) {
	for start := 0; start < len(entries); start++ {
		first, end := entries[start], start+1
		if first.kind != item {
			continue
		}
		for end < len(entries) && (entries[end].kind == item || first.holds(entries[end].line)) {
			end++
		}
		list := entries[start:end]
		isPeer := func(e entry) bool { return e.kind == item && e.depth <= first.depth }
		if slices.ContainsFunc(list, func(e entry) bool { return isPeer(e) && e.label.id != "" }) {
			for i, e := range list {
				title, _, _ := strings.Cut(narrow(e.text), ":")
				if isPeer(e) && e.label.id == "" && !is("context", title) {
					list[i].label = label{id: "L" + strconv.Itoa(e.number), rest: e.text}
				}
			}
		}
		start = end - 1
	}
}

// adoptRows does the same for a row whose id was left out, in a table whose other rows have one.
func adoptRows(entries []entry) {
	for start := 0; start < len(entries); {
		end := start + 1
		for end < len(entries) && entries[start].kind == row && entries[end].kind == row && entries[end].number == entries[end-1].number+1 {
			end++
		}
		table := entries[start:end]
		if table[0].kind == row && slices.ContainsFunc(table, func(e entry) bool { return e.label.id != "" }) {
			for i, e := range table {
				// A row with text where the id belongs is a header or a caption.
				if text := strings.Join(slices.DeleteFunc(slices.Clone(e.cells), isEmpty), " | "); e.label.id == "" && lacksFirstCell(e.text) && text != "" {
					table[i].label = label{id: "L" + strconv.Itoa(e.number), rest: text}
				}
			}
		}
		start = end
	}
}

func isEmpty(text string) bool { return text == "" }

func lacksFirstCell(row string) bool {
	return strings.HasPrefix(strings.TrimSpace(strings.TrimPrefix(row, "|")), "|")
}

var (
	numbered = lazy(`^\d+[.、)]?\s*`)
	// lettered marks head sections as often as they list, so they count only where there is no other list.
	lettered = lazy(`^(?:[(（]?(?:[一二三四五六七八九十]{1,3}[、．.)）]|[a-z][)）])|[①-⑳])\s*`)
)

// numberInOrder gives ids to the outermost list items or, if there are none, to numbered rows, headings and paragraphs.
func numberInOrder(entries []entry) {
	count := 0
	number := func(e *entry, text string) {
		if !e.isWithdrawn && !e.isContext && text != "" {
			count++
		} else {
			e.isWithdrawn = true
		}
		e.label = label{id: "R" + strconv.Itoa(count), rest: text}
	}
	var open *entry
	for i := range entries {
		if e := &entries[i]; open == nil || !open.holds(e.line) {
			if open = nil; e.kind == item {
				number(e, e.text)
				open = e
			}
		}
	}
	if count > 0 {
		return
	}
	for i := range entries {
		switch e := &entries[i]; {
		case e.kind == row && numbered().MatchString(e.cells[0]):
			number(e, strings.Join(e.cells[1:], " | "))
		case e.kind == heading && numbered().MatchString(e.text):
			number(e, numbered().ReplaceAllString(e.text, ""))
		case (e.kind == heading || e.kind == paragraph) && lettered().MatchString(e.text):
			text := lettered().ReplaceAllString(e.text, "")
			e.isContext = e.isContext || is("context", text)
			number(e, text)
		}
	}
}
