package claude

import (
	"cmp"
	"io"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/jsonl"
)

// TranscriptFolders implements agent.Transcribed.
func (c Client) TranscriptFolders(places agent.Places) []string {
	return agent.FoldersIn(c.ConfigDir(places), "projects")
}

// Recognize implements agent.Transcribed. Bookkeeping rows come first, and say too little.
func (Client) Recognize(path, line string, _ []string) (agent.Transcript, bool) {
	row := readRow(line)
	isMessage := (row.kind == "user" || row.kind == "assistant") && row.message.IsObject()
	if !isMessage && (row.session == "" || row.dir == "") {
		return agent.Transcript{}, false
	}
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	found := agent.Transcript{Path: path, Session: cmp.Or(row.session, filepath.Base(stem)), Dir: row.dir, Start: agent.TimeOf(row.timestamp)}
	if found.Subagent = row.subagent(); found.Subagent == "" {
		found.SubagentFolder = filepath.Join(stem, "subagents")
	}
	return found, true
}

// transcriptRow is the fields of a line that matter here. Their order differs from version to version.
type transcriptRow struct {
	kind, subtype, session, dir, agentID                  string
	timestamp, message, result, attachment, origin        gjson.Result
	isSidechain, isMeta, isSummary, isAPIError, wasDenied bool
}

func readRow(line string) (row transcriptRow) {
	gjson.Parse(line).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "type":
			row.kind = value.Str
		case "subtype":
			row.subtype = value.Str
		case "sessionId":
			row.session = value.Str
		case "cwd":
			row.dir = value.Str
		case "agentId":
			row.agentID = value.Str
		case "timestamp":
			row.timestamp = value
		case "message":
			row.message = value
		case "toolUseResult":
			row.result = value
		case "attachment":
			row.attachment = value
		case "origin":
			row.origin = value
		case "isSidechain":
			row.isSidechain = value.Bool()
		case "isMeta":
			row.isMeta = value.Bool()
		case "isCompactSummary":
			row.isSummary = value.Bool()
		case "isApiErrorMessage":
			row.isAPIError = value.Bool()
		case "toolDenialKind":
			row.wasDenied = true
		}
		return true
	})
	return row
}

func (row transcriptRow) subagent() string {
	if row.isSidechain {
		return cmp.Or(row.agentID, "sidechain")
	}
	return ""
}

// transcriptReader turns rows into entries.
type transcriptReader struct {
	agent.Entries
	isSubagents bool
	// calls are those that wait for a result that matters, and tasks maps a background task to the call that began it.
	calls map[string]pendingCall
	tasks map[string]string
	// replyID and replyText are of the latest message, whose blocks come one a row.
	replyID, replyText string
	hasReplied         bool
}

// ReadTranscript implements agent.Transcribed.
func (Client) ReadTranscript(transcript agent.Transcript, input io.Reader, yield func(agent.Entry) bool) error {
	r := transcriptReader{
		Entries: agent.Entries{Yield: yield}, isSubagents: transcript.Subagent != "",
		calls: map[string]pendingCall{}, tasks: map[string]string{},
	}
	err := jsonl.Each(input, func(number int, line string) bool {
		if r.Line = number; !jsonl.LooksWhole(line) || !r.readLine(line) {
			r.Add(agent.Entry{Kind: agent.EntryUnreadable})
		}
		return r.Open()
	})
	r.Stop()
	return err
}

// readLine reports false for a line that is not JSON.
func (r *transcriptReader) readLine(line string) bool {
	subagent := ""
	if strings.Contains(jsonl.Head(line), `"type":"progress"`) {
		if line, subagent = subagentsRow(line); line == "" {
			return true
		}
	}
	if r.canSkip(line) {
		return true
	}
	if !gjson.Valid(line) {
		return false
	}
	row := readRow(line)
	if !r.isSubagents {
		subagent = cmp.Or(subagent, row.subagent())
	}
	if moment := agent.TimeOf(row.timestamp); !moment.IsZero() {
		r.Time = moment
	}
	switch {
	case row.kind == "assistant":
		r.readAssistant(row, subagent)
	case row.kind == "user":
		r.readUser(row, subagent)
	case subagent != "":
	case row.kind == "system" && (row.subtype == "stop_hook_summary" || row.subtype == "turn_duration"):
		r.Stop()
	case row.attachment.Get("type").Str == "queued_command":
		row.origin = row.attachment.Get("origin")
		r.readPrompt(row, blockText(row.attachment.Get("prompt")), true)
	}
	return true
}

// subagentsRow returns the row of a subagent that a progress row wraps, as some versions write it, and that subagent's id.
func subagentsRow(line string) (row, subagent string) {
	const dataKey, idKey = `"data":`, `"agentId":"`
	data, id := strings.Index(jsonl.Head(line), dataKey), 0
	if data < 0 || !strings.Contains(jsonl.Head(line), `"message":{`) && !strings.Contains(jsonl.Head(line), "agent_progress") {
		return "", ""
	}
	if id = strings.LastIndex(line, idKey); id < 0 {
		return "", ""
	}
	subagent, _, _ = strings.Cut(line[id+len(idKey):], `"`)
	return gjson.Get(line[data+len(dataKey):], "message").Raw, subagent
}

// canSkip tells from a glance that a line holds nothing of use. Most of a transcript's bytes are in such lines.
func (r *transcriptReader) canSkip(line string) bool {
	head := jsonl.Head(line)
	if rest, typeFirst := strings.CutPrefix(head, `{"type":"`); typeFirst {
		if kind, _, _ := strings.Cut(rest, `"`); kind != "user" && kind != "assistant" && kind != "system" && kind != "attachment" {
			return true
		}
	}
	switch {
	case strings.Contains(head, `"attachment":{"type":"`):
		return !strings.Contains(head, `"queued_command"`)
	case strings.Contains(head, `[{"type":"thinking"`):
		return !strings.Contains(line, `"type":"text"`) && !strings.Contains(line, `"type":"tool_use"`)
	case strings.Contains(head, `[{"tool_use_id":"`):
		for id := range r.calls {
			if strings.Contains(line, id) {
				return false
			}
		}
		return true
	}
	return false
}

func (r *transcriptReader) readAssistant(row transcriptRow, subagent string) {
	content, goesOn := row.message.Get("content"), false
	for _, block := range content.Array() {
		if block.Get("type").Str == "tool_use" {
			r.readCall(block)
			goesOn = true
		}
	}
	if subagent != "" {
		r.Add(agent.Entry{Kind: agent.EntryReport, Subagent: subagent})
		return
	}
	r.hasReplied = true
	// Older versions leave stop_reason empty, so only what follows a reply shows that it was the last.
	if goesOn || row.message.Get("stop_reason").Str == "tool_use" || row.isAPIError {
		r.GoOn()
		return
	}
	text, id := blockText(content), row.message.Get("id").Str
	if strings.TrimSpace(text) == "" || row.message.Get("model").Str == "<synthetic>" {
		return
	}
	if id != "" && id == r.replyID && text != r.replyText {
		text = r.replyText + "\n\n" + text
	}
	r.replyID, r.replyText = strings.Clone(id), text
	r.Reply(text)
}

func (r *transcriptReader) readUser(row transcriptRow, subagent string) {
	content, isResult := row.message.Get("content"), false
	for _, block := range content.Array() {
		if block.IsObject() && block.Get("type").Str == "tool_result" {
			r.readResult(row, block, subagent)
			isResult = true
		}
	}
	if !isResult && subagent == "" {
		r.readPrompt(row, blockText(content), false)
	}
}

func (r *transcriptReader) readPrompt(row transcriptRow, text string, midTurn bool) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "[Request interrupted") {
		r.GoOn()
		return
	}
	if !midTurn {
		r.Stop()
	}
	origin := row.origin.Get("kind").Str
	switch {
	case row.isSummary && !r.hasReplied:
		// The session goes on from one whose commands are in another file.
		r.Add(agent.Entry{Kind: agent.EntryUnseen})
	case strings.HasPrefix(text, "<task-notification>"):
		r.readNotification(text)
	case strings.HasPrefix(text, "<bash-input>"):
		r.Add(agent.Entry{Kind: agent.EntryUnseen})
	case row.isSummary, row.isMeta, origin != "" && origin != "human", isMachineText(text), isClientsOwn(text):
	case strings.HasPrefix(text, "<command-"):
		r.Add(agent.Entry{Kind: agent.EntryPrompt, Text: tagText(text, "command-name") + " " + tagText(text, "command-args"), MidTurn: midTurn})
	default:
		r.Add(agent.Entry{Kind: agent.EntryPrompt, Text: text, MidTurn: midTurn})
	}
}

// isClientsOwn recognises, in versions that mark no origin, a user row that is no request. A built-in command has its name first.
func isClientsOwn(text string) bool {
	for _, start := range []string{"Stop hook feedback:", "<command-name>", "<local-command-", "<bash-std"} {
		if strings.HasPrefix(text, start) {
			return true
		}
	}
	return false
}

// blockText returns a copy of a content's text, which is a string or a list of blocks.
func blockText(content gjson.Result) string {
	if content.Type == gjson.String {
		return strings.Clone(content.Str)
	}
	var text strings.Builder
	for _, block := range content.Array() {
		if block.Get("type").Str == "text" {
			if text.Len() > 0 {
				text.WriteString("\n\n")
			}
			text.WriteString(block.Get("text").Str)
		}
	}
	return text.String()
}

func tagText(text, tag string) string {
	_, inside, _ := strings.Cut(text, "<"+tag+">")
	inside, _, _ = strings.Cut(inside, "</"+tag+">")
	return inside
}
