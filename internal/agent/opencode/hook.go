package opencode

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
)

// refusalMark starts each refusal. The client shows one as the tool's own error, and would not say whose it is.
const refusalMark = "onscope"

// decodeEvent reads what the plugin sends. A subagent's events carry the id of the person's session.
func decodeEvent(data []byte, eventFlag string, _ func(string) string) (agent.Event, error) {
	p, event, err := agent.ReadPayload(data, eventFlag, hookEvents)
	event.Turn = p.Text("turn_id")
	event.ProjectDir = event.Dir
	if err != nil {
		return event, err
	}
	switch event.Kind {
	case agent.Prompt:
		readPrompt(&event, p)
	case agent.ToolCall, agent.ToolResult:
		readCall(&event, p)
	case agent.Stop:
		readFinish(&event, p)
	}
	return event, nil
}

func readPrompt(event *agent.Event, p agent.Payload) {
	if event.Subagent != "" {
		event.Kind = agent.SubagentStart
		return
	}
	event.SetPrompt(unquote(p.Text("prompt"), p.Get("full_screen").Bool()))
	event.Machine = event.Machine || p.Get("synthetic").Bool()
}

func readCall(event *agent.Event, p agent.Payload) {
	tool := p.Text("tool_name")
	input := p.Get("tool_input")
	event.Action = actionOf(tool, input, event.Dir)
	event.Dir = folderOf(input, event.Dir)
	if event.Kind == agent.ToolCall {
		return
	}
	// A call that was refused or failed has no response.
	response := p.Get("tool_response")
	result := agent.Result{CallID: event.CallID, Outcome: outcomeOf(response.Get("exit"))}
	if event.Action.Command != "" {
		result.Output = response.Get("output").Str
	}
	event.Results = []agent.Result{result}
	if response.Exists() {
		event.Progress = progressOf(tool, input)
	}
}

// readFinish reads the end of one request to the model. The client has no event for the end of a turn that
// comes in time for a send-back, so this follows the client's own test of whether to go on.
func readFinish(event *agent.Event, p agent.Payload) {
	reply := p.Get("reply")
	parts := p.Get("parts").Array()
	event.SendBackLost = p.Get("send_back_lost").Bool()
	// A prompt that was typed during the reply is answered next.
	isOvertaken := p.Get("last_prompt_at").Int() > reply.Get("time.created").Int()
	switch {
	case event.SendBackLost:
	case isOvertaken || !isFinal(p.Text("reason"), reply, parts):
		event.Kind = agent.Ignored
		return
	case event.Subagent != "":
		event.Kind = agent.SubagentStop
	}
	message := textOf(parts)
	event.Message = &message
	event.SubagentsRunning = slices.ContainsFunc(p.Get("busy").Array(), func(id gjson.Result) bool {
		return id.Str != event.Session
	})
}

// answer is what the plugin carries out.
type answer struct {
	Deny     string `json:"deny,omitempty"`
	SendBack string `json:"send_back,omitempty"`
	Context  string `json:"context,omitempty"`
	// Notice is shown at once, and soon fades. Record stays in the conversation, where the model is not given it.
	Notice string `json:"notice,omitempty"`
	Record string `json:"record,omitempty"`
}

func encodeReply(event agent.Event, reply agent.Reply) agent.Output {
	if reply == (agent.Reply{}) {
		return agent.Output{}
	}
	encoded := answer{Deny: reply.Deny, SendBack: reply.SendBack, Context: reply.Context, Notice: reply.Notice}
	if reply.Deny != "" && !strings.HasPrefix(reply.Deny, refusalMark) {
		encoded.Deny = refusalMark + ": " + reply.Deny
	}
	if event.Kind == agent.Stop {
		encoded.Record = reply.Notice
	}
	return agent.Output{Stdout: append(agent.MustJSON(encoded), '\n')}
}
