package claude_test

import (
	"testing"

	"onscope/internal/agent"
	"onscope/internal/agent/agenttest"
	"onscope/internal/agent/claude"
)

func TestPayloads(t *testing.T) { agenttest.Payloads(t, claude.Client) }

func FuzzPayloads(f *testing.F) { agenttest.FuzzPayloads(f, claude.Client) }

func TestReplies(t *testing.T) {
	agenttest.Replies(t, claude.Client, []agenttest.ReplyCase{
		{
			Payload: "PreToolUse.Write", Reply: agent.Reply{Deny: "no <edit>"}, Stderr: "no <edit>", ExitCode: 2,
			Stdout: `{"hookSpecificOutput":{"hookEventName":"PreToolUse",` +
				`"permissionDecision":"deny","permissionDecisionReason":"no <edit>"}}`,
		},
		{
			Payload: "Stop", Reply: agent.Reply{SendBack: "why?"},
			Stdout: `{"hookSpecificOutput":{"hookEventName":"Stop","additionalContext":"why?"}}`,
		},
		{Payload: "Stop.active", Reply: agent.Reply{Notice: "a\nb"}, Stdout: `{"systemMessage":"a\nb"}`},
		{
			Payload: "UserPromptSubmit.typed", Reply: agent.Reply{Context: "只讀", Notice: "read-only"},
			Stdout: `{"systemMessage":"read-only","hookSpecificOutput":{"hookEventName":"UserPromptSubmit",` +
				`"additionalContext":"只讀"}}`,
		},
		{
			Payload: "UserPromptSubmit.typed", Reply: agent.Reply{Deny: "no"},
			Stdout: `{"decision":"block","reason":"no"}`,
		},
		{
			Payload: "ConfigChange", Reply: agent.Reply{Deny: "no"}, Stdout: `{"decision":"block","reason":"no"}`,
			Stderr: "no", ExitCode: 2,
		},
	})
}

func TestAnotherProductsVariableAloneProvesNothing(t *testing.T) {
	inherited := func(name string) string { return map[string]string{"COPILOT_CLI": "1"}[name] }
	event, err := claude.Client.Hooks.Decode([]byte(`{"session_id":"s","hook_event_name":"SessionStart"}`),
		"", inherited)
	if err != nil || event.Foreign != "" {
		t.Errorf("got %+v, %v", event, err)
	}
}
