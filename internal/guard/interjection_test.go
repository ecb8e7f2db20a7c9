package guard_test

import (
	"slices"
	"testing"

	"onscope/internal/agent"
	"onscope/internal/guard"
)

func TestPromptsThatPassedNoHookJoinTheRequestsOnce(t *testing.T) {
	state, _ := guard.Step(guard.State{}, guard.Event{Event: agent.Event{Kind: agent.Prompt, Prompt: "Add shipping."}})
	stop := guard.Event{Event: agent.Event{Kind: agent.Stop, Interjections: []agent.Interjection{
		{Text: "Do not touch README.md."}, {Text: "ask: how far are you?"},
	}}}
	for range 2 {
		state, _ = guard.Step(state, stop)
	}
	want := []string{"Add shipping.", "Do not touch README.md."}
	if !slices.Equal(state.Task.Requests, want) || len(state.Limits) != 1 || state.ReadOnly {
		t.Errorf("got %+v", state)
	}
}
