package codex_test

import (
	"testing"

	"onscope/internal/agent"
	"onscope/internal/agent/agenttest"
	"onscope/internal/agent/codex"
)

func TestPayloads(t *testing.T) { agenttest.Payloads(t, codex.Client) }

func FuzzPayloads(f *testing.F) { agenttest.FuzzPayloads(f, codex.Client) }

// The client ignores a reply with a key that it does not know, so each is spelled out in full.
func TestReplies(t *testing.T) {
	agenttest.Replies(t, codex.Client, []agenttest.ReplyCase{
		{
			Payload: "pre-apply-patch", Reply: agent.Reply{Deny: "no"},
			Stdout: `{"hookSpecificOutput":{"hookEventName":"PreToolUse",` +
				`"permissionDecision":"deny","permissionDecisionReason":"no"}}`,
		},
		{Payload: "stop", Reply: agent.Reply{SendBack: "why?"}, Stdout: `{"decision":"block","reason":"why?"}`},
		{Payload: "stop-retry", Reply: agent.Reply{Notice: "a\nb"}, Stdout: `{"systemMessage":"a\nb"}`},
		{
			Payload: "user-prompt", Reply: agent.Reply{Context: "只讀", Notice: "read-only"},
			Stdout: `{"systemMessage":"read-only","hookSpecificOutput":{"hookEventName":"UserPromptSubmit",` +
				`"additionalContext":"只讀"}}`,
		},
		{Payload: "user-prompt", Reply: agent.Reply{Deny: "no"}, Stdout: `{"decision":"block","reason":"no"}`},
	})
}
