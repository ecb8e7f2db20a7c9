package session

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"time"

	"onscope/internal/agent"
	"onscope/internal/store/config"
	"onscope/internal/system/userdirs"
	"onscope/internal/work"
)

// LaunchVariable carries a launch's id to hooks that were installed without --run.
const LaunchVariable = "ONSCOPE_RUN"

// RehearsalVariable is set while doctor plays a turn. The hook then asks no reviewer, which would be a real model.
const RehearsalVariable = "ONSCOPE_REHEARSAL"

// Launch is what `ask` and `run` share with the hooks of the client that they start.
// A hook that sees its id acts on its Settings instead of the config files, and so do all other hooks of that session.
type Launch struct {
	ID       string
	Settings LaunchSettings
	dir      string
}

// LaunchSettings are frozen before the client starts.
type LaunchSettings struct {
	Root   string        `json:"root"`
	Config config.Config `json:"config"`
	Spec   *work.Spec    `json:"spec,omitempty"`
	// Requests stand before the prompts that the hooks see.
	Requests []string `json:"requests,omitempty"`
	// Profile, if set, makes every turn read-only.
	Profile *work.Profile `json:"profile,omitempty"`
}

// TraceEntry is one hook event of a launch.
type TraceEntry struct {
	Time    time.Time       `json:"time"`
	Kind    agent.EventKind `json:"kind"`
	Session string          `json:"session"`
	// Prompt is set for a person's prompt.
	Prompt string `json:"prompt,omitempty"`
	Tool   string `json:"tool,omitempty"`
	// Target is a tool call's command line or path.
	Target string `json:"target,omitempty"`
	// Denied is the reason, if the hook refused the call.
	Denied string `json:"denied,omitempty"`
	// Message is the final message of a Stop, or a subagent's report.
	Message  *string `json:"message,omitempty"`
	SentBack bool    `json:"sent_back,omitempty"`
	// Findings are those of a Stop, and Conversation is the context in which it judged the work.
	Findings     []work.Finding      `json:"findings,omitempty"`
	Conversation *agent.Conversation `json:"conversation,omitempty"`
}

// NewLaunch records a launch under a new id.
func NewLaunch(stateDir string, settings LaunchSettings) (*Launch, error) {
	id := rand.Text()
	launch := &Launch{ID: id, Settings: settings, dir: launchDir(stateDir, id)}
	return launch, writeJSON(filepath.Join(launch.dir, "settings.json"), settings)
}

// OpenLaunch returns a launch that has not been closed.
func OpenLaunch(stateDir, id string) (*Launch, error) {
	launch := &Launch{ID: id, dir: launchDir(stateDir, id)}
	if err := readJSON(filepath.Join(launch.dir, "settings.json"), &launch.Settings); err != nil {
		return nil, err
	}
	return launch, nil
}

func launchDir(stateDir, id string) string {
	return filepath.Join(stateDir, launchesFolder, userdirs.Key(id))
}

// Dir is a private folder for the launcher's own files. Close removes it.
func (l *Launch) Dir() string { return l.dir }

// Record adds an event to the trace.
func (l *Launch) Record(entry TraceEntry) error {
	return appendLine(filepath.Join(l.dir, "trace.jsonl"), entry)
}

// Trace returns the events so far, each once. It is empty if no hook fired.
func (l *Launch) Trace() []TraceEntry {
	entries, _ := readLines[TraceEntry](filepath.Join(l.dir, "trace.jsonl"))
	return entries
}

// Calls returns the log of the tool calls of all the launch's sessions.
func (l *Launch) Calls() CallLog { return CallLog{filepath.Join(l.dir, "calls.jsonl")} }

// Close removes all that the launch kept.
func (l *Launch) Close() error { return os.RemoveAll(l.dir) }
