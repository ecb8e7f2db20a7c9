package opencode

import (
	"testing"

	"onscope/internal/agent"
	"onscope/internal/agent/agenttest"
	"onscope/internal/policy"
	"onscope/internal/work"
)

func TestPayloads(t *testing.T) { agenttest.Payloads(t, Client) }

func FuzzPayloads(f *testing.F) { agenttest.FuzzPayloads(f, Client) }

func TestReplies(t *testing.T) {
	agenttest.Replies(t, Client, []agenttest.ReplyCase{
		{Payload: "tool-write", Reply: agent.Reply{Deny: "no"}, Stdout: `{"deny":"onscope: no"}`},
		{Payload: "tool-write", Reply: agent.Reply{Deny: "onscope：不行"}, Stdout: `{"deny":"onscope：不行"}`},
		{Payload: "finish", Reply: agent.Reply{SendBack: "why?"}, Stdout: `{"send_back":"why?"}`},
		{Payload: "finish", Reply: agent.Reply{Notice: "a\nb"}, Stdout: `{"notice":"a\nb","record":"a\nb"}`},
		{Payload: "message", Reply: agent.Reply{Context: "a", Notice: "b"}, Stdout: `{"context":"a","notice":"b"}`},
	})
}

func decode(t *testing.T, event, fields string) agent.Event {
	t.Helper()
	decoded, err := decodeEvent([]byte(`{"session_id": "main", `+fields+`}`), event, agenttest.NoEnv)
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func TestOnlyTheLastReplyIsAStop(t *testing.T) {
	for fields, want := range map[string]agent.EventKind{
		`"reason": "stop"`:                              agent.Stop,
		`"reason": "length"`:                            agent.Stop,
		`"reason": "stop", "agent_id": "child"`:         agent.SubagentStop,
		`"reason": "tool-calls"`:                        agent.Ignored,
		`"reason": "unknown"`:                           agent.Ignored,
		`"reason": "stop", "parts": [{"type": "tool"}]`: agent.Ignored,
		`"reason": "stop", "reply": {"summary": true}`:  agent.Ignored,

		`"reason": "stop", "reply": {"time": {"created": 5}}, "last_prompt_at": 4`: agent.Stop,
		`"reason": "stop", "reply": {"time": {"created": 5}}, "last_prompt_at": 6`: agent.Ignored,
	} {
		if got := decode(t, "finish", fields).Kind; got != want {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
	}
}

func TestSubagents(t *testing.T) {
	if started := decode(t, "message", `"agent_id": "child", "prompt": "do: it"`); started.Kind != agent.SubagentStart {
		t.Errorf("a subagent's task is read as %+v", started)
	}
	for busy, want := range map[string]bool{`["main"]`: false, `["main", "child"]`: true} {
		if got := decode(t, "finish", `"reason": "stop", "busy": `+busy).SubagentsRunning; got != want {
			t.Errorf("with %s busy, got %v", busy, got)
		}
	}
}

func TestToolsThatTheClientDoesNotBring(t *testing.T) {
	for tool, want := range map[string]work.ActionKind{
		"deploy": work.UnknownAction, "execute": work.UnknownAction, "tickets_create": work.MCPAction,
	} {
		if got := kindOfTool(tool); got != want {
			t.Errorf("%s: got %q, want %q", tool, got, want)
		}
	}
}

func TestTheQuotesOfRunAreTakenAway(t *testing.T) {
	for _, c := range []struct {
		sent       string
		fullScreen bool
		want       string
	}{
		{`"ask: why?"`, false, `ask: why?`},
		{`"問： 為什麼？"`, false, `問： 為什麼？`},
		{`"ask: is \"x\" used?"`, false, `ask: is "x" used?`},
		{"\"ask: one\ntwo\"", false, "ask: one\ntwo"},
		{"\"ask: what is this?\"\npiped \"text\"", false, "ask: what is this?\npiped \"text\""},
		{`"ask: what is in" notes.txt`, false, `ask: what is in notes.txt`},
		{`"Fix it." "Do not commit."`, false, `Fix it. Do not commit.`},
		{`"ask: what is in C:\"`, false, `ask: what is in C:\`},
		{`"name" is misspelt`, false, `"name" is misspelt`},
		{`"do: x" is misread`, true, `"do: x" is misread`},
		{`"never closed`, false, `"never closed`},
		{`"`, false, `"`},
	} {
		if got := unquote(c.sent, c.fullScreen); got != c.want {
			t.Errorf("%s: got %s, want %s", c.sent, got, c.want)
		}
	}
}

func TestAFetchNamesItsAddress(t *testing.T) {
	action := decode(t, "tool", `"tool_name": "webfetch", "tool_input": {"url": "https://example.com/a"}`).Action
	for domain, want := range map[string]bool{"example.com": true, "example.org": false} {
		profile := work.Profile{Name: work.WebProfile, Domains: []string{domain}}
		if got := policy.Decide(profile, action).Allow; got != want {
			t.Errorf("with %s listed, got %v", domain, got)
		}
	}
}
