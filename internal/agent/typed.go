package agent

import (
	"slices"
	"strings"
	"unicode"
)

// contextTags start the names of the blocks that editors, clients and their wrappers put around a person's prompt.
var contextTags = []string{
	"ide_", "ide-", "system-reminder", "system_reminder", "system-instruction", "system_instruction",
	"browser_instruction", "local-command-caveat", "hook_context", "environment_context",
}

// SetPrompt records a prompt that the client does not mark as its own.
func (e *Event) SetPrompt(prompt string) {
	e.Prompt = TypedText(prompt)
	// A message that is all context was typed by nobody.
	e.Machine = e.Prompt == "" && strings.TrimSpace(prompt) != ""
	// Clients add kinds of prompt with each release, and so far each has come in a tag of its own.
	e.MaybeMachine = openingTag(e.Prompt) != ""
}

// TypedText returns what the person typed: a prompt without the blocks of context that stand on lines of their own,
// or in front of it. The hook and the readers of transcripts all use it.
func TypedText(prompt string) string {
	var typed strings.Builder
	for prompt != "" {
		start := strings.TrimLeft(prompt, " \t\ufeff")
		if tag := openingTag(start); isContextTag(tag) {
			rest, closed := afterBlock(start, tag)
			if !closed {
				break
			}
			prompt = rest
			continue
		}
		line, rest, _ := strings.Cut(prompt, "\n")
		typed.WriteString(line + "\n")
		prompt = rest
	}
	return strings.TrimSpace(typed.String() + prompt)
}

// AfterBlocks returns what follows the blocks, of any name, with which a prompt starts.
func AfterBlocks(prompt string) string {
	for {
		prompt = strings.TrimSpace(prompt)
		tag := openingTag(prompt)
		if tag == "" {
			return prompt
		}
		prompt, _ = afterBlock(prompt, tag)
	}
}

func isContextTag(tag string) bool {
	return slices.ContainsFunc(contextTags, func(start string) bool { return strings.HasPrefix(tag, start) })
}

// openingTag returns the name of the tag with which a text starts, or "".
func openingTag(text string) string {
	rest, opens := strings.CutPrefix(text, "<")
	if !opens {
		return ""
	}
	after := strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz0123456789_-")
	if after == "" || !strings.ContainsRune("> \n/", rune(after[0])) {
		return ""
	}
	name := rest[:len(rest)-len(after)]
	if strings.IndexFunc(name, unicode.IsLetter) != 0 {
		return ""
	}
	return name
}

// afterBlock returns what follows the block with which a text starts, and whether that block is closed.
func afterBlock(text, tag string) (rest string, closed bool) {
	closer := "</" + tag + ">"
	if _, rest, closed = strings.Cut(text, closer); !closed {
		return "", false
	}
	// Selected code may itself hold the closing tag. The real one is then a later one, which ends its line.
	beforeNextBlock, _, _ := strings.Cut(rest, "<"+tag)
	if last := strings.LastIndex(beforeNextBlock, closer+"\n"); last >= 0 {
		rest = rest[last+len(closer):]
	}
	return rest, true
}
