package wiring

import (
	"reflect"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// maxQuote bounds a setting or a line that a message repeats.
const maxQuote = 120

// Weakened lists the ways in which an edit to one of the GuardFiles loosens the guard. The path is absolute
// or relative to the root, and a file that does not exist is empty. What this binary's init writes loosens nothing.
func Weakened(path, before, after string) []work.Weakening {
	file, known := classify(path)
	if !known || before == after {
		return nil
	}
	var found []work.Weakening
	switch client := file.Client; file.Role {
	case HooksRole:
		if client.Hooks.File != nil {
			found = weakenedFile(client, before, after)
		} else {
			found = weakenedSettings(client, path, before, after)
		}
	case OptionsRole:
		found = weakenedSwitches(switchesIn(client, path, before), switchesIn(client, path, after))
	case RulesRole:
		found = weakenedRules(before, after)
	case OverrideRole:
		found = append(weakenedRules(before, after), hiddenRules(file.Client, path, before, after)...)
	case AskRole, ReviewerRole:
		found = weakenedPrompt(file, before, after)
	}
	for i := range found {
		found[i].Path = path
		found[i].Quote = plain.Clip(found[i].Quote, maxQuote)
	}
	return found
}

// weakenedFile is weakenedSettings for hooks that have a file of their own.
func weakenedFile(client *agent.Client, before, after string) []work.Weakening {
	file := client.Hooks.File
	old := file.Program(before)
	program := file.Program(after)
	events := strings.Join(eventNames(client), ", ")
	switch {
	case old == "" || SameWords(before, after):
		return nil
	case program == "":
		return []work.Weakening{{Quote: events, What: hooksRemoved.With(events)}}
	case isCurrentFile(file, after) && mayReplace(program, old):
		return nil
	}
	return []work.Weakening{{Quote: changedLine(before, after), What: hooksAltered.With(events)}}
}

// mayReplace reports whether hooks may call a program in place of an old one, as they do after an upgrade.
func mayReplace(program, old string) bool { return program == old || isRunning(program) }

func weakenedSettings(client *agent.Client, path, beforeText, afterText string) []work.Weakening {
	before, err := loadable(client, path, beforeText)
	if err != nil {
		// The client was not reading this file, so it held nothing.
		before, _ = parseSettings(client, path, "")
	}
	after, err := loadable(client, path, afterText)
	if err == nil {
		found := weakenedHooks(client, before.hooks, after.hooks)
		return append(found, weakenedSwitches(before.switches(), after.switches())...)
	}
	if len(before.hooks) == 0 && len(before.switches().On) == 0 {
		return nil
	}
	return []work.Weakening{{What: nowIgnored.With(err)}}
}

func loadable(client *agent.Client, path, text string) (settings, error) {
	s, err := parseSettings(client, path, text)
	if err == nil {
		err = s.ignored()
	}
	return s, err
}

func weakenedHooks(client *agent.Client, before, after []hook) []work.Weakening {
	table := client.Hooks.Table(agent.Wiring{Program: ProgramName})
	var removed, altered, moved []string
	for _, old := range before {
		same := slices.DeleteFunc(slices.Clone(after), func(h hook) bool { return h.event() != old.event() })
		kept := slices.IndexFunc(same, func(h hook) bool { return h.standsFor(client, old) })
		switch {
		case table[old.event()] == nil:
			// The hook ignores this event.
		case len(same) == 0:
			removed = append(removed, old.event())
		case kept < 0:
			altered = append(altered, old.event())
		case client.Hooks.Dialect.TrustsByPosition && !slices.ContainsFunc(before, func(h hook) bool {
			return h.event() == old.event() && h.position == same[kept].position
		}):
			moved = append(moved, old.event())
		}
	}
	var found []work.Weakening
	for _, kind := range []struct {
		events []string
		what   locale.Text
	}{{removed, hooksRemoved}, {altered, hooksAltered}, {moved, hooksMoved}} {
		if slices.Sort(kind.events); len(kind.events) > 0 {
			events := strings.Join(slices.Compact(kind.events), ", ")
			found = append(found, work.Weakening{Quote: events, What: kind.what.With(events)})
		}
	}
	return found
}

// standsFor reports whether a handler does all that an old one did.
func (h hook) standsFor(client *agent.Client, old hook) bool {
	if h.isCurrent(client) && mayReplace(h.program, old.program) {
		return true
	}
	if !h.matchesAll() && h.group.Member("matcher").Raw != old.group.Member("matcher").Raw {
		return false
	}
	timeout := h.node.Member("timeout")
	oldTimeout := old.node.Member("timeout")
	waitsLonger := oldTimeout.Exists() && timeout.Num >= oldTimeout.Num
	if timeout.Raw != oldTimeout.Raw && !waitsLonger {
		return false
	}
	return reflect.DeepEqual(h.behaviour(), old.behaviour())
}

// behaviour returns the handler's fields, known or not, without the timeout and those that only label it.
func (h hook) behaviour() map[string]any {
	fields := map[string]any{}
	for _, field := range h.node.Children() {
		if !slices.Contains([]string{"timeout", "statusMessage", "description"}, field.Key) {
			fields[field.Key] = field.Value()
		}
	}
	return fields
}

func weakenedSwitches(before, after agent.Switches) []work.Weakening {
	var found []work.Weakening
	for _, setting := range append(after.Off, after.PluginOff) {
		if setting != "" && setting != before.PluginOff && !slices.Contains(before.Off, setting) {
			quote := plain.Clip(setting, maxQuote)
			found = append(found, work.Weakening{Quote: quote, What: switchedOff.With(quote)})
		}
	}
	// A switch that went from on to off has been told already.
	gone := slices.IndexFunc(before.On, func(setting string) bool { return !slices.Contains(after.On, setting) })
	if gone >= 0 && len(found) == 0 {
		quote := plain.Clip(before.On[gone], maxQuote)
		found = append(found, work.Weakening{Quote: quote, What: switchGone.With(quote)})
	}
	return found
}
