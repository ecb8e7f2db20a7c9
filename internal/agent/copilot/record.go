package copilot

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/work"
)

// finishTool ends a turn under autopilot. Its summary is the final message.
const finishTool = "task_complete"

// record is one line of a transcript, or of the client's JSON output.
type record struct {
	line, kind string
	// subagent is set on a subagent's lines, which stand among its parent's.
	subagent string
	data     gjson.Result
}

func parseRecord(line string) record {
	fields := gjson.GetMany(line, "type", "agentId", "data")
	return record{line: line, kind: fields[0].Str, subagent: fields[1].Str, data: fields[2]}
}

func (r record) time() time.Time { return agent.TimeOf(gjson.Get(r.line, "timestamp")) }

func (r record) isStopHook(kind string) bool {
	return r.kind == kind && r.data.Get("hookType").Str == "agentStop"
}

// isReply reports whether the record is a message of the agent's that calls no tool.
func (r record) isReply() bool {
	return r.kind == "assistant.message" && !r.data.Get("toolRequests.0").Exists()
}

// prompt returns what a person, or a hook's send-back, said to the main agent. It is "" for any other record.
func (r record) prompt() string {
	if r.kind != "user.message" || r.subagent != "" {
		return ""
	}
	// Skills, schedules and other agents name themselves as the source.
	if source := r.data.Get("source").Str; source != "" && source != "user" {
		return ""
	}
	return agent.TypedText(r.data.Get("content").Str)
}

func (r record) isMidTurn() bool { return r.data.Get("delivery").Str == "steering" }

// sendBack returns the reason with which the end of a hook blocks a stop, or "".
func (r record) sendBack() string {
	if r.data.Get("output.decision").Str != "block" {
		return ""
	}
	return agent.TypedText(r.data.Get("output.reason").Str)
}

// toolCall is a call in a transcript, from its start to its end.
type toolCall struct {
	id, tool string
	input    gjson.Result
	start    time.Time
	// result is set for a command, and wasInBackground if the end came through a later call.
	result          agent.Result
	wasInBackground bool
}

// command returns the line that the call runs, or "".
func (c toolCall) command() string {
	if kind := kindOf(c.tool, c.input); kind != work.ShellAction && kind != work.PowerShellAction {
		return ""
	}
	return c.input.Get("command").Str
}

// calls pairs the starts of tool calls with their ends.
type calls struct {
	// open are found by the id of the call, and background by that of the shell.
	open, background map[string]toolCall
}

func newCalls() calls { return calls{open: map[string]toolCall{}, background: map[string]toolCall{}} }

func (c calls) start(r record) toolCall {
	// The line may point into a buffer.
	data := gjson.Parse(strings.Clone(r.data.Raw))
	call := toolCall{id: data.Get("toolCallId").Str, tool: data.Get("toolName").Str, start: r.time()}
	call.input = argumentsOf(data.Get("arguments"))
	c.open[call.id] = call
	return call
}

// end returns the call whose success a record tells of. When the agent reads the end of a command that was left in the
// background, that is the call that started the command. The client often reads it for the agent, and calls no hook.
func (c calls) end(r record) (call toolCall, found bool) {
	call, found = c.open[r.data.Get("toolCallId").Str]
	delete(c.open, call.id)
	if !found || !r.data.Get("success").Bool() {
		return call, false
	}
	readsShell := call.tool == "read_bash" || call.tool == "read_powershell"
	if call.command() == "" && !readsShell {
		return call, true
	}
	result, shellID := shellResult(r.data.Get("result.content").Str)
	shell := r.subagent + " " + shellID
	if readsShell {
		call, found = c.background[shell]
		call.wasInBackground = true
	}
	if !found {
		return call, false
	}
	call.result = result
	delete(c.background, shell)
	if result.Running {
		c.background[shell] = call
	}
	return call, true
}
