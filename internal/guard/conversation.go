package guard

import (
	"context"

	"onscope/internal/agent"
)

// conversationName is kept apart from the state, which every tool call reads.
const conversationName = "conversation"

// conversation returns what the session has said so far. If that is lost, the work is judged without it.
func (c *call) conversation() *agent.Conversation {
	var conversation agent.Conversation
	if c.session.Load(conversationName, &conversation) != nil {
		return &agent.Conversation{}
	}
	return &conversation
}

// noteWords records a prompt or a final message, given the state before and after its Step.
// The caller holds the session's lock.
func (c *call) noteWords(before, after State, event Event) error {
	isPrompt := event.Kind == agent.Prompt && before.isPersons(event)
	isMessage := event.Kind == agent.Stop && event.Message != nil
	if !isPrompt && !isMessage {
		return nil
	}
	conversation := c.conversation()
	if isMessage {
		conversation.AddMessage(*event.Message)
		return c.session.Save(conversationName, conversation)
	}
	if !after.Task.Start.Equal(before.Task.Start) {
		conversation.BeginWork()
	}
	conversation.AddPrompt(event.Prompt)
	if event.Progress != nil {
		conversation.AddProgress(*event.Progress, false)
	}
	return c.session.Save(conversationName, conversation)
}

// noteProgress records a tool's change to the plan or the task list. It locks, since such calls come in parallel.
func (c *call) noteProgress(ctx context.Context) error {
	unlock, err := c.session.Lock(ctx, func() bool { return false })
	if err != nil {
		return cannotKeepState.With(err)
	}
	defer unlock()
	conversation := c.conversation()
	conversation.AddProgress(*c.event.Progress, c.event.Subagent != "")
	if err := c.session.Save(conversationName, conversation); err != nil {
		return cannotKeepState.With(err)
	}
	return nil
}

// modeOfPrompt also finds a prefix behind context of a kind that is not known, which then stays part of the request.
func modeOfPrompt(event agent.Event) (mode, string) {
	asked, request := modeOf(event.Prompt)
	if asked == unmarked && event.MaybeMachine {
		asked, _ = modeOf(agent.AfterBlocks(event.Prompt))
	}
	return asked, request
}

// isPersons reports whether a prompt counts as one that a person typed. In doubt, the stricter mode stays.
func (s State) isPersons(event Event) bool {
	asked, _ := modeOfPrompt(event.Event)
	switch {
	case event.Machine:
		return false
	case asked == asks:
		return true
	case event.MaybeMachine && s.ReadOnly && asked == unmarked:
		return false
	}
	return !s.isEcho(event.Prompt)
}
