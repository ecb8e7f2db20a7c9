package copilot

import (
	"cmp"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/read/jsonl"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// sessionsFolder holds a folder for each session.
const sessionsFolder = "session-state"

func transcriptFolders(places agent.Places) []string {
	return agent.FoldersIn(configDir(places), sessionsFolder)
}

func recognizeTranscript(path, line string, _ []string) (agent.Transcript, bool) {
	if !jsonl.HeadHas(line, `"session.start"`) {
		return agent.Transcript{}, false
	}
	r := parseRecord(strings.Clone(line))
	found := agent.Transcript{
		Path: path, Session: r.data.Get("sessionId").Str, Dir: r.data.Get("context.cwd").Str, Start: r.time(),
	}
	return found, r.kind == "session.start" && found.Session != ""
}

// transcriptReader turns records into entries.
type transcriptReader struct {
	agent.Entries
	calls calls
	dir   string
	// sendBack is the reason with which a hook blocked the last stop. It comes back as the next prompt.
	sendBack string
}

func readTranscript(transcript agent.Transcript, input io.Reader, yield func(agent.Entry) bool) error {
	t := transcriptReader{Entries: agent.Entries{Yield: yield}, calls: newCalls(), dir: transcript.Dir}
	defer t.Stop()
	return jsonl.Each(input, func(number int, line string) bool {
		if t.Line = number; !gjson.Valid(line) {
			t.Add(agent.Entry{Kind: agent.EntryUnreadable})
			return t.Open()
		}
		r := parseRecord(line)
		t.Time = r.time()
		t.readWork(r)
		if r.subagent == "" {
			t.readConversation(r)
		}
		return t.Open()
	})
}

// readConversation reads what the person and the main agent say.
func (t *transcriptReader) readConversation(r record) {
	switch {
	case r.prompt() != "":
		t.readPrompt(r)
	case r.isReply() && r.data.Get("content").Str != "":
		t.Reply(strings.Clone(r.data.Get("content").Str))
	case r.kind == "session.task_complete":
		t.Reply(strings.Clone(r.data.Get("summary").Str))
	case r.kind == "tool.execution_start":
		t.GoOn()
	case r.isStopHook("hook.end"):
		t.sendBack = strings.Clone(r.sendBack())
	case r.kind == "tool.user_requested":
		// The person ran a command in the client's own shell.
		t.Stop()
		t.Add(agent.Entry{Kind: agent.EntryUnseen})
	case r.kind == "session.context_changed", r.kind == "session.resume":
		t.dir = strings.Clone(cmp.Or(r.data.Get("cwd").Str, r.data.Get("context.cwd").Str, t.dir))
	}
}

func (t *transcriptReader) readPrompt(r record) {
	if !r.isMidTurn() {
		t.Stop()
	}
	if text := r.prompt(); text != t.sendBack {
		t.Add(agent.Entry{Kind: agent.EntryPrompt, Text: text, MidTurn: r.isMidTurn()})
	}
	t.sendBack = ""
}

// readWork reads the calls of any agent, and what subagents report.
func (t *transcriptReader) readWork(r record) {
	switch {
	case r.kind == "tool.execution_start":
		t.calls.start(r)
	case r.kind == "tool.execution_complete":
		if call, found := t.calls.end(r); found {
			t.readCall(call, r.subagent)
		}
	case r.kind == "subagent.started":
		t.Add(agent.Entry{Kind: agent.EntryDelegation, Text: r.subagent, Subagent: r.subagent})
	case r.subagent != "" && r.isReply():
		t.Add(agent.Entry{Kind: agent.EntryReport, Text: r.data.Get("content").Str, Subagent: r.subagent})
	}
}

func (t *transcriptReader) readCall(call toolCall, subagent string) {
	entry := agent.Entry{CallID: call.id, Dir: t.dir, Subagent: subagent}
	switch kindOf(call.tool, call.input) {
	case work.ShellAction, work.PowerShellAction:
		entry.Kind = agent.EntryCommand
		entry.Command = work.Command{
			Line: call.command(), Start: call.start, Outcome: call.result.Outcome, Running: call.result.Running,
			Output: plain.Tail(call.result.Output, agent.MaxOutput),
		}
		if !call.result.Running {
			entry.Command.End = t.Time
		}
	case work.WriteAction:
		entry.Kind = agent.EntryEdit
		if entry.Edits = editsOf(call.input); entry.Edits == nil {
			entry.Kind = agent.EntryOtherWrite
		}
	case work.MCPAction, work.UnknownAction:
		entry.Kind = agent.EntryOtherWrite
	default:
		t.AddProgress(progressOf(call.tool, call.input), subagent)
		return
	}
	t.Add(entry)
}

func editsOf(input gjson.Result) []agent.Edit {
	path := input.Get("path").Str
	if content := input.Get("file_text"); content.Exists() {
		return []agent.Edit{{Kind: agent.EditCreate, Path: path, Content: content.Str}}
	}
	if old := input.Get("old_str"); old.Exists() {
		replacement := agent.Replacement{Old: old.Str, New: input.Get("new_str").Str}
		return []agent.Edit{{Kind: agent.EditReplace, Path: path, Replacements: []agent.Replacement{replacement}}}
	}
	return agent.ReadPatch(patchIn(input))
}
