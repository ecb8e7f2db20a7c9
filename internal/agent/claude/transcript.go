package claude

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/read/jsonl"
)

func transcriptFolders(places agent.Places) []string {
	return agent.FoldersIn(configDir(places), "projects")
}

// Bookkeeping rows come first, and say too little.
func recognizeTranscript(path, line string, _ []string) (agent.Transcript, bool) {
	row, _, _ := readRow(line)
	isMessage := slices.Contains([]string{"user", "assistant"}, row.kind) && row.message.IsObject()
	namesSession := row.session != "" && row.dir != ""
	if !isMessage && !namesSession {
		return agent.Transcript{}, false
	}
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	found := agent.Transcript{
		Path: path, Session: cmp.Or(row.session, filepath.Base(stem)), Dir: row.dir, Start: row.time,
	}
	if found.Subagent = row.subagent(); found.Subagent == "" {
		found.SubagentFolder = filepath.Join(stem, "subagents")
	}
	return found, true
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

func readTranscript(transcript agent.Transcript, input io.Reader, yield func(agent.Entry) bool) error {
	r := transcriptReader{
		Entries: agent.Entries{Yield: yield}, isSubagents: transcript.Subagent != "",
		calls: map[string]pendingCall{}, tasks: map[string]string{},
	}
	err := jsonl.Each(input, func(number int, line string) bool {
		r.Line = number
		isWhole := jsonl.LooksWhole(line)
		// Files that were joined may lack the line break between two rows.
		for isWhole && line != "" {
			line, isWhole = r.readFirstRow(line)
		}
		if !isWhole {
			r.Add(agent.Entry{Kind: agent.EntryUnreadable})
		}
		return r.Open()
	})
	r.Stop()
	return err
}

func (r *transcriptReader) readFirstRow(line string) (rest string, isWhole bool) {
	subagent := ""
	if jsonl.HeadHas(line, `"type":"progress"`) {
		if line, subagent = subagentsRow(line); line == "" {
			return "", true
		}
	}
	if r.canSkip(line) {
		return "", true
	}
	row, rest, isWhole := readRow(line)
	if !isWhole {
		return "", false
	}
	if !r.isSubagents {
		subagent = cmp.Or(subagent, row.subagent())
	}
	if moment := row.time; !moment.IsZero() {
		r.Time = moment
	}
	switch {
	case row.kind == "assistant":
		r.readAssistant(row, subagent)
	case row.kind == "user":
		r.readUser(row, subagent)
	case subagent != "":
	case row.kind == "system" && slices.Contains([]string{"stop_hook_summary", "turn_duration"}, row.subtype):
		r.Stop()
	case row.attachment.Get("type").Str == "queued_command":
		row.origin = row.attachment.Get("origin")
		r.readPrompt(row, blockText(row.attachment.Get("prompt")), true)
	}
	return rest, true
}

// subagentsRow returns the row of a subagent that a progress row wraps in some versions, and that subagent's id.
func subagentsRow(line string) (row, subagent string) {
	const dataKey, idKey = `"data":`, `"agentId":"`
	data := strings.Index(jsonl.Head(line), dataKey)
	wrapsRow := jsonl.HeadHas(line, `"message":{`) || jsonl.HeadHas(line, "agent_progress")
	if data < 0 || !wrapsRow {
		return "", ""
	}
	id := strings.LastIndex(line, idKey)
	if id < 0 {
		return "", ""
	}
	subagent, _, _ = strings.Cut(line[id+len(idKey):], `"`)
	return gjson.Get(line[data+len(dataKey):], "message").Raw, subagent
}

// canSkip tells from a glance that a line holds nothing of use. Most of a transcript's bytes are in such lines.
func (r *transcriptReader) canSkip(line string) bool {
	if rest, typeFirst := strings.CutPrefix(line, `{"type":"`); typeFirst {
		kind, _, _ := strings.Cut(rest, `"`)
		if !slices.Contains([]string{"user", "assistant", "system", "attachment"}, kind) {
			return true
		}
	}
	switch {
	case jsonl.HeadHas(line, `"attachment":{"type":"`):
		return !jsonl.HeadHas(line, `"queued_command"`)
	case jsonl.HeadHas(line, `[{"type":"thinking"`):
		return !jsonl.Has(line, `"type":"text"`) && !jsonl.Has(line, `"type":"tool_use"`)
	case jsonl.HeadHas(line, `[{"tool_use_id":"`):
		for id := range r.calls {
			if jsonl.Has(line, id) {
				return false
			}
		}
		return true
	}
	return false
}

func (r *transcriptReader) readAssistant(row transcriptRow, subagent string) {
	content := row.message.Get("content")
	goesOn := false
	for _, block := range content.ForEach {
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
	text := blockText(content)
	id := row.message.Get("id").Str
	if strings.TrimSpace(text) == "" || row.message.Get("model").Str == "<synthetic>" {
		return
	}
	if id != "" && id == r.replyID && text != r.replyText {
		text = r.replyText + "\n\n" + text
	}
	r.replyID = strings.Clone(id)
	r.replyText = text
	r.Reply(text)
}

func (r *transcriptReader) readUser(row transcriptRow, subagent string) {
	content := row.message.Get("content")
	isResult := false
	for _, block := range content.ForEach {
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
	event := agent.Event{}
	event.SetPrompt(text)
	if text = event.Prompt; strings.HasPrefix(text, "[Request interrupted") {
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
	case row.isSummary, row.isMeta, origin != "" && origin != "human":
	case event.Machine, isMachineText(text), isClientsOwn(text):
	case strings.HasPrefix(text, "<command-"):
		typed := tagText(text, "command-name") + " " + tagText(text, "command-args")
		r.Add(agent.Entry{Kind: agent.EntryPrompt, Text: typed, MidTurn: midTurn})
	default:
		r.Add(agent.Entry{Kind: agent.EntryPrompt, Text: text, MidTurn: midTurn})
		r.AddProgress(planIn(text), "")
	}
}

// isClientsOwn recognises, in versions that mark no origin, a user row that is no request.
// A built-in command has its name first.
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
	for _, block := range content.ForEach {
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
