package install

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"onscope/internal/agent"
	"onscope/internal/read/jsondoc"
	"onscope/internal/text/locale"
)

// maxLine bounds the hook commands that are parsed. Ours are a few hundred bytes.
const maxLine = 16 << 10

// hook is a handler in a settings file that calls onscope.
type hook struct {
	// The handler, and all that holds it, from the inside out.
	node, handlers, group, groups jsondoc.Node
	// position is the index of the group in its event, and of the handler in its group.
	position [2]int
	program  string
	// shared is set when the user's line also runs something else, so that it is not ours to edit.
	shared bool
}

func (h hook) event() string { return h.groups.Key }

// matchesAll reports whether the handler's group selects every call.
func (h hook) matchesAll() bool {
	return slices.Contains([]string{"", "*", ".*"}, h.group.Member("matcher").String())
}

// is reports whether the handler says exactly what want says.
func (h hook) is(want agent.Handler) bool {
	decoder := json.NewDecoder(strings.NewReader(h.node.Raw))
	decoder.DisallowUnknownFields()
	var got agent.Handler
	return decoder.Decode(&got) == nil && reflect.DeepEqual(got, want)
}

// isCurrent reports whether the handler is what init writes for its program.
func (h hook) isCurrent(client *agent.Client) bool {
	return h.matchesAll() && slices.ContainsFunc(locale.All(), func(l locale.Locale) bool {
		groups := client.Hooks.Table(agent.Wiring{Program: h.program, Locale: l})[h.event()]
		return len(groups) > 0 && h.is(groups[0].Hooks[0])
	})
}

// findHooks returns the handlers of a settings file that call onscope.
func findHooks(client *agent.Client, doc jsondoc.Doc) []hook {
	events := doc.Root().Member("hooks").Children()
	last := map[string]int{}
	for i, groups := range events {
		last[groups.Key] = i
	}
	var found []hook
	for i, groups := range events {
		if last[groups.Key] != i || !groups.IsArray() {
			continue
		}
		for g, group := range groups.Children() {
			handlers := group.Member("hooks")
			for h, node := range handlers.Children() {
				candidate := hook{node: node, handlers: handlers, group: group, groups: groups, position: [2]int{g, h}}
				if handlers.IsArray() && candidate.identify(client) {
					found = append(found, candidate)
				}
			}
		}
	}
	return found
}

// identify finds the program in a handler that calls onscope, whether init or a person wrote it.
func (h *hook) identify(client *agent.Client) bool {
	command := h.node.Member("command").Str
	calls := [][]string{{command}}
	if args := h.node.Member("args").Children(); len(args) > 0 {
		for _, arg := range args {
			calls[0] = append(calls[0], arg.String())
		}
	} else {
		calls = commandsOf(command)
	}
	for _, words := range calls {
		if words[0] == "exec" && len(words) > 1 {
			words = words[1:]
		}
		if len(words) >= 3 && words[1] == "hook" && words[2] == client.Name {
			h.program = words[0]
		} else if !slices.Contains([]string{"command", "echo", "exit", "true"}, words[0]) {
			h.shared = true
		}
	}
	name := h.program[strings.LastIndexAny(h.program, `/\`)+1:]
	return h.program != "" && (strings.Contains(strings.ToLower(name), "onscope") || h.isCurrent(client))
}

// commandsOf returns the words of each command in a shell line. A word that needs expanding stays as it is written.
func commandsOf(line string) [][]string {
	if len(line) > maxLine || !strings.Contains(line, "hook") {
		return nil
	}
	// But for its call operator, the line that init writes for PowerShell is also a POSIX one.
	line = strings.TrimPrefix(line, "& ")
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil
	}
	var calls [][]string
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			var words []string
			for _, word := range call.Args {
				words = append(words, wordText(line, word))
			}
			calls = append(calls, words)
		}
		return true
	})
	return calls
}

func wordText(line string, word *syntax.Word) string {
	literal := true
	syntax.Walk(word, func(node syntax.Node) bool {
		switch node.(type) {
		case nil, *syntax.Word, *syntax.Lit, *syntax.SglQuoted, *syntax.DblQuoted:
		default:
			literal = false
		}
		return literal
	})
	written := line[min(int(word.Pos().Offset()), len(line)):min(int(word.End().Offset()), len(line))]
	// Braces outside quotes would multiply the word.
	if !literal || strings.Count(written, ",") > 8 {
		return written
	}
	if fields, err := expand.Fields(&expand.Config{}, word); err == nil && len(fields) == 1 {
		return fields[0]
	}
	return written
}
