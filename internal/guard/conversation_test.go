package guard_test

import (
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"onscope/internal/agent"
	"onscope/internal/guard/session"
)

func TestAPromptOfDoubtfulOriginNeverLiftsTheMode(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for _, step := range []struct {
		prompt string
		write  answer
	}{
		{"<task>Add shipping.</task>", quiet},
		{"<open-tabs>a.py</open-tabs>\nask: why?", denied},
		{"<nudge>go on</nudge>", denied},
		{"<open-tabs>a.py</open-tabs>\ndo: add shipping", quiet},
		{"<ide_opened_file>a.py</ide_opened_file>\nask: why?", denied},
		{"<ide_opened_file>a.py</ide_opened_file>\nAdd shipping.", quiet},
	} {
		w.prompt(step.prompt)
		if got := w.tryWrite("new.py").answer(); got != step.write {
			t.Errorf("after %q a write is %s, want %s", step.prompt, got, step.write)
		}
	}
}

func TestTheConversationOutlastsATurn(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.prompt("What is slow?")
	w.stop("The lookup. Shall I cache it?")
	w.prompt("Yes.")
	var calls sync.WaitGroup
	for _, id := range []string{"1", "2", "3"} {
		call := w.call("TaskCreate", fields{"subject": "Step " + id})
		call["tool_response"] = fields{"task": fields{"id": id}}
		calls.Go(func() { w.send("PostToolUse", call) })
	}
	calls.Wait()

	var got agent.Conversation
	if err := session.Open(w.hook.StateDir, "claude", "session").Load("conversation", &got); err != nil {
		t.Fatal(err)
	}
	if len(got.Tasks) != 3 {
		t.Errorf("parallel calls left the tasks %v", got.Tasks)
	}
	want := []string{"What is slow?", "The lookup. Shall I cache it?"}
	if diff := cmp.Diff(want, append(got.Earlier, got.Proposal)); diff != "" {
		t.Error(diff)
	}
}
