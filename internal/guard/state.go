// Package guard follows a session through its turns.
// Step decides; the rest of the package carries that out for `onscope hook`.
package guard

import (
	"time"

	"onscope/internal/agent"
	"onscope/internal/store/config"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// State is where a session stands.
type State struct {
	// ReadOnly mirrors the marker file, which alone is trusted.
	ReadOnly bool `json:"-"`

	// Turns counts the turns that a person has started, and Turn is the client's id for the present one.
	Turns int    `json:"turns"`
	Turn  string `json:"turn,omitempty"`
	// PromptedAt is when the present turn began.
	PromptedAt time.Time `json:"prompted_at,omitzero"`
	// Answering is set when the turn began read-only, so that no work is judged at its end.
	Answering bool `json:"answering,omitempty"`
	// SentBack is our own count. The clients' loop flags are shared with other hooks, and one of them lies.
	SentBack bool `json:"sent_back,omitempty"`
	// SentBackBefore is SentBack as it was before the last prompt, which may turn out to have been another hook's.
	SentBackBefore bool `json:"sent_back_before,omitempty"`
	// Echoes are texts that may come back as prompts though no person typed them: our send-back, and scheduled prompts.
	Echoes []string `json:"echoes,omitempty"`

	// Limits are what the person has told the agent not to do. Some of them outlast the task.
	Limits []work.Limit `json:"limits,omitempty"`
	// Task is the work since the baseline. It outlasts a turn that ended without a check.
	Task Task `json:"task"`
	// Earlier are the warnings of this turn's last Stop.
	Earlier   []remembered `json:"earlier,omitempty"`
	EarlierAt time.Time    `json:"earlier_at,omitzero"`
	// Told holds the state in which the user last saw each of this turn's findings.
	Told map[string]work.State `json:"told,omitempty"`
	// UnseenAt is the last time that commands may have run without passing the hook.
	UnseenAt time.Time `json:"unseen_at,omitzero"`
}

// Task is what is judged at a Stop.
type Task struct {
	// Settings are frozen with the baseline, so that the agent cannot loosen what judges it.
	Settings Settings  `json:"settings"`
	Start    time.Time `json:"start,omitzero"`
	Requests []string  `json:"requests,omitempty"`
	Reports  []string  `json:"reports,omitempty"`
	// CheckedCalls is the size of the call log when the work was last judged.
	CheckedCalls int64 `json:"checked_calls"`
	// Checking is set from before a check until its end. If it stays set, the next turn does not try the same again.
	Checking bool `json:"checking,omitempty"`
	// StartUnseen is set when the baseline was taken in the middle of a turn.
	StartUnseen bool `json:"start_unseen,omitempty"`
}

// Settings are what judges a turn.
type Settings struct {
	Root   string        `json:"root"`
	Config config.Config `json:"config"`
	Spec   *work.Spec    `json:"spec,omitempty"`
	// Requests stand before the session's own.
	Requests []string `json:"requests,omitempty"`
	// Pinned is set when every turn is read-only, whatever its prompt.
	Pinned bool `json:"pinned,omitempty"`
}

// Event is a client's event, with what the driver has looked up for it.
type Event struct {
	agent.Event
	Time time.Time
	// Calls is the size of the call log.
	Calls int64
	// Current are the settings as they stand now. They are needed only for an event that may start a turn.
	Current Settings
	// Proposal is the agent's last message. It is needed only for a prompt, which may lift a limit by agreeing to it.
	Proposal string
	// StateLost is set when nothing is known of a session that must have had a prompt.
	StateLost bool
	// MessageTooLong is set when Message was dropped for its size.
	MessageTooLong bool
}

// Effects are what the driver must do, in this order, after saving the state.
type Effects struct {
	// NotChecked tells the user of work that will not be judged.
	NotChecked locale.Message
	// Lock makes the turn read-only, and Unlock ends that.
	Lock, Unlock bool
	// Baseline starts a new task.
	Baseline bool
	// Brief tells the agent the spec.
	Brief bool
	// CheckWork judges the task, and CheckUntouched the read-only turn. Their report goes to Conclude.
	CheckWork, CheckUntouched bool
	// MaySendBack is set when that report may send the agent back.
	MaySendBack bool
	// SendBack are the findings to send the agent back with, and Tell those to show the user.
	SendBack, Tell []work.Finding
}

// remembered is a finding with the fields that its public JSON leaves out.
type remembered struct {
	work.Finding
	Phrase     string   `json:"phrase,omitempty"`
	Names      []string `json:"names,omitempty"`
	BySubagent bool     `json:"by_subagent,omitempty"`
}

func (s State) earlierFindings() []work.Finding {
	findings := make([]work.Finding, len(s.Earlier))
	for i, r := range s.Earlier {
		findings[i] = r.Finding
		findings[i].Phrase = r.Phrase
		findings[i].Names = r.Names
		findings[i].BySubagent = r.BySubagent
	}
	return findings
}
