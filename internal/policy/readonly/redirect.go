package readonly

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"onscope/internal/read/shell"
)

func (c *checker) redirect(redirect *syntax.Redirect) error {
	place := inArguments
	_, isParameter := redirect.Word.Parts[0].(*syntax.ParamExp)
	if isParameter && len(redirect.Word.Parts) == 1 && redirect.Op == syntax.RdrIn {
		// If a file's name were split here, the shell would refuse the redirect.
		place = inQuotes
	}
	target, err := c.expand(redirect.Word, place)
	if err != nil {
		return err
	}
	// In {name}>file, the shell assigns to the variable.
	if redirect.N != nil && !isDigits(redirect.N.Value) {
		return unprovenSyntax.With(c.quote(redirect))
	}
	switch redirect.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		return c.hereDocument(redirect)
	case syntax.WordHdoc:
		return nil
	case syntax.RdrIn:
		if isZshNumberGlob(target) {
			return unprovenSyntax.With(c.quote(redirect))
		}
		if target.mayStartWith("/dev/tcp/") || target.mayStartWith("/dev/udp/") {
			return redirectDials.With(c.quote(redirect))
		}
	}
	if isHarmlessRedirect(redirect, target) {
		return nil
	}
	return redirectWrites.With(quoted(redirect.Op.String() + " " + target.source))
}

// isHarmlessRedirect reports whether a redirect to or from a file or a descriptor leaves every file as it is.
func isHarmlessRedirect(redirect *syntax.Redirect, target word) bool {
	switch redirect.Op {
	case syntax.RdrIn:
		if redirect.N == nil {
			return true
		}
		// A file read as descriptor 1 or 2 can be opened again, for writing, as /dev/stdout.
		number := strings.TrimLeft(redirect.N.Value, "0")
		return number != "1" && number != "2"
	case syntax.DplIn:
		return redirect.N == nil && target.exact && isDigits(target.text)
	case syntax.DplOut:
		return target.is("1", "2", "/dev/null")
	case syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll:
		return target.isSink()
	}
	return false
}

// endsPlainly reports whether every shell ends a here-document in the same place, given the text from its operator on.
func endsPlainly(delimiter, rest string) bool {
	opening, body, _ := strings.Cut(rest, "\n")
	if !isName(delimiter) || strings.Contains(rest, "\\\n") || strings.ContainsAny(opening, "`()") {
		return false
	}
	for line := range strings.SplitSeq(body, "\n") {
		// Within $(…), Bash also takes "EOF)" for the end.
		after, found := strings.CutPrefix(strings.TrimLeft(line, "\t"), delimiter)
		if found && strings.Contains(after, ")") {
			return false
		}
	}
	return true
}

func (c *checker) hereDocument(redirect *syntax.Redirect) error {
	delimiter := strings.TrimPrefix(strings.Trim(shell.Source(c.line, redirect.Word), `'"`), `\`)
	if !endsPlainly(delimiter, c.line[min(int(redirect.OpPos.Offset()), len(c.line)):]) {
		return unprovenSyntax.With(quoted(redirect.Op.String() + delimiter))
	}
	if redirect.Hdoc == nil {
		return nil
	}
	for _, part := range redirect.Hdoc.Parts {
		// Bash finds the delimiter before it reads an expansion; the parser does the reverse.
		if _, isText := part.(*syntax.Lit); !isText && strings.Contains(shell.Source(c.line, part), "\n") {
			return unprovenSyntax.With(c.quote(part))
		}
	}
	_, err := c.expand(redirect.Hdoc, inQuotes)
	return err
}
