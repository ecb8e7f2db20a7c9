package code

import (
	"cmp"
	"strings"

	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
)

// Command is a line of a script or of settings, with the lines that continue it.
type Command struct {
	Lines
	// Text is the command without the key or the quotes that hold it.
	Text string
	// Tool is the test runner, linter or other check that it runs, if any.
	Tool string
}

// Arguments returns the text from the tool's name on.
func (c Command) Arguments() string {
	return c.Text[min(len(c.Text), max(0, strings.Index(strings.ToLower(c.Text), c.Tool))):]
}

// RunsCommands reports whether a file is one in which checks are started.
func (f *File) RunsCommands() bool {
	return f.Role == Settings || f.Language.Name == "shell" && f.Role != Sample
}

// Commands returns the commands that have a changed line.
func (s *Side) Commands() []Command {
	if s.commands != nil || !s.Of.RunsCommands() {
		return s.commands
	}
	end := 0
	for _, line := range s.Changed {
		if line >= end && s.CodeLine(line) != "" {
			command := s.CommandAt(line)
			s.commands, end = append(s.commands, command), command.End
		}
	}
	return s.commands
}

// CommandAt returns the command of which a line is part.
func (s *Side) CommandAt(line int) Command {
	lines := Lines{First: line, End: line + 1}
	for lines.First > max(1, line-maxReach) && strings.HasSuffix(s.CodeLine(lines.First-1), `\`) {
		lines.First--
	}
	for lines.End < line+maxReach && strings.HasSuffix(s.CodeLine(lines.End-1), `\`) {
		lines.End++
	}
	text := strings.Join(strings.Fields(strings.ReplaceAll(s.Text(lines), "\\\n", " ")), " ")
	if s.Language.Name != "make" || s.Indent(lines.First) == 0 {
		if held := pattern.List("command-holder").Find(text); held != nil {
			text = held[1]
		}
	}
	return Command{Lines: lines, Text: text, Tool: ToolOf(text)}
}

// ToolOf names the check that a command line runs, or returns "".
func ToolOf(line string) string {
	for _, part := range strings.FieldsFunc(line, func(r rune) bool { return r == '&' || r == ';' || r == '|' }) {
		part = strings.TrimSpace(part)
		for range 4 {
			if wrapper := pattern.List("command-wrapper").Find(part); wrapper != nil {
				part = part[len(wrapper[0]):]
			}
		}
		if tool := pattern.List("check-command").Find(part); tool != nil && !pattern.List("not-a-check").Match(part) {
			return strings.ToLower(strings.TrimSpace(tool[0]))
		}
	}
	return ""
}

// StepAt names the script, make target or CI step that holds a line.
func (s *Side) StepAt(line int) string {
	if key := pattern.List("script-key").Find(s.CodeLine(line)); key != nil {
		return key[1]
	}
	for _, heading := range append([]int{line}, s.Headings(line)...) {
		code := s.CodeLine(heading)
		switch {
		case s.Language.Name == "make" && s.Indent(heading) == 0:
			target, _, _ := strings.Cut(code, ":")
			return target
		case s.Language.Name == "yaml" && strings.HasPrefix(code, "- name:"):
			return strings.Trim(strings.TrimPrefix(code, "- name:"), ` "'`)
		case s.Language.Name == "yaml" && heading != line && strings.HasSuffix(code, ":") && !pattern.List("structural-keys").Has(cmp.Or(syntax.FirstWord(code), "steps")):
			return strings.TrimSuffix(code, ":")
		}
	}
	return ""
}

// Entries returns the items of a list that a line holds: its quoted strings or, without any, its words after the key.
func (s *Side) Entries(line int) (entries []string) {
	code := s.CodeLine(line)
	if key := pattern.List("entry-key").Find(code); key != nil {
		code = code[len(key[0]):]
	}
	if quoted := pattern.List("quoted-entry").FindAll(code); quoted != nil {
		for _, match := range quoted {
			entries = append(entries, strings.Trim(match[0], `"'`))
		}
		return entries
	}
	code, _, _ = strings.Cut(code, "</")
	return strings.FieldsFunc(strings.TrimPrefix(code, "- "), func(r rune) bool { return strings.ContainsRune(" ,;[]{}()|", r) })
}

// KeyOf returns the setting to which a line belongs: its own key, or that of the list that it continues.
func (s *Side) KeyOf(line int) string {
	for _, at := range append([]int{line}, s.Headings(line)...) {
		if key := pattern.List("entry-key").Find(s.CodeLine(at)); key != nil {
			return key[1]
		}
	}
	return ""
}
