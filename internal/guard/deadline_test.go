package guard_test

import (
	"testing"
	"time"

	"onscope/internal/agent"
	"onscope/internal/guard"
)

func TestACheckThatNeverFinishedIsNotCarriedIntoTheNextTurn(t *testing.T) {
	t.Parallel()
	prompt := func(turn string, calls int64) guard.Event {
		event := agent.Event{Kind: agent.Prompt, Turn: turn, Prompt: "Go on."}
		return guard.Event{Event: event, Time: time.Unix(calls, 0), Calls: calls}
	}
	working, _ := guard.Step(guard.State{}, prompt("first", 1))
	if _, effects := guard.Step(working, prompt("second", 2)); effects.Baseline || !effects.NotChecked.IsZero() {
		t.Errorf("an interrupted turn lost its baseline: %+v", effects)
	}
	// The state is saved before the check, and the hook dies before Conclude.
	checking, _ := guard.Step(working, guard.Event{Event: agent.Event{Kind: agent.Stop, Turn: "first"}, Calls: 2})
	if _, effects := guard.Step(checking, prompt("second", 2)); !effects.Baseline || effects.NotChecked.IsZero() {
		t.Errorf("the next turn does not start afresh, with a word to the user: %+v", effects)
	}
}
