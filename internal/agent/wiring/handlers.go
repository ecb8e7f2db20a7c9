package wiring

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/read/jsondoc"
	"onscope/internal/read/shell"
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

// isLast reports whether no other handler of its event follows.
func (h hook) isLast() bool {
	return h.position == [2]int{len(h.groups.Children()) - 1, len(h.handlers.Children()) - 1}
}

// matchesAll reports whether the handler's group selects every call.
func (h hook) matchesAll() bool {
	return slices.Contains([]string{"", "*", ".*"}, h.group.Member("matcher").String())
}

// is reports whether the handler says exactly what want says.
func (h hook) is(want agent.Handler) bool {
	decoder := json.NewDecoder(strings.NewReader(h.node.Raw))
	decoder.DisallowUnknownFields()
	var got agent.Handler
	err := decoder.Decode(&got)
	// What the client shows meanwhile changes nothing of what the hook does.
	got.StatusMessage = want.StatusMessage
	return err == nil && reflect.DeepEqual(got, want)
}

// isCurrent reports whether the handler is what init writes for its program, for this system or for all.
func (h hook) isCurrent(client *agent.Client) bool {
	return h.matchesAll() && slices.ContainsFunc(locale.All(), func(l locale.Locale) bool {
		return h.isWrittenFor(client, agent.Wiring{Program: h.program, Locale: l}) ||
			h.isWrittenFor(client, agent.Wiring{Program: h.program, Locale: l, Shared: true})
	})
}

func (h hook) isWrittenFor(client *agent.Client, call agent.Wiring) bool {
	groups := client.Hooks.Table(call)[h.event()]
	return len(groups) > 0 && h.is(groups[0].Hooks[0])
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
	for _, words := range h.commands() {
		if words[0] == "exec" && len(words) > 1 {
			words = words[1:]
		}
		if len(words) >= 3 && words[1] == "hook" && words[2] == client.Name {
			h.program = words[0]
		} else if !slices.Contains([]string{"command", "echo", "exit", "true"}, words[0]) {
			h.shared = true
		}
	}
	if h.program == "" {
		return false
	}
	name := h.program[strings.LastIndexAny(h.program, `/\`)+1:]
	return strings.Contains(strings.ToLower(name), ProgramName) || h.isCurrent(client)
}

// commands returns the words of each command that the handler runs. A word that needs expanding stays as it is written.
func (h hook) commands() (commands [][]string) {
	line := h.node.Member("command").Str
	if args := h.node.Member("args").Children(); len(args) > 0 {
		words := []string{line}
		for _, arg := range args {
			words = append(words, arg.String())
		}
		return [][]string{words}
	}
	if len(line) > maxLine || !strings.Contains(line, "hook") {
		return nil
	}
	// But for its call operator, the line that init writes for PowerShell is also a POSIX one.
	read := shell.Read(strings.TrimPrefix(line, "& "))
	if read.Unparsed {
		return nil
	}
	for _, command := range read.Commands {
		commands = append(commands, command.Words)
	}
	return commands
}
