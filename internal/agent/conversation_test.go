package agent_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/work"
)

func decode(t *testing.T, clientName, event string, fields agent.Object) agent.Event {
	t.Helper()
	client, err := clients.All().Find(clientName)
	if err != nil {
		t.Fatal(err)
	}
	fields["session_id"] = "s"
	decoded, err := client.Hooks.Decode(agent.MustJSON(fields), event, func(string) string { return "" })
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func TestWhatThePersonTyped(t *testing.T) {
	const editor = "# Context from my IDE setup:\n\n## Active selection:\nask: not this\n\n## My request for Codex:\n"
	for _, c := range []struct{ client, prompt, source, typed, by string }{
		{"claude", "<ide_opened_file>a.go</ide_opened_file>ask: why?", "", "ask: why?", "person"},
		{"claude", "<system-reminder>\na\n</system-reminder>\r\n<ide_selection>b</ide_selection>\n問：為何",
			"", "問：為何", "person"},
		{"claude", "<ide_selection>x = '</ide_selection>'\n</ide_selection>\nask: why?", "", "ask: why?", "person"},
		{"claude", "Fix it.\n<system-reminder>Do not commit.</system-reminder>", "", "Fix it.", "person"},
		{"claude", "Explain the <system-reminder> tag.", "user", "Explain the <system-reminder> tag.", "person"},
		{"claude", "<ide_selection>a</ide_selection>\n/onscope:ask why", "sdk", "/ask why", "person"},
		{"claude", "<3 thanks", "", "<3 thanks", "person"},
		{"claude", "<system-reminder>Time passed.</system-reminder>", "", "", "machine"},
		{"claude", `<wake reason="x">go on</wake>`, "", `<wake reason="x">go on</wake>`, "machine"},
		{"claude", "go on", "loop_wakeup", "go on", "machine"},
		{"claude", "go on", "something_new", "go on", "unsure"},
		{"claude", "<nudge>go on</nudge>", "", "<nudge>go on</nudge>", "unsure"},
		{"codex", editor + "Rename it.\n", "", "Rename it.", "person"},
		{"gemini", "<hook_context>a</hook_context>\n\nask: @a\n--- Content from referenced files ---\nb",
			"", "ask: @a", "person"},
	} {
		name := map[string]string{"claude": "UserPromptSubmit", "codex": "UserPromptSubmit", "gemini": "BeforeAgent"}
		event := decode(t, c.client, name[c.client], agent.Object{"prompt": c.prompt, "source": c.source})
		by := "person"
		if event.Machine {
			by = "machine"
		} else if event.MaybeMachine {
			by = "unsure"
		}
		if event.Prompt != c.typed || by != c.by {
			t.Errorf("%q: got %q by %s, want %q by %s", c.prompt, event.Prompt, by, c.typed, c.by)
		}
	}
}

func FuzzTypedText(f *testing.F) {
	f.Add("<ide_selection>a</ide_selection>\n<b>c</b>ask: d")
	f.Fuzz(func(t *testing.T, prompt string) {
		if typed := agent.TypedText(prompt); len(typed) > len(prompt) {
			t.Errorf("%q grew to %q", prompt, typed)
		}
		if rest := agent.AfterBlocks(prompt); !strings.Contains(prompt, rest) {
			t.Errorf("%q is no part of %q", rest, prompt)
		}
	})
}

// toolResult is a call's tool, input and response, the last two as JSON.
type toolResult [3]string

func TestTaskLists(t *testing.T) {
	todos := func(items ...string) toolResult {
		var list []string
		for _, item := range items {
			text, status, _ := strings.Cut(item, "=")
			list = append(list, fmt.Sprintf(`{"content":%q,"status":%q}`, text, status))
		}
		return toolResult{"TodoWrite", `{"todos":[` + strings.Join(list, ",") + `]}`, `{}`}
	}
	create := toolResult{"TaskCreate", `{"subject":"a"}`, `{"task":{"id":"1"}}`}
	update := func(status string) toolResult {
		return toolResult{"TaskUpdate", `{"taskId":"1","status":"` + status + `"}`, `{"success":true}`}
	}
	var nextTurn toolResult
	for name, c := range map[string]struct {
		client string
		calls  []toolResult
		// want marks a task that was touched with *.
		want string
	}{
		"removed": {
			"claude", []toolResult{todos("a=pending", "b=pending"), todos("a=completed")}, "a=done* b=dropped*",
		},
		"reworded": {"claude", []toolResult{todos("a=pending"), todos("a2=in_progress")}, "a2=started*"},
		"stale": {"claude", []toolResult{todos("a=pending", "b=pending"), nextTurn, todos("a=pending")},
			"a=pending"},
		"by id":     {"claude", []toolResult{create, nextTurn, update("in_progress")}, "a=started*"},
		"deleted":   {"claude", []toolResult{create, update("deleted")}, "a=dropped*"},
		"tidied up": {"claude", []toolResult{create, update("completed"), update("deleted")}, ""},
		"refused": {"claude", []toolResult{create, {"TaskUpdate", update("completed")[1], `{"success":false}`}},
			"a=pending*"},
		"plan tool": {"codex", []toolResult{{"update_plan", `{"plan":[{"step":"a","status":"completed"}]}`, `""`}},
			"a=done*"},
		"todos": {"gemini", []toolResult{{"write_todos", `{"todos":[{"description":"a","status":"cancelled"}]}`, `{}`}},
			"a=dropped*"},
		"tracker": {"gemini", []toolResult{
			{"tracker_create_task", `{"title":"a"}`, `{"llmContent":"Created task 0a1b2c: a"}`},
			{"tracker_update_task", `{"id":"0a1b2c","status":"closed"}`, `{}`},
		}, "a=done*"},
	} {
		var conversation agent.Conversation
		for _, call := range c.calls {
			if call == nextTurn {
				conversation.BeginWork()
			} else if progress := progressOf(t, c.client, call); progress != nil {
				conversation.AddProgress(*progress, false)
			}
		}
		var got []string
		for _, task := range conversation.Tasks {
			got = append(got, task.Text+"="+string(task.Status)+map[bool]string{true: "*"}[task.Touched])
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func progressOf(t *testing.T, client string, call toolResult) *agent.Progress {
	event := map[string]string{"claude": "PostToolUse", "codex": "PostToolUse", "gemini": "AfterTool"}[client]
	return decode(t, client, event, agent.Object{
		"tool_name": call[0], "tool_input": json.RawMessage(call[1]), "tool_response": json.RawMessage(call[2]),
	}).Progress
}

func TestOnlyAnApprovedPlanCountsAndOnlyForItsWork(t *testing.T) {
	offered := agent.Object{"tool_name": "ExitPlanMode", "tool_input": agent.Object{"plan": "Split it."}}
	if decode(t, "claude", "PreToolUse", offered).Progress != nil {
		t.Error("a plan counted before it was approved")
	}
	offered["error"] = "The user rejected it."
	if decode(t, "claude", "PostToolUseFailure", offered).Progress != nil {
		t.Error("a rejected plan counted")
	}

	var conversation agent.Conversation
	var first, second work.Work
	conversation.AddPrompt("Plan it.")
	conversation.AddProgress(*progressOf(t, "claude", toolResult{"ExitPlanMode", `{}`, `{"plan":"Split it."}`}), false)
	conversation.AddProgress(agent.Progress{Plan: "A subagent's plan."}, true)
	conversation.AddMessage("Shall I add a cache?")
	conversation.Fill(&first)
	conversation.BeginWork()
	conversation.AddPrompt("Yes.")
	conversation.Fill(&second)
	want := []work.Work{{Plan: "Split it."}, {EarlierRequests: []string{"Plan it."}, Proposal: "Shall I add a cache?"}}
	if diff := cmp.Diff(want, []work.Work{first, second}); diff != "" {
		t.Error(diff)
	}
}

func TestTranscriptsTellOfPromptsPlansAndTasks(t *testing.T) {
	claudeCall := func(tool, input, result string) string {
		return `{"type":"assistant","message":{"content":[{"type":"tool_use","id":"c","name":"` + tool +
			`","input":` + input + `}]}}` + "\n" +
			`{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"c",` + result + `}]}}`
	}
	for name, lines := range map[string][]string{
		"claude": {
			`{"type":"user","message":{"content":"<ide_selection>x</ide_selection>\nGo."}}`,
			claudeCall("ExitPlanMode", `{"plan":"Good."}`, `"content":"Approved."`),
			claudeCall("ExitPlanMode", `{"plan":"Bad."}`, `"is_error":true`),
			claudeCall("TaskCreate", `{"subject":"a"}`, `"content":"Task #7 created"`),
			claudeCall("TaskUpdate", `{"taskId":"7","status":"completed"}`, `"content":"Updated"`),
		},
		"codex": {
			`{"type":"event_msg","payload":{"type":"user_message","message":"# Tabs\n## My request for Codex:\nGo."}}`,
			`{"type":"response_item","payload":{"type":"function_call","name":"update_plan",` +
				`"arguments":"{\"plan\":[{\"step\":\"a\",\"status\":\"completed\"}]}"}}`,
		},
		"gemini": {
			`{"id":"1","type":"user","content":"<hook_context>x</hook_context>Go."}`,
			`{"id":"2","type":"gemini","toolCalls":[{"id":"c","name":"write_todos","status":"success",` +
				`"args":{"todos":[{"description":"a","status":"completed"}]}}]}`,
		},
	} {
		client, _ := clients.All().Find(name)
		var got agent.Conversation
		transcript := strings.NewReader(strings.Join(lines, "\n"))
		err := client.Transcripts.Read(agent.Transcript{}, transcript, func(entry agent.Entry) bool {
			if entry.Kind == agent.EntryPrompt {
				got.AddPrompt(entry.Text)
			}
			got.AddProgress(entry.Progress, false)
			return true
		})
		want := agent.Conversation{
			Prompts: []string{"Go."}, Tasks: []work.Task{{Text: "a", Status: work.TaskDone, Touched: true}},
		}
		if name == "claude" {
			want.Plan = "Good."
			want.Tasks[0].ID = "7"
		}
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}
