package copilot

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/system/userdirs"
	"onscope/internal/work"
)

func decodeEvent(data []byte, eventFlag string, getenv func(string) string) (agent.Event, error) {
	data = withCommonKeys(data)
	knownEvents := slices.Concat(eventAliases, hookEvents)
	p, event, err := agent.ReadPayload(data, cmp.Or(eventFlag, impliedEvent(data)), knownEvents)
	// A subagent's events come under a session id of its own.
	event.Session = cmp.Or(p.Text("parent_agent_id"), event.Session)
	// The parent hears of a subagent's task as a tool call, and of its end as a SubagentStop.
	if p.Text("agent_id") != "" && beginsOrEndsTurn(event.Kind) {
		event.Kind = agent.Ignored
	}
	if err != nil {
		return event, err
	}
	switch event.Kind {
	case agent.Prompt:
		event.SetPrompt(withoutPlanRequest(p.Text("prompt")))
		event.Machine = event.Machine || isClientsOwn(event.Prompt)
		event.Machine = event.Machine || isSendBack(event.Prompt, transcriptOf(event.Session, getenv))
	case agent.ToolCall, agent.ToolResult:
		readCall(&event, p)
	case agent.SubagentStart:
		event.SubagentSession = event.Subagent
	case agent.SubagentStop:
		event.Message = cmp.Or(p.OptionalText("response"), p.OptionalText("last_assistant_message"))
	case agent.Stop:
		event.Message = awaitFinalMessage(event.Transcript, p.Get("timestamp").Num)
		event.MessageUnread = event.Message == nil
		event.FollowsSendBack = p.Get("stop_hook_active").Bool()
		readTurn(&event)
	}
	return event, nil
}

func beginsOrEndsTurn(kind agent.EventKind) bool { return kind == agent.Prompt || kind == agent.Stop }

// withCommonKeys respells a payload as the client does for a hook that is wired to one of Claude Code's event names.
// Quotes inside a string are escaped, so only keys can match.
func withCommonKeys(data []byte) []byte {
	return []byte(strings.NewReplacer(
		`"sessionId":`, `"session_id":`,
		`"transcriptPath":`, `"transcript_path":`,
		`"agentId":`, `"agent_id":`,
		`"parentAgentId":`, `"parent_agent_id":`,
		`"toolName":`, `"tool_name":`,
		`"toolArgs":`, `"tool_input":`,
		`"toolResult":`, `"tool_result":`,
		`"textResultForLlm":`, `"text_result_for_llm":`,
	).Replace(string(data)))
}

// impliedEvent tells an event from its fields, since a payload in the client's own spelling does not name it.
func impliedEvent(data []byte) string {
	for _, sign := range []struct{ field, event string }{
		{"tool_result", "postToolUse"},
		{"errorContext", "errorOccurred"},
		{"error", "postToolUseFailure"},
		{"tool_name", "preToolUse"},
		{"response", "subagentStop"},
		{"stopReason", "agentStop"},
		{"agentName", "subagentStart"},
		{"prompt", "userPromptSubmitted"},
		{"source", "sessionStart"},
		{"trigger", "preCompact"},
		{"reason", "sessionEnd"},
		{"transcript_path", "agentStop"},
	} {
		if gjson.GetBytes(data, sign.field).Exists() {
			return sign.event
		}
	}
	return ""
}

// withoutPlanRequest drops what plan mode, and the /plan command, put in front of a prompt.
func withoutPlanRequest(prompt string) string {
	prompt, inPlanMode := strings.CutPrefix(prompt, "[[PLAN]] ")
	if !inPlanMode || !strings.HasPrefix(prompt, "I want to create an implementation plan.") {
		return prompt
	}
	_, request, _ := strings.Cut(prompt, "\n\nMy request: ")
	return cmp.Or(request, prompt)
}

// isClientsOwn recognises news of background work, and autopilot's order to go on. Neither is marked in the payload.
func isClientsOwn(prompt string) bool {
	return strings.HasPrefix(prompt, "<system_notification>") ||
		strings.HasPrefix(prompt, "You have not yet marked the task as complete")
}

// transcriptOf finds the transcript for a prompt, whose payload does not name it.
func transcriptOf(session string, getenv func(string) string) string {
	// Without a home folder there is no transcript to read.
	home, _ := os.UserHomeDir()
	return filepath.Join(configDir(agent.Places{Home: home, Getenv: getenv}), sessionsFolder, session, "events.jsonl")
}

func readCall(event *agent.Event, p agent.Payload) {
	tool := p.Text("tool_name")
	input := argumentsOf(p.Get("tool_input"))
	event.Action = actionOf(tool, input, event.Dir)
	event.CallID = callID(event.Action.Command, event.Action.Paths)
	if event.Kind == agent.ToolCall {
		return
	}
	result := agent.Result{Outcome: work.Unknown}
	switch {
	case p.Get("error").Exists():
	case event.Action.Command != "":
		result, _ = shellResult(p.Text("tool_result.text_result_for_llm"))
	default:
		event.Progress = progressOf(tool, input)
	}
	result.CallID = event.CallID
	event.Results = []agent.Result{result}
}

// callID pairs a result with its call by what was called, since a payload has no id for that.
func callID(command string, paths []string) string {
	return userdirs.Key(command + "\x00" + strings.Join(paths, "\x00"))
}

// answer is the JSON that the hook prints.
type answer struct {
	Permission       string `json:"permissionDecision,omitempty"`
	PermissionReason string `json:"permissionDecisionReason,omitempty"`
	Decision         string `json:"decision,omitempty"`
	Reason           string `json:"reason,omitempty"`
	Context          string `json:"additionalContext,omitempty"`
	// With the Type "progress", the Message is shown to the user and all else is dropped.
	Type    string `json:"type,omitempty"`
	Message string `json:"message,omitempty"`
}

func encodeReply(event agent.Event, reply agent.Reply) agent.Output {
	said := answer{Context: reply.Context}
	switch {
	case reply.Deny != "" && event.Kind != agent.Prompt:
		return printed(answer{Permission: "deny", PermissionReason: reply.Deny})
	case reply.Deny != "" || reply.SendBack != "":
		said = answer{Decision: "block", Reason: cmp.Or(reply.Deny, reply.SendBack)}
	}
	if reply.Notice == "" {
		return printed(said)
	}
	if said == (answer{}) && event.Kind != agent.Stop {
		// Any exit code but 0 would refuse a tool call.
		return printed(answer{Type: "progress", Message: reply.Notice})
	}
	// The client shows stderr as a warning on exit code 2, and still acts on stdout. It shows no systemMessage.
	output := printed(said)
	output.Stderr = []byte(reply.Notice + "\n")
	output.ExitCode = 2
	return output
}

func printed(said answer) agent.Output {
	if said == (answer{}) {
		return agent.Output{}
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	// A struct of strings always encodes.
	_ = encoder.Encode(said)
	return agent.Output{Stdout: []byte(text.String())}
}
