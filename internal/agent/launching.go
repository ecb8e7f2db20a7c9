package agent

import (
	"maps"
	"slices"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// LaunchSetup is what `ask` or `run` wants of a client.
type LaunchSetup struct {
	// Command is the client with the user's own arguments.
	Command Invocation
	// Root is the project, outside which nothing is judged.
	Root   string
	Wiring Wiring
	// HookEnv holds NAME=VALUE pairs that the hook must see, whatever the project's settings say.
	// Command.Env has them too.
	HookEnv []string
	// Scratch is a private folder that is removed afterwards.
	Scratch string
	// Question is set for a read-only session.
	Question *Question
}

// Question describes a read-only session.
type Question struct {
	Profile work.Profile
	// Prompt may be empty.
	Prompt string
	// Print asks for one answer and no terminal interface, and Plan for the client's plan mode.
	Print, Plan bool
	// Policy joins the client's standing instructions.
	Policy string
}

// Launch is a client that is ready to start.
type Launch struct {
	Invocation
	// Limits says what the client itself enforces in a read-only session.
	Limits locale.Message
	// Caveats are the promises that this launch cannot keep, and what it goes without.
	Caveats []locale.Message
	// Finish, if set, is called when the client has ended. Its error is something that the user should know.
	Finish func() error
}

// Hazards are what a user's command holds that is at odds with a launch. Each is a flag or a variable, or empty.
type Hazards struct {
	DropsHooks string
	// LeavesProject makes the client work elsewhere, or after onscope has ended.
	LeavesProject string
	// Loosens undoes a limit that a read-only session sets.
	Loosens string
}

// RefuseHazards refuses what a launch cannot go with.
// A run goes ahead without hooks, since its change can still be judged.
func (s LaunchSetup) RefuseHazards(found Hazards) (caveats []locale.Message, err error) {
	switch {
	case found.LeavesProject != "":
		return nil, leavesProject.With(found.LeavesProject)
	case s.Question != nil && found.DropsHooks != "":
		return nil, dropsHooks.With(found.DropsHooks)
	case s.Question != nil && found.Loosens != "":
		return nil, loosens.With(found.Loosens)
	case found.DropsHooks != "":
		return []locale.Message{runsUnguarded.With(found.DropsHooks)}, nil
	}
	return nil, nil
}

// AddTo returns a JSON object of settings with these handlers after its own.
func (t HookTable) AddTo(settings []byte) ([]byte, error) {
	if hooks := gjson.GetBytes(settings, "hooks"); hooks.Exists() && !hooks.IsObject() {
		return nil, notHookTable.With()
	}
	for _, event := range slices.Sorted(maps.Keys(t)) {
		if groups := gjson.GetBytes(settings, "hooks."+event); groups.Exists() && !groups.IsArray() {
			return nil, notHookTable.With()
		}
		for _, group := range t[event] {
			var err error
			if settings, err = sjson.SetBytes(settings, "hooks."+event+".-1", group); err != nil {
				return nil, err
			}
		}
	}
	return settings, nil
}
