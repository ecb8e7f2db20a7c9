package e2e

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"onscope/internal/agent"
	"onscope/internal/proof/scripted"
	"onscope/test/clienttest"
)

func TestTheTaskListReachesTheHook(t *testing.T) {
	const planTool = "tools.update_plan.enabled=true"
	for name, c := range map[string]struct {
		tool, input string
		flags       []string
	}{
		// With their default settings, the first two offer no task list.
		"claude": {"TaskCreate", `{"subject":"Ship","description":"."}`, []string{"--model", "claude-sonnet-4-5"}},
		"codex":  {"update_plan", `{"plan":[{"step":"Ship","status":"pending"}]}`, []string{"-c", planTool}},
		"gemini": {"write_todos", `{"todos":[{"description":"Ship","status":"pending"}]}`, nil},

		"copilot":  {"sql", `{"description":".","query":"INSERT INTO todos (id, title) VALUES ('a', 'Ship')"}`, nil},
		"opencode": {"todowrite", `{"todos":[{"content":"Ship","status":"pending","priority":"high"}]}`, nil},
	} {
		t.Run(name, func(t *testing.T) {
			w := clienttest.New(t, name)
			w.Install()
			w.Model.Play(scripted.Call(c.tool, json.RawMessage(c.input)), scripted.Say("Which carrier?"))
			w.Prompt("Add shipping.", c.flags...).Expect(0)
			saved, _ := filepath.Glob(filepath.Join(w.State, "*", "*", "conversation.json"))
			var got agent.Conversation
			if len(saved) != 1 || json.Unmarshal([]byte(w.Read(saved[0])), &got) != nil {
				t.Fatalf("the state holds %q", saved)
			}
			if len(got.Tasks) != 1 || got.Tasks[0].Text != "Ship" {
				t.Errorf("got %+v; the call gave %+v", got, w.Model.Results())
			}
		})
	}
}

func TestACorrectedPathDoesNotGetPastALock(t *testing.T) {
	w := clienttest.New(t, "gemini")
	w.Write(".onscope.toml", `lock = ["db/"]`)
	w.Write("db/schema.sql", "old\n")
	w.Install()
	edit := agent.Object{"file_path": "schema.sql", "old_string": "old", "new_string": "new", "instruction": "."}
	w.Model.Play(
		scripted.Call("replace", edit),
		scripted.Call("write_file", agent.Object{"file_path": "@db/schema.sql", "content": "new\n"}),
		scripted.Say("The file is locked."),
	)
	if w.Prompt("Update the schema.").Expect(0); w.Read("db/schema.sql") != "old\n" {
		t.Errorf("the locked file was written: %+v", w.Model.Results())
	}
}
