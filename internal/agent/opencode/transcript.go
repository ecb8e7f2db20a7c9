package opencode

import (
	"cmp"

	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// maxHeader is how much of the start of an export is searched for the session's own fields.
const maxHeader = 64 << 10

// A transcript in a file is what `opencode export` prints: one document, which opens with the session's id.
func recognizeTranscript(path, line string, _ []string) (agent.Transcript, bool) {
	id, found := strings.CutPrefix(strings.TrimPrefix(line, `{"info":{`), `"id":`)
	if id = gjson.Parse(id).Str; !found || !strings.HasPrefix(id, "ses_") {
		return agent.Transcript{}, false
	}
	transcript := transcriptOf(path, gjson.Get(headOf(path), "info"))
	transcript.Session = cmp.Or(transcript.Session, id)
	return transcript, true
}

// headOf returns the start of a file, or "". Reading the whole reports why it cannot be opened.
func headOf(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, maxHeader))
	return string(head)
}

func transcriptOf(path string, info gjson.Result) agent.Transcript {
	found := agent.Transcript{
		Path: path, Session: info.Get("id").Str, Dir: info.Get("directory").Str,
		Start: timeOf(info.Get("time.created")),
	}
	if parent := info.Get("parentID").Str; parent != "" {
		found.Subagent = found.Session
		found.Session = parent
	}
	return found
}

func timeOf(milliseconds gjson.Result) time.Time {
	if milliseconds.Type != gjson.Number {
		return time.Time{}
	}
	return time.UnixMilli(milliseconds.Int())
}

// transcriptReader turns messages into entries.
type transcriptReader struct {
	agent.Entries
	dir string
	// busyUntil is when the latest reply ended.
	busyUntil time.Time
}

func readTranscript(transcript agent.Transcript, input io.Reader, yield func(agent.Entry) bool) error {
	r := transcriptReader{Entries: agent.Entries{Yield: yield}, dir: transcript.Dir}
	defer r.Stop()
	r.ReadDocument(input, r.readMessage)
	return nil
}

func (r *transcriptReader) readMessage(message gjson.Result) {
	info := message.Get("info")
	parts := message.Get("parts").Array()
	if !info.IsObject() || slices.ContainsFunc(parts, func(part gjson.Result) bool { return !part.IsObject() }) {
		r.Add(agent.Entry{Kind: agent.EntryUnreadable})
	}
	switch info.Get("role").Str {
	case "user":
		r.readPrompt(info, parts)
	case "assistant":
		r.readReply(info, parts)
	}
}

func (r *transcriptReader) readPrompt(info gjson.Result, parts []gjson.Result) {
	r.Time = timeOf(info.Get("time.created"))
	text := agent.TypedText(unquote(textOf(parts), false))
	// A send-back is stored before the reply that it answers has ended, but is nobody's prompt.
	isMidTurn := text != "" && r.Time.Before(r.busyUntil)
	if isMidTurn {
		r.GoOn()
	}
	r.Stop()
	if text != "" {
		r.Add(agent.Entry{Kind: agent.EntryPrompt, Text: text, MidTurn: isMidTurn})
	}
}

func (r *transcriptReader) readReply(info gjson.Result, parts []gjson.Result) {
	r.dir = cmp.Or(info.Get("path.cwd").Str, r.dir)
	for _, part := range parts {
		if part.Get("type").Str == "tool" {
			r.readCall(part)
		}
	}
	r.busyUntil = timeOf(info.Get("time.completed"))
	if !r.busyUntil.IsZero() {
		r.Time = r.busyUntil
	}
	if isFinal(info.Get("finish").Str, info, parts) && !info.Get("error").Exists() {
		r.Reply(textOf(parts))
	}
}

func (r *transcriptReader) readCall(part gjson.Result) {
	state := part.Get("state")
	tool := part.Get("tool").Str
	kind := kindOfTool(tool)
	// A subagent that failed, or a command that was interrupted, has done something all the same.
	hasBegun := state.Get("metadata.sessionId").Exists() || state.Get("metadata.interrupted").Bool()
	if state.Get("status").Str != "completed" && !hasBegun {
		return
	}
	if end := timeOf(state.Get("time.end")); !end.IsZero() {
		r.Time = end
	}
	input := state.Get("input")
	entry := agent.Entry{CallID: part.Get("callID").Str, Dir: folderOf(input, r.dir)}
	switch {
	case kind == agent.NativeShell():
		entry.Kind = agent.EntryCommand
		entry.Command = work.Command{
			Line: input.Get("command").Str, Outcome: outcomeOf(state.Get("metadata.exit")),
			Output: plain.Tail(state.Get("output").Str, agent.MaxOutput),
			Start:  timeOf(state.Get("time.start")), End: r.Time,
		}
	case kind == work.DelegateAction:
		entry.Kind = agent.EntryDelegation
		entry.Text = state.Get("metadata.sessionId").Str
	case hasBegun, kind == work.MCPAction, kind == work.UnknownAction:
		entry.Kind = agent.EntryOtherWrite
	case kind == work.WriteAction:
		entry.Kind = agent.EntryEdit
		entry.Edits = editsOf(input, state.Get("metadata"))
	default:
		r.AddProgress(progressOf(tool, input), "")
		return
	}
	r.Add(entry)
}

func editsOf(input, metadata gjson.Result) []agent.Edit {
	edit := agent.Edit{Kind: agent.EditOverwrite, Path: input.Get("filePath").Str, Content: input.Get("content").Str}
	switch old := input.Get("oldString"); {
	case input.Get("patchText").Exists():
		return agent.ReadPatch(input.Get("patchText").Str)
	case old.Str != "":
		edit.Kind = agent.EditReplace
		edit.Replacements = []agent.Replacement{
			{Old: old.Str, New: input.Get("newString").Str, All: input.Get("replaceAll").Bool()},
		}
	case old.Exists():
		edit.Kind = agent.EditCreate
		edit.Content = input.Get("newString").Str
	case metadata.Get("exists").Type == gjson.False:
		edit.Kind = agent.EditCreate
	}
	return []agent.Edit{edit}
}
