package readonly

import (
	"slices"
	"strings"
)

func checkSedCall(call *invocation) error {
	scripts := call.values("-e", "--expression")
	early := slices.ContainsFunc(call.flags, func(f flag) bool {
		isScript := f.name == "-e" || f.name == "--expression"
		return isScript && !f.late
	})
	if !early && len(call.operands) > 0 {
		// GNU sed takes a late -e for the script; BSD sed takes the first operand.
		if err := checkSedScripts(call.operands[:1]); err != nil {
			return err
		}
	}
	return checkSedScripts(scripts)
}

func checkSedScripts(scripts []word) error {
	for _, script := range scripts {
		if !script.exact {
			return computedArgument.With("sed", quoted(script.source))
		}
		// Each piece must be complete, so that none changes how the next is read.
		aware := sedScanner{rest: script.text, brackets: true}
		if !aware.scan() {
			return aware.failure()
		}
		// Some versions of sed end a pattern at a delimiter even inside brackets.
		if naive := (sedScanner{rest: script.text}); !naive.scan() && naive.unsafe {
			return naive.failure()
		}
	}
	return nil
}

// sedScanner reads a sed script, and stops at what writes (w, W), runs (e) or is not understood.
type sedScanner struct {
	rest     string
	brackets bool
	// command is the script from the start of the current command.
	command string
	unsafe  bool
}

func (s *sedScanner) failure() error {
	if s.unsafe {
		return unsafeScript.With("sed", quoted(s.command))
	}
	return oddScript.With("sed", quoted(s.command))
}

func (s *sedScanner) skip(set string) { s.rest = strings.TrimLeft(s.rest, set) }

// take consumes and returns the next byte if it is in the set, and otherwise returns 0.
func (s *sedScanner) take(set string) byte {
	if s.rest == "" || strings.IndexByte(set, s.rest[0]) < 0 {
		return 0
	}
	b := s.rest[0]
	s.rest = s.rest[1:]
	return b
}

func (s *sedScanner) scan() bool {
	for s.skip(" \t\n;"); s.rest != ""; s.skip(" \t\n;") {
		s.command = s.rest
		if !s.address() {
			return false
		}
		if s.take(",") != 0 && !s.address() {
			return false
		}
		if s.skip(" \t!"); !s.action() {
			return false
		}
	}
	return true
}

func (s *sedScanner) address() bool {
	s.skip(" \t")
	switch {
	case s.take(`\`) != 0, strings.HasPrefix(s.rest, "/"):
		if !s.delimited(true, 1) {
			return false
		}
		s.skip("IM")
	default:
		s.skip("0123456789$~+")
	}
	s.skip(" \t")
	return true
}

func (s *sedScanner) action() bool {
	switch s.take("{}=dDgGhHnNpPxzFlqQ:btT#rRaicsywWe") {
	case 0:
		return false
	case 'w', 'W', 'e':
		s.unsafe = true
		return false
	case '{':
		return true
	case 'l', 'q', 'Q':
		s.skip(" 0123456789")
	case ':', 'b', 't', 'T':
		s.skip(" \t")
		s.rest = s.rest[nameLength(s.rest):]
	case '#', 'r', 'R', 'a', 'i', 'c':
		var text string
		text, s.rest, _ = strings.Cut(s.rest, "\n")
		return !strings.HasSuffix(text, `\`)
	case 'y':
		if !s.delimited(false, 2) {
			return false
		}
	case 's':
		if !s.delimited(true, 2) {
			return false
		}
		if s.skip("gpiImM0123456789 \t"); s.take("we") != 0 {
			s.unsafe = true
			return false
		}
	}
	s.skip(" \t")
	return s.rest == "" || strings.IndexByte(";\n}", s.rest[0]) >= 0
}

// delimited reads a delimiter and the parts that it ends. The first part may be a pattern.
func (s *sedScanner) delimited(pattern bool, parts int) bool {
	delimiter := s.take(`/|#,:@!%_~;=+-.^&'"<>`)
	for ; delimiter != 0 && parts > 0; parts, pattern = parts-1, false {
		length := delimitedLength(s.rest, delimiter, pattern && s.brackets)
		if length < 0 {
			return false
		}
		s.rest = s.rest[length+1:]
	}
	return delimiter != 0
}

// delimitedLength returns the offset of the delimiter that ends text on its first line, or -1.
func delimitedLength(text string, delimiter byte, brackets bool) int {
	for at := 0; at < len(text) && text[at] != '\n'; at++ {
		switch {
		case text[at] == delimiter:
			return at
		case text[at] == '\\':
			at++
		case text[at] == '[' && brackets:
			length := bracketLength(text[at:])
			if length < 0 {
				return -1
			}
			at += length
		}
	}
	return -1
}

// bracketLength returns the offset of the ] that closes the bracket expression that text starts with, or -1.
func bracketLength(text string) int {
	at := len(text) - len(strings.TrimPrefix(strings.TrimPrefix(text[1:], "^"), "]"))
	for ; at < len(text) && text[at] != '\n'; at++ {
		if text[at] == ']' {
			return at
		}
		if text[at] == '[' && at+1 < len(text) && strings.IndexByte(":.=", text[at+1]) >= 0 {
			name := nameLength(text[at+2:])
			if !strings.HasPrefix(text[at+2+name:], text[at+1:at+2]+"]") {
				return -1
			}
			at += name + 3
		}
	}
	return -1
}
