package agent

import (
	"time"

	"onscope/internal/store/config"
	"onscope/internal/text/locale"
)

// hookTimeout is the hook's own deadline of 20 seconds, and room to report that it has passed.
const hookTimeout = 30 * time.Second

// Wiring says how a client's settings should call the hook.
type Wiring struct {
	// Program is the onscope binary: a bare name to look up on PATH, or an absolute path.
	Program string
	// Profile pins every turn to a read-only profile, and makes the hook fail closed where the client can.
	Profile string
	// Run is the id of the launch that the hook reports to.
	Run string
	// Locale is the language of what the hook's line says when the binary cannot answer.
	Locale locale.Locale
	// Reviews is set under a preset that has a model read each turn, so that a Stop may take a while.
	Reviews bool
	// Shared is set for the settings of a team that uses Windows, whose lines must work on each teammate's system.
	Shared bool
}

// Status is what a client should show while the hook handles an event, or "".
func (w Wiring) Status(kind EventKind) string {
	if w.Reviews && kind == Stop {
		return reviewingTurn.In(w.Locale)
	}
	return ""
}

// ForLaunch reports whether the wiring lasts for one launch only, and so names a binary that is known to exist.
func (w Wiring) ForLaunch() bool { return w.Profile != "" || w.Run != "" }

// FailsClosed reports whether a hook that cannot answer must block the event.
// A Stop never does: a client would go round for ever.
func (w Wiring) FailsClosed(kind EventKind) bool {
	canBlock := kind == ToolCall || kind == Prompt
	return w.Profile != "" && canBlock
}

// HookEvent is a client's name for an event.
type HookEvent struct {
	Name string
	Kind EventKind
}

// Timeout is how long a client must wait for the hook.
func (e HookEvent) Timeout() time.Duration {
	if e.Kind == Stop {
		return config.MaxReviewTimeout + 2*hookTimeout
	}
	return hookTimeout
}

// NewHookTable gives each event one handler, for all tools.
func NewHookTable(events []HookEvent, handler func(HookEvent) Handler) HookTable {
	table := make(HookTable, len(events))
	for _, event := range events {
		table[event.Name] = []HookGroup{{Hooks: []Handler{handler(event)}}}
	}
	return table
}

// Args returns the hook's arguments for one of a client's events.
func (w Wiring) Args(client, event string) []string {
	args := []string{"hook", client, "--event", event}
	if w.Profile != "" {
		args = append(args, "--profile", w.Profile)
	}
	if w.Run != "" {
		args = append(args, "--run", w.Run)
	}
	return args
}

// HookTable maps a client's event names to their handlers, in the nesting that all clients share.
type HookTable map[string][]HookGroup

// HookGroup is the handlers for the calls that a matcher selects.
type HookGroup struct {
	Matcher string    `json:"matcher,omitempty"`
	Hooks   []Handler `json:"hooks"`
}

// Handler is one hook command.
type Handler struct {
	Type    string   `json:"type"`
	Name    string   `json:"name,omitempty"`
	Command string   `json:"command"`
	Args    []string `json:"args,omitempty"`
	// Timeout is in the client's own unit.
	Timeout       int    `json:"timeout,omitempty"`
	OnFailure     string `json:"onFailure,omitempty"`
	StatusMessage string `json:"statusMessage,omitempty"`
}
