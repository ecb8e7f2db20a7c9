package gemini

import (
	"cmp"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/system/userdirs"
	"onscope/internal/work"
)

func decodeEvent(data []byte, eventFlag string, getenv func(string) string) (agent.Event, error) {
	p, event, err := agent.ReadPayload(data, eventFlag, hookEvents)
	event.Session, event.ProjectDir = cmp.Or(event.Session, getenv("GEMINI_SESSION_ID")), getenv("GEMINI_PROJECT_DIR")
	if err != nil {
		return event, err
	}
	switch event.Kind {
	case agent.Prompt:
		event.Prompt = typedPrompt(p.Text("prompt"))
		event.Machine = isSendBack(event.Prompt, event.Transcript)
	case agent.ToolCall, agent.ToolResult:
		readCall(&event, p)
	case agent.Stop:
		// prompt_response also holds narration and the answers that were sent back, so it is no stand-in.
		if message, found := finalMessage(event.Transcript); found {
			event.Message = &message
		}
	}
	return event, nil
}

// typedPrompt drops the hooks' context in front of a prompt, and the contents of @files behind it.
func typedPrompt(prompt string) string {
	for {
		prompt = strings.TrimSpace(prompt)
		_, rest, closed := strings.Cut(prompt, "</hook_context>")
		if !closed || !strings.HasPrefix(prompt, "<hook_context>") {
			break
		}
		prompt = rest
	}
	prompt, _, _ = strings.Cut(prompt, "\n--- Content from referenced files ---")
	return prompt
}

func readCall(event *agent.Event, p agent.Payload) {
	tool, input := p.Text("tool_name"), p.Get("tool_input")
	event.Action = actionOf(tool, input, event.Dir)
	// There is no call id, so a result is paired with its call by what was called.
	event.CallID = userdirs.Key(tool + "\x00" + event.Action.Command + "\x00" + strings.Join(event.Action.Paths, "\x00"))
	if folder := agent.PathsIn(event.Dir, input.Get("dir_path").Str); event.Action.Command != "" && folder != nil {
		event.Dir = folder[0]
	}
	if event.Kind == agent.ToolCall {
		return
	}
	result := agent.Result{Outcome: work.Unknown}
	if event.Action.Command != "" && !p.Get("tool_response.error").IsObject() {
		result = shellResult(p.Text("tool_response.llmContent"))
	}
	result.CallID = event.CallID
	event.Results = []agent.Result{result}
}

func encodeReply(event agent.Event, reply agent.Reply) agent.Output {
	answer := agent.NewAnswer(event, reply)
	if reason := cmp.Or(reply.Deny, reply.SendBack); reason != "" {
		answer.Decision, answer.Reason = "block", reason
	}
	return answer.Output()
}
