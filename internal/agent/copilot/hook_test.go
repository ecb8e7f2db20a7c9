package copilot

import (
	"path/filepath"
	"slices"
	"testing"

	"onscope/internal/agent"
	"onscope/internal/agent/agenttest"
	"onscope/internal/work"
)

func TestPayloads(t *testing.T) { agenttest.Payloads(t, Client) }

func FuzzPayloads(f *testing.F) { agenttest.FuzzPayloads(f, Client) }

func TestReplies(t *testing.T) {
	agenttest.Replies(t, Client, []agenttest.ReplyCase{
		{
			Payload: "pre-create", Reply: agent.Reply{Deny: "no"},
			Stdout: `{"permissionDecision":"deny","permissionDecisionReason":"no"}`,
		},
		{Payload: "pre-create", Reply: agent.Reply{Notice: "a"}, Stdout: `{"type":"progress","message":"a"}`},
		{Payload: "prompt", Reply: agent.Reply{Deny: "no"}, Stdout: `{"decision":"block","reason":"no"}`},
		{Payload: "prompt", Reply: agent.Reply{Context: "只讀"}, Stdout: `{"additionalContext":"只讀"}`},
		{Payload: "stop", Reply: agent.Reply{SendBack: "why?"}, Stdout: `{"decision":"block","reason":"why?"}`},
		{Payload: "stop", Reply: agent.Reply{Notice: "a\nb"}, Stderr: "a\nb", ExitCode: 2},
		{
			Payload: "stop", Reply: agent.Reply{SendBack: "why?", Notice: "a"},
			Stdout: `{"decision":"block","reason":"why?"}`, Stderr: "a", ExitCode: 2,
		},
	})
}

func decode(t *testing.T, payload agent.Object, getenv func(string) string) agent.Event {
	t.Helper()
	payload["sessionId"] = "session"
	event, err := decodeEvent(agent.MustJSON(payload), "", getenv)
	if err != nil {
		t.Fatal(err)
	}
	return event
}

func TestWhoTypedAPrompt(t *testing.T) {
	const planCommand = "[[PLAN]] I want to create an implementation plan. Please:\n1. Analyze\n\nMy request: "
	for prompt, typed := range map[string]string{
		"ask: why?":               "ask: why?",
		"[[PLAN]] ask: why?":      "ask: why?",
		planCommand + "ask: why?": "ask: why?",
		"<system_notification>\nShell command \"d\" has completed.\n</system_notification>": "",
		"You have not yet marked the task as complete using the task_complete tool.":        "",
	} {
		event := decode(t, agent.Object{"prompt": prompt}, agenttest.NoEnv)
		if event.Machine != (typed == "") {
			t.Errorf("%q counts as the client's own: %v", prompt, event.Machine)
		}
		if typed != "" && event.Prompt != typed {
			t.Errorf("%q was read as %q", prompt, event.Prompt)
		}
	}
}

func TestEveryWayToNameAWrittenFile(t *testing.T) {
	const patch = "*** Begin Patch\n*** Add File: a\n+x\n*** End Patch"
	dir := t.TempDir()
	for _, c := range []struct {
		tool      string
		arguments any
	}{
		{"apply_patch", patch},
		{"apply_patch", agent.Object{"input": patch}},
		{"Edit", patch},
		{"create", `{"path": "a"}`},
		{"str_replace_editor", agent.Object{"command": "insert", "path": "a"}},
	} {
		call := agent.Object{"cwd": dir, "toolName": c.tool, "toolArgs": c.arguments}
		action := decode(t, call, agenttest.NoEnv).Action
		if action.Kind != work.WriteAction || !slices.Equal(action.Paths, []string{filepath.Join(dir, "a")}) {
			t.Errorf("%+v was read as %+v", c, action)
		}
	}
}

func TestToolsThatMayWriteHaveNoKind(t *testing.T) {
	for _, tool := range []string{"write_bash", "write_agent", "store_memory", "next_years_tool"} {
		if kind := kindOfTool(tool); kind != work.UnknownAction {
			t.Errorf("%s is %q", tool, kind)
		}
	}
}
