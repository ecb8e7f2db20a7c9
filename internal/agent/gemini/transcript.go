package gemini

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/read/jsonl"
	"onscope/internal/system/files"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// The folders beside chats hold logs and checkpoints.
func transcriptFolders(places agent.Places) []string {
	var folders []string
	for _, temp := range agent.FoldersIn(configDir(places), "tmp") {
		// A folder that cannot be listed has no transcripts to offer.
		projects, _ := os.ReadDir(temp)
		for _, project := range projects {
			folders = append(folders, filepath.Join(temp, project.Name(), "chats"))
		}
	}
	return folders
}

// Older versions wrote one indented document, whose fields come a line each.
func recognizeTranscript(path, line string, roots []string) (agent.Transcript, bool) {
	if strings.HasPrefix(line, `"projectHash":`) {
		line = "{" + strings.TrimSuffix(line, ",") + "}"
	}
	if !strings.Contains(jsonl.Head(line), `"projectHash"`) || gjson.Get(line, "projectHash").Type != gjson.String {
		return agent.Transcript{}, false
	}
	header := gjson.Parse(line)
	chats := filepath.Dir(path)
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	id := cmp.Or(header.Get("sessionId").Str, stem[strings.LastIndex(stem, "-")+1:])
	found := agent.Transcript{Path: path, Session: id, Start: agent.TimeOf(header.Get("startTime"))}
	if header.Get("kind").Str == "subagent" {
		found.Session = filepath.Base(chats)
		found.Subagent = id
		chats = filepath.Dir(chats)
	} else if filepath.IsLocal(id) {
		found.SubagentFolder = filepath.Join(chats, id)
	}
	if marker, err := files.ReadText(filepath.Join(filepath.Dir(chats), ".project_root")); err == nil {
		found.Dir = strings.TrimSpace(marker)
	}
	for _, root := range roots {
		if sum := sha256.Sum256([]byte(root)); hex.EncodeToString(sum[:]) == header.Get("projectHash").Str {
			found.Dir = root
		}
	}
	return found, true
}

// transcriptReader turns messages into entries. The file is a log of updates:
// a message is written again whenever it changes.
type transcriptReader struct {
	agent.Entries
	dir string
	// done holds the ids of the messages and calls that were passed on, and replyID that of the reply that is held.
	done    map[string]bool
	replyID string
}

// Rewinds and patches are passed over: what they take back did happen.
func readTranscript(transcript agent.Transcript, input io.Reader, yield func(agent.Entry) bool) error {
	r := transcriptReader{Entries: agent.Entries{Yield: yield}, dir: transcript.Dir, done: map[string]bool{}}
	defer r.Stop()
	buffered := bufio.NewReader(input)
	// A file too short to peek at is read as lines, and reported as such.
	if start, _ := buffered.Peek(len("{\n")); string(start) == "{\n" || string(start) == "{\r" {
		r.ReadDocument(buffered, r.readMessage)
		return nil
	}
	return jsonl.Each(buffered, func(number int, line string) bool {
		if r.Line = number; gjson.Valid(line) {
			r.readRecord(gjson.Parse(line))
		} else {
			r.Add(agent.Entry{Kind: agent.EntryUnreadable})
		}
		return r.Open()
	})
}

func (r *transcriptReader) readRecord(record gjson.Result) {
	record.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "type":
			r.readMessage(record)
			return false
		case "$set":
			r.readRecord(value)
		case "messages":
			for _, message := range value.Array() {
				r.readMessage(message)
			}
		}
		return true
	})
}

func (r *transcriptReader) readMessage(message gjson.Result) {
	id := message.Get("id").Str
	if id != "" && r.done[id] {
		return
	}
	r.Time = agent.TimeOf(message.Get("timestamp"))
	switch text := textOf(message.Get("content")); message.Get("type").Str {
	case "user":
		if text = agent.TypedText(withoutReferencedFiles(text)); text == "" || isClientsOwn(text) {
			return
		}
		r.Stop()
		r.done[r.replyID], r.done[strings.Clone(id)] = true, true
		r.Add(agent.Entry{Kind: agent.EntryPrompt, Text: text})
	case "gemini":
		calls := message.Get("toolCalls").Array()
		for _, call := range calls {
			r.GoOn()
			r.readCall(call)
		}
		if len(calls) == 0 && text != "" {
			r.replyID = strings.Clone(id)
			r.Reply(text)
		}
	case "info", "error":
		if strings.HasPrefix(text, "Request cancelled") {
			r.GoOn()
		}
	}
}

// isClientsOwn recognises the context that the client records as a message of the user's.
func isClientsOwn(text string) bool {
	starts := []string{
		"<session_context>", "<state_snapshot>",
		"Here is the user's editor context", "Here is a summary of changes in the user's editor context",
	}
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(text, start) })
}

func (r *transcriptReader) readCall(call gjson.Result) {
	id := call.Get("id").Str
	status := call.Get("status").Str
	wasRead := id != "" && r.done[id]
	hasEnded := status == "success" || status == "error"
	if wasRead || !hasEnded {
		return
	}
	r.done[strings.Clone(id)] = true
	start := r.Time
	args := call.Get("args")
	if end := agent.TimeOf(call.Get("timestamp")); !end.IsZero() {
		r.Time = end
	}
	entry := agent.Entry{CallID: id, Dir: r.dir}
	name := call.Get("name").Str
	output := call.Get("result.0.functionResponse.response.output").Str
	switch kind := kindOfTool(name); {
	case status == "error":
		return
	case kind == agent.NativeShell():
		entry.Kind = agent.EntryCommand
		entry.Command = commandOf(args, output)
		if entry.Command.Start = start; !entry.Command.Running {
			entry.Command.End = r.Time
		}
	case kind == work.WriteAction:
		entry.Kind = agent.EntryEdit
		entry.Edits = []agent.Edit{editOf(args, call.Get("resultDisplay"))}
	case kind == work.DelegateAction, name == "delegate_to_agent":
		entry.Kind = agent.EntryDelegation
		entry.Text = call.Get("agentId").Str
	case name == reportTool:
		entry.Kind = agent.EntryReport
		entry.Text = args.Get("@values.0").String()
	case kind == work.MCPAction:
		entry.Kind = agent.EntryOtherWrite
	default:
		r.AddProgress(progressOf(name, args, output), "")
		return
	}
	r.Add(entry)
}

func commandOf(args gjson.Result, output string) work.Command {
	// Older versions repeat the command above the output, and fill the lines below it that do not apply.
	if start := strings.Index(output, "\nOutput: "); start >= 0 && strings.HasPrefix(output, "Command: ") {
		output = strings.NewReplacer("\nError: (none)", "", "\nSignal: (none)", "").Replace(output[start+1:])
	}
	result := shellResult(output)
	return work.Command{
		Line: args.Get("command").Str, Outcome: result.Outcome, Output: plain.Tail(result.Output, agent.MaxOutput),
		Running: result.Running,
	}
}

func editOf(args, display gjson.Result) agent.Edit {
	edit := agent.Edit{
		Kind: agent.EditOverwrite, Path: args.Get("file_path").Str,
		Original: agent.OriginalAt(display, "originalContent"),
	}
	// The client may correct an edit before it applies it, so what it displays is truer than what was asked.
	content := display.Get("newContent")
	if !content.Exists() {
		content = args.Get("content")
	}
	if edit.Content = content.Str; !content.Exists() {
		edit.Kind = agent.EditReplace
		edit.Replacements = []agent.Replacement{
			{Old: args.Get("old_string").Str, New: args.Get("new_string").Str, All: true},
		}
	}
	if display.Get("isNewFile").Bool() {
		edit.Kind = agent.EditCreate
	}
	return edit
}
