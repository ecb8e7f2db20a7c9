package guard

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"
	"time"

	"onscope/internal/agent"
	"onscope/internal/evidence/change"
	"onscope/internal/guard/session"
	"onscope/internal/judge"
	"onscope/internal/store/journal"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

// The names of a session's files.
const (
	stateName     = "state"
	handledName   = "handled"
	continuedName = "continued"
	parentName    = "parent"
	heldName      = "held"
	startWatch    = "start"
	taskWatch     = "task"
	readOnlyWatch = "untouched"
)

// handled is the last event that moved the state, by which a second wiring of the hook knows it.
type handled struct {
	Fingerprint string    `json:"fingerprint"`
	Spelling    string    `json:"spelling"`
	Calls       int64     `json:"calls"`
	Finished    time.Time `json:"finished,omitzero"`
}

// advance takes an event through Step under the session's lock, once however often the hook is wired in.
func (c *call) advance(ctx context.Context, event agent.Event) (agent.Reply, error) {
	var last handled
	isSame := func() bool { return c.session.Load(handledName, &last) == nil && last.Fingerprint == c.fingerprint }
	// A tool call must wait for the state that it needs. For other events, the other wiring's answer is enough.
	unlock, err := c.session.Lock(ctx, func() bool { return event.Kind != agent.ToolCall && isSame() })
	if errors.Is(err, session.ErrGaveUp) {
		return agent.Reply{}, nil
	} else if err != nil {
		return agent.Reply{}, cannotKeepState.With(err)
	}
	defer unlock()
	if isSame() && c.repeats(last) {
		return agent.Reply{}, nil
	}
	last = handled{Fingerprint: c.fingerprint, Spelling: c.Spelling}
	if err := c.session.Overwrite(handledName, last); err != nil {
		return agent.Reply{}, cannotKeepState.With(err)
	}
	reply, err := c.step(ctx, event)
	if c.Client.Hooks.HoldsNotices {
		c.holdNotice(&reply)
	}
	last.Calls = c.calls().Size()
	last.Finished = time.Now()
	// At worst, the other wiring repeats a notice.
	_ = c.session.Overwrite(handledName, last)
	return reply, err
}

// repeats reports whether a payload like the last one is that same event, come through a second wiring.
func (c *call) repeats(last handled) bool {
	if last.Finished.IsZero() || last.Calls != c.calls().Size() {
		return false
	}
	return last.Spelling != c.Spelling || c.clock.started.Before(last.Finished)
}

// prepare returns the session's state and the event, with all that Step needs looked up.
func (c *call) prepare(ctx context.Context, clientEvent agent.Event, reply *agent.Reply) (State, Event) {
	state := c.loadState(reply)
	if state.Turns > 0 || c.launch != nil {
		if err := c.recordResults(ctx); err != nil {
			c.notChecked(reply, cannotKeepState.With(err))
		}
	}
	isPrompt := clientEvent.Kind == agent.Prompt
	if isPrompt {
		c.trimCalls(&state.Task)
	}
	event := Event{Event: clientEvent, Time: time.Now(), Calls: c.calls().Size()}
	if event.Message != nil && len(*event.Message) > MaxMessage {
		event.Message = nil
		event.MessageTooLong = true
	}
	if state.Turns == 0 {
		event.Current = c.currentSettings(reply)
		event.StateLost = c.wasStateLost()
		event.Continued = c.session.IsClaimed(continuedName)
		state.Task.Settings = event.Current
	} else if isPrompt && !event.Machine {
		event.Current = c.currentSettings(reply)
	}
	if isPrompt && len(state.Limits) > 0 {
		event.Proposal = c.conversation().LastMessage
	}
	if !isPrompt {
		c.cfg = &state.Task.Settings.Config
	}
	if isPrompt || event.Kind == agent.Stop {
		c.tellOfVeto(reply)
	}
	return state, event
}

// trimCalls shortens the log of calls, unless some are still to be judged or a launcher will read them all.
func (c *call) trimCalls(task *Task) {
	if c.launch == nil && task.CheckedCalls == c.calls().Size() && c.calls().Trim() == nil {
		task.CheckedCalls = c.calls().Size()
	}
}

// wasStateLost tells a session whose state is gone from one that has had no prompt yet, as after a shell command.
func (c *call) wasStateLost() bool {
	_, err := os.Lstat(c.session.Path(taskWatch))
	return err == nil || !c.session.IsClaimed(startWatch)
}

func (c *call) step(ctx context.Context, clientEvent agent.Event) (agent.Reply, error) {
	var reply agent.Reply
	state, event := c.prepare(ctx, clientEvent, &reply)
	next, effects := Step(state, event)
	if !effects.NotChecked.IsZero() {
		c.notChecked(&reply, effects.NotChecked)
	}
	// The marker comes first: if nothing else can be saved, the turn is read-only all the same.
	if effects.Lock {
		if err := c.lock(ctx, event.Current, &reply); err != nil {
			return reply, cannotKeepState.With(err)
		}
	}
	if err := c.session.Save(stateName, next); err != nil {
		return reply, cannotKeepState.With(err)
	}
	if err := c.noteWords(state, next, event); err != nil {
		c.notChecked(&reply, cannotKeepState.With(err))
	}
	if event.Kind == agent.Stop {
		c.stop(ctx, next, event, effects, &reply)
		return reply, nil
	}
	c.traceStep(state, event)
	err := c.beginTurn(ctx, next, effects, &reply)
	if event.Kind == agent.Prompt && state.PromptedAt.IsZero() && !next.PromptedAt.IsZero() {
		c.remind(ctx, next.Task.Settings, &reply)
	}
	return reply, err
}

// loadState starts afresh if the state is damaged. The count of send-backs is lost then, so it is taken as spent.
func (c *call) loadState(reply *agent.Reply) State {
	var state State
	if err := c.session.Load(stateName, &state); err != nil && !errors.Is(err, fs.ErrNotExist) {
		state = State{SentBack: true}
		c.notChecked(reply, stateDamaged.With())
	}
	marker := c.session.TurnMarker()
	state.ReadOnly = marker.IsSet()
	if state.ReadOnly && state.Turns == 0 {
		// Only the marker has survived, and it tells which turn it was set in.
		state.Answering = true
		if marker.IsFor(c.event.Turn) {
			state.Turn = c.event.Turn
		}
	}
	return state
}

func (c *call) traceStep(before State, event Event) {
	switch {
	case event.Kind == agent.SubagentStop && c.event.Kind == agent.SubagentStop:
		c.trace(session.TraceEntry{Message: event.Message})
	case event.Kind == agent.Prompt && !before.isPersons(event):
		c.trace(session.TraceEntry{})
	case event.Kind == agent.Prompt:
		c.trace(session.TraceEntry{Prompt: event.Prompt})
	}
}

func (c *call) beginTurn(ctx context.Context, state State, effects Effects, reply *agent.Reply) error {
	settings := state.Task.Settings
	if effects.Unlock {
		if err := errors.Join(c.session.TurnMarker().Lift(), c.watch(readOnlyWatch).Clear()); err != nil {
			return cannotKeepState.With(err)
		}
		reply.Context = c.say(mayWorkAgain)
	}
	if effects.Brief {
		c.brief(state.Task, reply)
	}
	if !effects.Baseline {
		return nil
	}
	session.Prune(c.StateDir, time.Now())
	watch := c.watch(taskWatch)
	err := errors.Join(watch.Clear(), watch.AddFiles(judge.WatchedFiles(settings.Root, settings.Config)))
	if err == nil {
		err = c.watchRoots(ctx, watch, settings.Root)
	}
	if err != nil {
		c.notChecked(reply, err)
	}
	return nil
}

func (c *call) watch(name string) change.Watch {
	return change.NewWatch(c.session.Path(name), c.StateDir)
}

func (c *call) watchRoots(ctx context.Context, watch change.Watch, project string) error {
	ctx, cancel := context.WithTimeout(ctx, gitDeadline)
	defer cancel()
	for _, root := range c.roots(project) {
		if err := watch.Add(ctx, root); err != nil {
			return err
		}
	}
	return nil
}

// notChecked tells the user, and the journal, that part of the guard did not run.
func (c *call) notChecked(reply *agent.Reply, cause error) {
	reason := plain.Line(locale.Explain(cause, c.config().Language()))
	// The notice says it even if the journal cannot.
	_ = c.log(journal.Record{Kind: journal.NotChecked, Reason: reason})
	addNotice(reply, c.say(didNotRun, reason))
}

func addNotice(reply *agent.Reply, notice string) {
	if notice != "" && !strings.Contains(reply.Notice, notice) {
		reply.Notice = strings.TrimSpace(reply.Notice + "\n" + notice)
	}
}

// holdNotice moves the notice that comes with a prompt's context to the turn's Stop.
func (c *call) holdNotice(reply *agent.Reply) {
	if reply.Context != "" && c.session.Save(heldName, reply.Notice) == nil {
		reply.Notice = ""
	}
	var held string
	if c.event.Kind != agent.Stop || c.session.Load(heldName, &held) != nil || held == "" {
		return
	}
	// At worst, the next Stop repeats it.
	_ = c.session.Save(heldName, "")
	reply.Notice = strings.TrimSpace(held + "\n" + reply.Notice)
}
