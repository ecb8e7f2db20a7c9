package claude

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/system/files"
	"onscope/internal/work"
)

func decodeEvent(data []byte, eventFlag string, getenv func(string) string) (agent.Event, error) {
	p, event, err := agent.ReadPayload(data, eventFlag, hookEvents)
	event.ProjectDir = getenv("CLAUDE_PROJECT_DIR")
	if event.Foreign = foreignClient(p, getenv); event.Foreign != "" {
		event.Session = cmp.Or(event.Session, p.Text("conversation_id"), p.Text("sessionId"))
		return event, nil
	}
	event.Session = cmp.Or(event.Session, getenv("CLAUDE_CODE_SESSION_ID"))
	if err != nil {
		return event, err
	}
	event.Turn = p.Text("prompt_id")
	switch event.Kind {
	case agent.Prompt:
		readPrompt(&event, p)
	case agent.ToolCall, agent.ToolResult:
		readCall(&event, p)
	case agent.SubagentStop:
		// Compaction ends like a subagent, but has no type, and its summary is nobody's report.
		if p.Text("agent_type") != "" {
			event.Message = p.OptionalText("last_assistant_message")
		}
	case agent.Stop:
		readStop(&event, p)
	case agent.SettingsChange:
		event.SettingsFile = p.Text("file_path")
	}
	return event, nil
}

const copilotCLI = "Copilot CLI"

// foreignClient recognises the products that load Claude Code's settings. Their variables prove
// nothing alone, since Claude Code inherits them when it is started from their terminals.
func foreignClient(p agent.Payload, getenv func(string) string) string {
	switch {
	case p.Get("prompt_id").Exists():
		return ""
	case p.Get("cursor_version").Exists() || p.Get("conversation_id").Exists():
		return "Cursor"
	case !p.Get("timestamp").Exists():
		return ""
	case getenv("COPILOT_CLI") != "" || !p.Get("permission_mode").Exists():
		return copilotCLI
	}
	return ""
}

func readCall(event *agent.Event, p agent.Payload) {
	tool := p.Text("tool_name")
	input := p.Get("tool_input")
	event.Action = actionOf(tool, input, event.Dir)
	if event.Kind == agent.ToolCall {
		if tool == handbackTool {
			event.Message = p.OptionalText("tool_input.message")
		}
		return
	}
	event.Results = []agent.Result{resultOf(p, *event)}
	if tellsProgress(tool) && !p.Get("error").Exists() {
		event.Progress = progressOf(tool, input, p.Get("tool_response"))
	}
}

func readPrompt(event *agent.Event, p agent.Payload) {
	event.SetPrompt(p.Text("prompt"))
	if rest, fromPlugin := strings.CutPrefix(event.Prompt, "/onscope:"); fromPlugin {
		event.Prompt = "/" + rest
	}
	switch source := p.Text("source"); {
	case source == "system", source == "poll_event", strings.HasSuffix(source, "_wakeup"), isMachineText(event.Prompt):
		event.Machine = true
	case source != "" && source != "user" && source != "sdk":
		event.MaybeMachine = true
	}
	if event.Machine {
		// A notification may stand inside a reminder.
		event.Results = notifiedResults(p.Text("prompt"))
	}
	event.Progress = planIn(event.Prompt)
}

// machineTags start the prompts that the client submits by itself. In most versions no field marks a prompt's origin.
var machineTags = []string{
	"<task-notification", "<agent-message", "<teammate-message", "<cross-session-message", "<channel ",
	"<wake ", "<wake>",
}

func isMachineText(prompt string) bool {
	return slices.ContainsFunc(machineTags, func(tag string) bool { return strings.HasPrefix(prompt, tag) })
}

// notifiedResults reads how background commands ended from task notifications.
func notifiedResults(prompt string) []agent.Result {
	var results []agent.Result
	for _, notification := range strings.Split(prompt, "<task-notification>")[1:] {
		element := func(name string) string {
			_, rest, _ := strings.Cut(notification, "<"+name+">")
			text, _, _ := strings.Cut(rest, "</"+name+">")
			return text
		}
		result := agent.Result{CallID: element("tool-use-id"), Outcome: work.Unknown}
		switch status := element("status"); {
		case status == "" || result.CallID == "":
			continue
		case status == "failed":
			result.Outcome = work.Failed
		case status == "completed" && strings.Contains(element("summary"), "exit code 0"):
			result.Outcome = work.Passed
		}
		if result.Outcome != work.Unknown {
			result.Output = files.Tail(element("output-file"), agent.MaxOutput)
		}
		results = append(results, result)
	}
	return results
}

// resultOf reads a call's end. There is no exit code: a failure is another event.
func resultOf(p agent.Payload, event agent.Event) agent.Result {
	result := agent.Result{CallID: event.CallID, Outcome: work.Unknown}
	if failure := p.Get("error"); failure.Exists() {
		if strings.HasPrefix(failure.Str, "Exit code ") && !p.Get("is_interrupt").Bool() {
			_, result.Output, _ = strings.Cut(failure.Str, "\n")
			result.Outcome = work.Failed
		}
		return result
	}
	if event.Action.Command == "" {
		return result
	}
	response := p.Get("tool_response")
	persisted := files.Tail(response.Get("persistedOutputPath").Str, agent.MaxOutput)
	result.Output = cmp.Or(persisted, response.Get("stdout").Str+response.Get("stderr").Str)
	result.Running = response.Get("backgroundTaskId").Exists() || response.Get("taskId").Exists()
	if !result.Running && !response.Get("interrupted").Bool() && !response.Get("exitMeaning").Exists() {
		result.Outcome = work.Passed
	}
	return result
}

func readStop(event *agent.Event, p agent.Payload) {
	event.Message = p.OptionalText("last_assistant_message")
	event.SubagentsRunning = slices.ContainsFunc(p.Get("background_tasks").Array(), func(task gjson.Result) bool {
		return slices.Contains([]string{"subagent", "workflow"}, task.Get("type").Str) &&
			slices.Contains([]string{"running", "pending"}, task.Get("status").Str)
	})
	for _, cron := range p.Get("session_crons").Array() {
		event.Scheduled = append(event.Scheduled, cron.Get("prompt").Str)
	}
}

func encodeReply(event agent.Event, reply agent.Reply) agent.Output {
	if event.Foreign == copilotCLI && reply.Notice != "" {
		// It shows a line of progress, and no systemMessage.
		notice := agent.Object{"type": "progress", "message": reply.Notice, "systemMessage": reply.Notice}
		return agent.Output{Stdout: append(agent.MustJSON(notice), '\n')}
	}
	answer := agent.NewAnswer(event, reply)
	switch {
	case reply.SendBack != "":
		// This continues the turn as decision: block does, but is not shown as "Stop hook reported a problem".
		answer.Specific = agent.EventAnswer{Event: event.Name, Context: reply.SendBack}
	case reply.Deny == "":
	case event.Kind == agent.Prompt || event.Kind == agent.SettingsChange:
		answer.Decision = "block"
		answer.Reason = reply.Deny
	default:
		answer.Specific = agent.EventAnswer{Event: "PreToolUse", Permission: "deny", Reason: reply.Deny}
	}
	output := answer.Output()
	if reply.Deny != "" && event.Kind != agent.Prompt {
		// With exit 2 the denial holds even if something else writes to stdout first.
		output.Stderr = []byte(reply.Deny + "\n")
		output.ExitCode = 2
	}
	return output
}
