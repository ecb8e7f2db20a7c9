package gemini_test

import (
	"testing"

	"onscope/internal/agent"
	"onscope/internal/agent/agenttest"
	"onscope/internal/agent/gemini"
)

func TestPayloads(t *testing.T) { agenttest.Payloads(t, gemini.Client) }

func FuzzPayloads(f *testing.F) { agenttest.FuzzPayloads(f, gemini.Client) }

// The client ignores a permissionDecision.
func TestReplies(t *testing.T) {
	agenttest.Replies(t, gemini.Client, []agenttest.ReplyCase{
		{Payload: "before-write-file", Reply: agent.Reply{Deny: "no"}, Stdout: `{"decision":"block","reason":"no"}`},
		{Payload: "after-agent", Reply: agent.Reply{SendBack: "why?"}, Stdout: `{"decision":"block","reason":"why?"}`},
		{Payload: "after-agent-retry", Reply: agent.Reply{Notice: "a\nb"}, Stdout: `{"systemMessage":"a\nb"}`},
		{
			Payload: "before-agent", Reply: agent.Reply{Context: "只讀", Notice: "read-only"},
			Stdout: `{"systemMessage":"read-only","hookSpecificOutput":{"hookEventName":"BeforeAgent",` +
				`"additionalContext":"只讀"}}`,
		},
	})
}
