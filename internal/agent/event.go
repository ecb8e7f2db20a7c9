package agent

import (
	"time"

	"onscope/internal/work"
)

// EventKind is a point in a session's life.
type EventKind string

// The events that onscope listens to. Any other decodes as Ignored.
const (
	Ignored        EventKind = ""
	SessionStart   EventKind = "session-start"
	Prompt         EventKind = "prompt"
	ToolCall       EventKind = "tool-call"
	ToolResult     EventKind = "tool-result"
	SubagentStart  EventKind = "subagent-start"
	SubagentStop   EventKind = "subagent-stop"
	Stop           EventKind = "stop"
	SettingsChange EventKind = "settings-change"
)

// Event is one hook call, whichever client made it.
type Event struct {
	Kind EventKind
	// Name is the client's own name for the event.
	Name string
	// Foreign names another product that loaded this client's settings and sent a payload of its own.
	Foreign string

	Session string
	// Turn identifies the person's prompt. It is empty on clients that have no such id.
	Turn string
	// Subagent is set for events inside, or about, a subagent.
	Subagent string
	// SubagentSession is set at a SubagentStart, if subagents of that subagent will name it as their Session.
	SubagentSession string
	// Dir is where the agent stands now, and ProjectDir where it was launched.
	Dir, ProjectDir string
	Transcript      string

	// Continued is set at the start of a session that was forked or resumed, and so has a past.
	Continued bool

	// Prompt is the text as typed, without the context that an editor or the client put around it.
	Prompt string
	// Machine is set when no person typed it, and MaybeMachine when that cannot be told.
	Machine, MaybeMachine bool
	// Progress is set when a tool's result, or a prompt, tells of an approved plan or changes the task list.
	Progress *Progress

	// CallID pairs a ToolCall with its ToolResult.
	CallID string
	Action work.Action
	// Results are the end of this call's command or, in a notification or at a Stop, of earlier ones.
	Results []Result

	// Message is the final message at a Stop, or a subagent's report. It is nil if the client does not tell.
	Message *string
	// MessageUnread is set at a Stop whose message should be in the transcript, and could not be read from it.
	MessageUnread bool
	// FollowsSendBack is set at a Stop that the client says follows a hook's send-back, and so no person's prompt.
	FollowsSendBack bool
	// SubagentsRunning is set at a Stop that comes before the subagents are done.
	SubagentsRunning bool
	// SendBackLost is set when a Stop is told again, because the client ended the turn without heeding its send-back.
	SendBackLost bool
	// Scheduled are prompts that the client will submit by itself.
	Scheduled []string
	// Interjections are told at a Stop by a client that calls no hook for a prompt that is typed while the agent works.
	Interjections []Interjection

	// SettingsFile is the file that a SettingsChange is about.
	SettingsFile string
}

// Interjection is a prompt that a person typed while the agent worked.
type Interjection struct {
	Text string
	Time time.Time
}

// Result is how a tool call ended.
type Result struct {
	CallID  string
	Outcome work.Outcome
	Output  string
	// Running is set when the command was left in the background.
	Running bool
}

// Reply is what onscope has to say to an event. The zero Reply prints nothing.
type Reply struct {
	// Deny refuses a tool call, a prompt or a settings change, with this reason.
	Deny string
	// SendBack makes the agent go on from a Stop, with this text.
	SendBack string
	// Context is given to the model along with a prompt.
	Context string
	// Notice is shown to the user.
	Notice string
}
