package readonly

import (
	"slices"
	"strings"
)

func checkAwkCall(call *invocation) error {
	if len(call.operands) == 0 {
		return nil
	}
	program := call.operands[0]
	if !program.exact {
		return computedArgument.With(call.name, quoted(program.source))
	}
	for _, input := range call.operands[1:] {
		// To gawk, /inet/tcp/… is a socket.
		if input.mayStartWith("/inet") {
			return computedArgument.With(call.name, quoted(input.source))
		}
	}
	if !mentionsEffect(program.text) {
		return nil
	}
	scanner := awkScanner{rest: program.text, effects: lookup("$awk-effects"), keywords: lookup("$awk-keywords")}
	return scanner.scan()
}

// mentionsEffect reports whether the text holds anything that could have an effect, however it is read.
func mentionsEffect(program string) bool {
	for name := range lookup("$awk-effects").fields("match") {
		if strings.Contains(program, name) {
			return true
		}
	}
	return strings.ContainsAny(program, ">|@\n") || strings.Contains(program, "getline")
}

// slash is what a / would mean at some point of an awk program.
type slash int

const (
	startsPattern slash = iota
	divides
	// disputed is where one awk divides and another starts a pattern.
	disputed
)

// awkScanner reads the tokens of an awk program, and stops at what writes, runs or is not understood.
type awkScanner struct {
	effects, keywords entry

	rest     string
	previous string
	slash    slash
	// parens holds, for each open parenthesis, what a slash means after it closes.
	parens []slash
	// printing is set within a print statement, where > outside parentheses is a redirect.
	printing   bool
	printDepth int
	// getting is set from getline to the end of its statement, where < names a file.
	getting bool
}

func (s *awkScanner) scan() error {
	for {
		if s.rest = strings.TrimLeft(s.rest, " \t"); s.rest == "" {
			return nil
		}
		length := s.tokenLength()
		if length <= 0 {
			return oddScript.With("awk", quoted(s.rest))
		}
		token := s.rest[:length]
		if s.hasEffect(token, s.rest[length:]) {
			return unsafeScript.With("awk", quoted(s.rest))
		}
		s.advance(token)
	}
}

// tokenLength returns the length of the next token, or 0 if awks differ on it.
func (s *awkScanner) tokenLength() int {
	switch first := s.rest[0]; {
	case first == '"':
		if length := delimitedLength(s.rest[1:], '"', false); length >= 0 {
			return length + 2
		}
		return 0
	case first == '/' && s.slash == startsPattern:
		return patternLength(s.rest)
	case first == '/' && s.slash == disputed, first == '\\', strings.HasPrefix(s.rest, "/="):
		return 0
	case first == '#':
		comment, _, _ := strings.Cut(s.rest, "\n")
		return len(comment)
	case '0' <= first && first <= '9':
		// 1system("x") is a number and a call.
		return len(s.rest) - len(strings.TrimLeft(s.rest, "0123456789."))
	case isNameByte(first):
		return nameLength(s.rest)
	case len(s.rest) > 1 && slices.Contains([]string{"||", "&&", "++", "--"}, s.rest[:2]):
		return 2
	}
	return 1
}

// patternLength measures the /pattern/ that text starts with, or returns 0 if awks end it in different places,
// as they do with /[/]/.
func patternLength(text string) int {
	length := delimitedLength(text[1:], '/', false)
	if length < 0 || length != delimitedLength(text[1:], '/', true) || !plainBrackets(text[1:length+1]) {
		return 0
	}
	return length + 2
}

// plainBrackets reports whether every awk closes the brackets of a pattern in the same place.
func plainBrackets(pattern string) bool {
	for at := 0; at < len(pattern); at++ {
		switch pattern[at] {
		case '\\':
			at++
		case '[':
			length := bracketLength(pattern[at:])
			if length < 0 || pattern[at+length-1] == '\\' ||
				strings.Count(pattern[at+1:at+length], "[") != strings.Count(pattern[at+1:at+length], "[:") {
				return false
			}
			at += length
		}
	}
	return true
}

func (s *awkScanner) hasEffect(token, after string) bool {
	switch token {
	case "|", "@":
		return true
	case "<":
		return s.getting
	case ">":
		target, found := strings.CutPrefix(strings.TrimLeft(after, " "), `"/dev/stderr"`)
		target = strings.TrimLeft(target, " ")
		toStderr := found && target != "" && strings.IndexByte(";}\n", target[0]) >= 0
		return s.printing && len(s.parens) <= s.printDepth && !toStderr
	}
	// An exponent or a hex digit can join a number to the name after it.
	joined := s.previous != "" && isDigits(s.previous[:1]) && isName(token) &&
		(mentionsEffect(token) || strings.Contains(token, "print"))
	return joined || s.effects.matches(token)
}

func (s *awkScanner) advance(token string) {
	s.rest = s.rest[len(token):]
	if token[0] == '#' {
		return
	}
	afterOperator := s.slash == startsPattern && s.previous != "print"
	s.slash = startsPattern
	switch token {
	case "print", "printf":
		s.printing = true
		s.printDepth = len(s.parens)
	case "getline":
		s.getting = true
		s.slash = disputed
	case "\n":
		// After an operator, the statement goes on in the next line.
		if afterOperator {
			return
		}
		if len(s.parens) == 0 {
			s.endStatement()
		}
	case ";", "}":
		s.endStatement()
	case "(":
		after := divides
		if slices.Contains([]string{"if", "while", "for", "switch"}, s.previous) {
			after = disputed
		}
		s.parens = append(s.parens, after)
	case ")":
		s.slash = disputed
		if last := len(s.parens) - 1; last >= 0 {
			s.slash = s.parens[last]
			s.parens = s.parens[:last]
		}
	case "++", "--", "$", ".":
		s.slash = disputed
	case "]":
		s.slash = divides
	default:
		s.slash = s.slashAfter(token)
	}
	s.previous = token
}

func (s *awkScanner) endStatement() {
	s.printing = false
	s.getting = false
}

func (s *awkScanner) slashAfter(token string) slash {
	switch {
	case s.keywords.matches(token), token[0] == '/' && len(token) > 1:
		return disputed
	case isNameByte(token[0]), token[0] == '"':
		return divides
	}
	return startsPattern
}
