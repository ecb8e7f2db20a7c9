package codex

import (
	"cmp"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/work"
)

func decodeEvent(data []byte, eventFlag string, getenv func(string) string) (agent.Event, error) {
	p, event, err := agent.ReadPayload(data, eventFlag, hookEvents)
	event.Session = cmp.Or(event.Session, getenv("CODEX_THREAD_ID"))
	if err != nil {
		return event, err
	}
	event.Turn = p.Text("turn_id")
	switch event.Kind {
	case agent.Prompt:
		event.SetPrompt(p.Text("prompt"))
		event.Prompt = typedText(event.Prompt)
		event.Machine = event.Machine || event.Subagent != "" || strings.HasPrefix(event.Prompt, "<hook_prompt")
	case agent.ToolCall, agent.ToolResult:
		event.Action = actionOf(p.Text("tool_name"), p.Get("tool_input"), cmp.Or(p.Text("workspace_cwd"), event.Dir))
		if event.Kind == agent.ToolCall {
			break
		}
		if event.Action.Tool == planTool {
			event.Progress = progressOf(p.Get("tool_input"))
		}
		// The exit code is only in the transcript, which is read once, at the end.
		event.Results = []agent.Result{{CallID: event.CallID, Outcome: work.Unknown, Output: p.Text("tool_response")}}
		if shellCall := p.Text("parent_tool_use_id"); shellCall != "" {
			// A patch given as a heredoc arrives twice, and only the second call has a result.
			event.Results = append(event.Results, agent.Result{CallID: shellCall, Outcome: work.Unknown})
		}
	case agent.SubagentStop:
		event.Message = p.OptionalText("last_assistant_message")
		event.Results = commandResults(p.Text("agent_transcript_path"))
	case agent.Stop:
		event.Message = p.OptionalText("last_assistant_message")
		event.Results = commandResults(event.Transcript)
	}
	return event, nil
}

func encodeReply(event agent.Event, reply agent.Reply) agent.Output {
	answer := agent.NewAnswer(event, reply)
	if reply.Deny != "" && event.Kind != agent.Prompt {
		answer.Specific = agent.EventAnswer{Event: "PreToolUse", Permission: "deny", Reason: reply.Deny}
	} else if reason := cmp.Or(reply.Deny, reply.SendBack); reason != "" {
		answer.Decision = "block"
		answer.Reason = reason
	}
	return answer.Output()
}
