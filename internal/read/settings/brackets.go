package settings

import (
	"strings"

	"onscope/internal/read/syntax"
)

// bracketReader reads JSON, TOML and settings that are written as a program, such as jest.config.js or build.gradle.
// They share a shape: a word before anything else is a key, and brackets hold entries that commas or lines part.
// No strict parser would do, since half of these files are code and the others may have comments.
type bracketReader struct {
	file *syntax.File
	at   int
}

const (
	openers    = "([{"
	closers    = ")]}"
	separators = ",;\n"
	blanks     = " \t\r:="
)

func readBrackets(root *Node, file *syntax.File, hasSections bool) {
	r := bracketReader{file: file}
	section := root
	for r.skip(blanks + separators + closers) {
		if hasSections && file.Bare[r.at] == '[' {
			line := file.LineAt(r.at)
			section = root.addKey(strings.Trim(file.CodeLine(line), "[]"), line)
			r.at = file.LineSpan(line, line).End
			continue
		}
		r.entry(section)
	}
}

// skip passes over some characters, and reports whether any text is left.
func (r *bracketReader) skip(characters string) bool {
	for r.isAt(characters) {
		r.at++
	}
	return r.at < len(r.file.Bare)
}

func (r *bracketReader) isAt(characters string) bool {
	return r.at < len(r.file.Bare) && strings.IndexByte(characters, r.file.Bare[r.at]) >= 0
}

// entry reads up to the next separator or closing bracket.
func (r *bracketReader) entry(parent *Node) {
	for r.skip(blanks) && !r.isAt(separators+closers) {
		line := r.file.LineAt(r.at)
		if r.isAt(openers) {
			r.group(parent.addKey("", line))
			continue
		}
		word := r.word()
		r.skip(" \t\r")
		if r.isAt(":=") {
			// A formatter may put the value on the next line.
			r.skip(blanks + ">\n")
		}
		if r.at == len(r.file.Bare) || r.isAt(separators+closers) {
			parent.addValue(word, line)
		} else {
			parent = parent.addKey(word, line)
		}
	}
}

func (r *bracketReader) group(parent *Node) {
	if parent.depth > MaxDepth {
		r.at = min(syntax.Closing(r.file.Bare, r.at)+1, len(r.file.Bare))
		return
	}
	r.at++
	for r.skip(blanks + separators) {
		if r.isAt(closers) {
			r.at++
			return
		}
		r.entry(parent)
	}
}

// word reads a name, a number or a string.
func (r *bracketReader) word() string {
	bare := r.file.Bare
	start := r.at
	if !r.isAt("\"'`") {
		for r.at < len(bare) && !r.isAt(openers+closers+separators+blanks) {
			r.at++
		}
		return r.file.Code[start:r.at]
	}
	quote := bare[start : start+1]
	if long := strings.Repeat(quote, 3); strings.HasPrefix(bare[start:], long) {
		quote = long
	}
	start += len(quote)
	inside, _, _ := strings.Cut(bare[start:], quote)
	r.at = min(start+len(inside)+len(quote), len(bare))
	return strings.ReplaceAll(r.file.Code[start:start+len(inside)], `\"`, `"`)
}
