package agent

// Wiring says how a client's settings should call the hook.
type Wiring struct {
	// Program is the onscope binary: a bare name to look up on PATH, or an absolute path.
	Program string
	// Profile pins every turn to a read-only profile, and makes the hook fail closed where the client can.
	Profile string
	// Run is the id of the launch that the hook reports to.
	Run string
}

// Args returns the hook's arguments for one of a client's events.
func (w Wiring) Args(client Client, event string) []string {
	args := []string{"hook", client.Name(), "--event", event}
	if w.Profile != "" {
		args = append(args, "--profile", w.Profile)
	}
	if w.Run != "" {
		args = append(args, "--run", w.Run)
	}
	return args
}

// Hookable is a client whose settings can call the hook. Its table is the one source for init, launches and the plugin.
type Hookable interface {
	Client
	Hooks(Wiring) HookTable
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
	Timeout   int    `json:"timeout,omitempty"`
	OnFailure string `json:"onFailure,omitempty"`
}
