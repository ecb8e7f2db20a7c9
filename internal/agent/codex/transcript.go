package codex

import (
	"cmp"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/read/jsonl"
)

func transcriptFolders(places agent.Places) []string {
	return agent.FoldersIn(configDir(places), "sessions", "archived_sessions")
}

func recognizeTranscript(path, line string, _ []string) (agent.Transcript, bool) {
	if !strings.Contains(jsonl.Head(line), `"session_meta"`) && !strings.Contains(jsonl.Head(line), `"instructions"`) {
		return agent.Transcript{}, false
	}
	header := gjson.Parse(line)
	meta := header.Get("payload")
	if header.Get("type").Str != "session_meta" {
		// The first versions wrote the header, and each item, without a wrapper.
		meta = header
		if !meta.Get("instructions").Exists() || !meta.Get("id").Exists() || !meta.Get("timestamp").Exists() {
			return agent.Transcript{}, false
		}
	}
	id := meta.Get("id").Str
	found := agent.Transcript{
		Path: path, Session: id, Dir: meta.Get("cwd").Str, Start: agent.TimeOf(header.Get("timestamp")),
	}
	if parent := meta.Get("source.subagent.thread_spawn.parent_thread_id").Str; parent != "" {
		found.Session = parent
		found.Subagent = id
		if root := meta.Get("session_id").Str; root != "" && root != id {
			found.Session = root
		}
	}
	return found, true
}

// transcriptReader turns lines into entries. Recent versions record completed items;
// older ones only the model's calls and their outputs.
type transcriptReader struct {
	agent.Entries
	dir   string
	calls map[string]pendingCall
	// running maps a process that outlived its call to that call, or to "" if a script started it.
	running map[string]string
	// hasItems is set once the transcript shows that it records completed items.
	hasItems bool
}

func readTranscript(transcript agent.Transcript, input io.Reader, yield func(agent.Entry) bool) error {
	r := transcriptReader{
		Entries: agent.Entries{Yield: yield}, dir: transcript.Dir, calls: map[string]pendingCall{},
		running: map[string]string{},
	}
	r.Time = transcript.Start
	err := jsonl.Each(input, func(number int, line string) bool {
		if number == 1 {
			r.hasItems = strings.Contains(line, `"history_mode":"paginated"`)
		}
		switch r.Line = number; {
		case jsonl.LooksWhole(line) && canSkip(jsonl.Head(line)):
		case !gjson.Valid(line):
			r.Add(agent.Entry{Kind: agent.EntryUnreadable})
		default:
			r.readLine(gjson.Parse(line))
		}
		return r.Open()
	})
	r.stop()
	return err
}

// canSkip tells from a line's first two types that it holds nothing of use.
func canSkip(head string) bool {
	for range 2 {
		_, head, _ = strings.Cut(head, `"type":"`)
		switch kind, _, _ := strings.Cut(head, `"`); kind {
		case "session_meta", "turn_context", "world_state", "compacted", "token_usage_record", "token_count",
			"reasoning", "agent_reasoning", "additional_tools":
			return true
		}
	}
	return false
}

func (r *transcriptReader) readLine(line gjson.Result) {
	if moment := agent.TimeOf(line.Get("timestamp")); !moment.IsZero() {
		r.Time = moment
	}
	switch line.Get("type").Str {
	case "event_msg":
		r.readEvent(line.Get("payload"))
	case "response_item":
		r.readModelItem(line.Get("payload"), false)
	default:
		r.readModelItem(line, true)
	}
}

func (r *transcriptReader) readEvent(event gjson.Result) {
	switch event.Get("type").Str {
	case "user_message":
		r.prompt(event.Get("message").Str)
	case "agent_message":
		r.reply(event, strings.Clone(event.Get("message").Str))
	case "task_complete":
		r.stop()
	case "plan_update":
		r.AddProgress(progressOf(event), "")
	case "turn_aborted":
		r.GoOn()
	case "item_completed":
		r.readItem(event.Get("item"), event)
	}
}

func (r *transcriptReader) readItem(item, event gjson.Result) {
	kind := item.Get("type").Str
	// Older versions record plans, and nothing else, as items.
	r.hasItems = r.hasItems || kind != "Plan"
	switch kind {
	case "SubAgentActivity":
		r.Add(agent.Entry{Kind: agent.EntryDelegation, Text: item.Get("agent_thread_id").Str})
	case "UserMessage":
		r.prompt(partsText(item.Get("content")))
	case "AgentMessage":
		r.reply(item, partsText(item.Get("content")))
	case "HookPrompt":
		r.stop()
	case "CommandExecution":
		r.readExecution(item, event)
	case "FileChange":
		r.readFileChange(item)
	case "McpToolCall":
		r.Add(agent.Entry{Kind: agent.EntryOtherWrite})
	}
}

func (r *transcriptReader) readModelItem(item gjson.Result, isUnwrapped bool) {
	switch item.Get("type").Str {
	case "message":
		switch item.Get("role").Str {
		case "assistant":
			r.reply(item, partsText(item.Get("content")))
		case "user":
			r.readUserItem(partsText(item.Get("content")), isUnwrapped)
		}
	case "function_call", "custom_tool_call", "local_shell_call":
		r.GoOn()
		r.readCall(item)
	case "function_call_output", "custom_tool_call_output":
		r.readOutput(item)
	}
}

// readUserItem reads what the model was given as the user. It is a prompt only where no event says what was typed.
func (r *transcriptReader) readUserItem(text string, isUnwrapped bool) {
	_, afterTag, _ := strings.Cut(text, "<cwd>")
	switch dir, _, found := strings.Cut(afterTag, "</cwd>"); {
	case strings.HasPrefix(text, "<hook_prompt"):
		r.stop()
	case found:
		r.dir = cmp.Or(r.dir, dir)
	case isUnwrapped && !strings.HasPrefix(text, "<"):
		r.prompt(text)
	}
}

func (r *transcriptReader) prompt(text string) {
	r.stop()
	r.Add(agent.Entry{Kind: agent.EntryPrompt, Text: typedText(text)})
}

func (r *transcriptReader) reply(item gjson.Result, text string) {
	if item.Get("phase").Str == "commentary" {
		r.GoOn()
	} else if text != "" {
		r.Reply(text)
	}
}

func (r *transcriptReader) stop() {
	for process, call := range r.running {
		// A script's command is recorded only when it ends.
		if call == "" {
			r.Add(agent.Entry{Kind: agent.EntryUnseen})
			delete(r.running, process)
		}
	}
	r.Stop()
}

// partsText returns a copy of the text of a string or of a list of parts.
func partsText(content gjson.Result) string {
	if content.Type == gjson.String {
		return strings.Clone(content.Str)
	}
	var text strings.Builder
	for _, part := range content.Array() {
		text.WriteString(part.Get("text").Str)
	}
	return text.String()
}
