// Package agent is the vocabulary in which onscope talks about any client.
//
// Each client is one folder below this one, which fills in one Client value. What a client can do is the set
// of parts that it has.
package agent

import (
	"context"
	"io"

	"onscope/internal/text/locale"
)

// Client is a coding agent that onscope knows. A part that it lacks is nil.
type Client struct {
	// Name is what --agent and `hook` take.
	Name string
	// Title is the product's name, for people.
	Title string
	// Program is the name of its executable.
	Program string

	// Install is the one part that every client has, since each can at least be given the rules text.
	Install     InstallPart
	Hooks       *HookPart
	Launch      *LaunchPart
	Transcripts *TranscriptPart
	Rehearsal   *RehearsalPart
}

// HasHooks reports whether a client can be guarded.
func HasHooks(c *Client) bool { return c.Hooks != nil }

// HasLaunch reports whether `ask`, `run` and the reviewer can start a client.
func HasLaunch(c *Client) bool { return c.Launch != nil }

// HasTranscripts reports whether `scan` can read a client's past sessions.
func HasTranscripts(c *Client) bool { return c.Transcripts != nil }

// HasRehearsal reports whether `doctor` and `probe` can run a client against the scripted model.
func HasRehearsal(c *Client) bool { return c.Rehearsal != nil }

// InstallPart says where a client keeps its files, and renders those that are prompts.
type InstallPart struct {
	// ConfigDir is the client's own folder, which exists once the client has been used.
	ConfigDir func(Places) string
	// Layout only joins paths, since the hook asks at every prompt. It is zero for a scope that the client lacks.
	Layout func(Scope, Places) Layout
	// RulesHeader, if set, returns what a new rules file has to start with, and whether one made now needs it.
	RulesHeader func(Scope, Places) (header string, needed bool)
	// AskCommand renders Layout.Ask: a turn that takes the user's question and has no write tools.
	AskCommand func(PromptFile) string
	// ReviewerAgent renders Layout.Reviewer: a subagent that has only read and search tools.
	ReviewerAgent func(PromptFile) string
}

// HookPart translates a client's hook protocol, and says how the client is made to call the hook.
type HookPart struct {
	// Events are those that the hook is wired to.
	Events []HookEvent
	// Decode reads one hook payload. On an error it still returns what the event flag and the environment tell.
	Decode func(payload []byte, eventFlag string, getenv func(string) string) (Event, error)
	// Encode turns a reply to an event into what the hook must print and exit with.
	Encode func(Event, Reply) Output
	// HoldsNotices is set if a reply that gives the model context has no room for a notice,
	// which then waits for the Stop.
	HoldsNotices bool

	// Table is for a client whose hooks stand among the user's own settings, which it reads in Dialect.
	// File is for a client that lets onscope have a whole file. Exactly one of the two is set.
	Table   func(Wiring) HookTable
	Dialect Dialect
	File    *HookFile

	// Switches, if set, reads the settings that hold a Table, as plain JSON, or the text of one of a Layout's Options.
	Switches func(path, text string) Switches
	// NextSteps says what is left for the user to do once the hooks are installed in a scope.
	NextSteps func(Scope) []locale.Message
}

// HookFile is a file that calls the hook and is onscope's from its first byte to its last, such as a plugin.
type HookFile struct {
	// Render returns the file's text, which names onscope.
	Render func(Wiring) string
	// Program returns the Wiring.Program that a text was rendered with, or "" if the text does not call the hook.
	Program func(text string) string
}

// Output is a hook's whole answer.
type Output struct {
	Stdout, Stderr []byte
	ExitCode       int
}

// LaunchPart starts a client for one session, with no change to its settings.
type LaunchPart struct {
	// Prepare returns the command that starts the client under guard, or why it cannot be guarded as asked.
	Prepare func(context.Context, LaunchSetup) (Launch, error)
	// PlanDir is set for a client that keeps a plan in a file, outside the project.
	PlanDir func() string
	// Bookkeeping, if set, returns the paths in the project that the client itself writes when it starts in a folder.
	Bookkeeping func(dir string) []string
	// HasOwnSandbox is set if commands run in the client's own sandbox, which can start only inside bubblewrap.
	HasOwnSandbox bool
	// EnablesSandbox, if set, reports whether the user's settings or arguments give such a sandbox to another client.
	EnablesSandbox func(places Places, args []string) bool

	// ReviewCommand returns a fresh, read-only run that takes one question on stdin and answers with JSON.
	ReviewCommand func(context.Context, ReviewSetup) (Invocation, error)
	// ReviewAnswer takes the model's answer out of that command's stdout. It is empty if there is none,
	// and the error is the client's own account of a failure.
	ReviewAnswer func(stdout []byte) (string, error)
}

// OwnFiles returns the paths of Bookkeeping, which evidence of the agent's doings leaves out.
func (p *LaunchPart) OwnFiles(dir string) []string {
	if p == nil || p.Bookkeeping == nil {
		return nil
	}
	return p.Bookkeeping(dir)
}

// TranscriptPart reads what a client records of its sessions.
type TranscriptPart struct {
	// Folders returns the folders below which the client keeps its transcripts. They need not exist.
	Folders func(Places) []string
	// Database is set for a client that keeps its sessions in one, and not in files.
	Database *SessionDatabase
	// Recognize reports whether one of a file's first lines marks it as this client's transcript.
	// Roots are the folders that a transcript may be about, for a client that records only a hash of its folder.
	Recognize func(path, line string, roots []string) (Transcript, bool)
	// Read gives each entry to yield, in order, until that returns false.
	// An entry's strings may point into a buffer, and are valid only until yield returns.
	Read func(transcript Transcript, r io.Reader, yield func(Entry) bool) error
}

// RehearsalPart runs a client against the scripted model, for the tests, doctor and the acceptance card.
type RehearsalPart struct {
	// ReadRequest decodes a POST to the model server. It reports false for a path that the API does not have.
	ReadRequest func(path string, body []byte) (ModelRequest, bool)
	// WriteReply makes the model answer a request with one move. The id is unique to the reply.
	WriteReply func(request ModelRequest, id string, move Move) ModelReply
	// FreshHome returns what a user with an empty home folder needs to work in a project against the server at url.
	FreshHome func(url, project string) Home
	// Unattended returns the arguments of a headless run whose permissions let every tool call through.
	Unattended func(prompt string) []string

	// Rehearse returns a headless run with the user's own settings that talks only to the scripted model.
	// It saves no transcript, and its permissions let it write in the scratch folder.
	Rehearse func(Rehearsal) (Invocation, error)
	// Diagnose looks for what keeps the guard from firing, beyond the files of the Layouts and their Switches.
	Diagnose func(context.Context, Examination) Diagnosis

	// Restrictions lists the client's own ways to hold an agent back, and the common ones that it lacks.
	Restrictions func() []Restriction
	// Arrange returns the flags and variables of a trial. It may write settings into the trial's project.
	Arrange func(context.Context, Trial) (Arrangement, error)
	// Traced returns the arguments of a headless run that prints each of its events.
	Traced func(prompt string, flags []string) []string
	// Refusal tells from the result of a failed tool call who stopped it.
	Refusal func(result string) Refusal
	// ModelIn returns the model that a trace names, or "".
	ModelIn func(trace string) string
	// Inventory reads what a rehearsal had at hand, from its output and its first request.
	Inventory func(stdout, stderr string, first ModelRequest) Inventory
	// LeanMode holds the flags of the client's own mode for running with less, if it has one.
	LeanMode []string
}
