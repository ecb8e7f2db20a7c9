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
	event.Session = cmp.Or(event.Session, getenv("GEMINI_SESSION_ID"))
	event.ProjectDir = getenv("GEMINI_PROJECT_DIR")
	if err != nil {
		return event, err
	}
	switch event.Kind {
	case agent.Prompt:
		event.SetPrompt(withoutReferencedFiles(p.Text("prompt")))
		event.Machine = event.Machine || isSendBack(event.Prompt, event.Transcript)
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

// withoutReferencedFiles drops the contents of the @files, which the client appends to a prompt.
func withoutReferencedFiles(prompt string) string {
	prompt, _, _ = strings.Cut(prompt, "\n--- Content from referenced files ---")
	return prompt
}

func readCall(event *agent.Event, p agent.Payload) {
	tool := p.Text("tool_name")
	input := p.Get("tool_input")
	event.Action = actionOf(tool, input, event.Dir)
	// There is no call id, so a result is paired with its call by what was called.
	event.CallID = userdirs.Key(tool + "\x00" + event.Action.Command + "\x00" + input.Get("file_path").Str)
	if folder := agent.PathsIn(event.Dir, input.Get("dir_path").Str); event.Action.Command != "" && folder != nil {
		event.Dir = folder[0]
	}
	if event.Kind == agent.ToolCall {
		return
	}
	result := agent.Result{Outcome: work.Unknown}
	switch output := p.Text("tool_response.llmContent"); {
	case p.Get("tool_response.error").IsObject():
	case event.Action.Command != "":
		result = shellResult(output)
	default:
		event.Progress = progressOf(tool, input, output)
	}
	result.CallID = event.CallID
	event.Results = []agent.Result{result}
}

func encodeReply(event agent.Event, reply agent.Reply) agent.Output {
	answer := agent.NewAnswer(event, reply)
	if reason := cmp.Or(reply.Deny, reply.SendBack); reason != "" {
		answer.Decision = "block"
		answer.Reason = reason
	}
	return answer.Output()
}
