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

var (
	dropsHooks = locale.T("%s switches hooks off, so the session would not be guarded; leave it out",
		"%s 會關閉 hook，工作階段將不受防護，請拿掉它", "%s 会关闭 hook，会话将不受防护，请去掉它")
	runsUnguarded = locale.T("%s switches hooks off: only the change can be judged, and the run gets no clean verdict",
		"%s 會關閉 hook：只能評判變更，這次執行不會得到「沒問題」的結論", "%s 会关闭 hook：只能评判更改，这次运行不会得到“没问题”的结论")
	leavesProject = locale.T("%s moves the work to where onscope cannot see it; leave it out, or start onscope there",
		"%s 會把工作移到 onscope 看不到的地方，請拿掉它，或改在那裡啟動 onscope", "%s 会把工作移到 onscope 看不到的地方，请去掉它，或改在那里启动 onscope")
	loosens = locale.T("%s would loosen the read-only session; leave it out",
		"%s 會放寬唯讀工作階段的限制，請拿掉它", "%s 会放宽只读会话的限制，请去掉它")
)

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

var notHookTable = locale.T(`"hooks" must map each event to a list`, `"hooks" 必須把每個事件對應到一份清單`, `"hooks" 必须把每个事件映射到一个列表`)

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
