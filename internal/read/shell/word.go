package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (r *reader) words(args []*syntax.Word) []string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = r.unquote(arg.Parts, false)
	}
	return words
}

// unquote removes quotes and escapes, and leaves expansions as typed.
func (r *reader) unquote(parts []syntax.WordPart, inQuotes bool) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(unescape(part.Value, inQuotes))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(r.unquote(part.Parts, true))
		default:
			text.WriteString(Source(r.line, part))
		}
	}
	return text.String()
}

func unescape(literal string, inQuotes bool) string {
	if !strings.Contains(literal, `\`) {
		return literal
	}
	var text strings.Builder
	for at := 0; at < len(literal); at++ {
		if literal[at] == '\\' && at+1 < len(literal) && Escapes(literal[at+1], inQuotes) {
			at++
		}
		text.WriteByte(literal[at])
	}
	return text.String()
}

// Escapes reports whether a backslash before this byte is removed.
func Escapes(next byte, inQuotes bool) bool {
	return !inQuotes || strings.IndexByte("$`\"\\", next) >= 0
}

// Source returns the text of a node as it was typed.
func Source(line string, node syntax.Node) string {
	end := min(int(node.End().Offset()), len(line))
	return line[min(int(node.Pos().Offset()), end):end]
}

// input returns the here-document or here-string of a statement.
func (r *reader) input(statement *syntax.Stmt) string {
	for _, redirect := range statement.Redirs {
		if redirect.Hdoc != nil {
			return r.unquote(redirect.Hdoc.Parts, true)
		}
		if redirect.Op == syntax.WordHdoc {
			return r.unquote(redirect.Word.Parts, false)
		}
	}
	return ""
}

// outputs returns the files that a statement's redirections write. A device such as /dev/null is no file.
func (r *reader) outputs(statement *syntax.Stmt) []string {
	var files []string
	for _, redirect := range statement.Redirs {
		switch redirect.Op {
		case syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll:
			if file := r.unquote(redirect.Word.Parts, false); !strings.HasPrefix(file, "/dev/") {
				files = append(files, file)
			}
		}
	}
	return files
}
