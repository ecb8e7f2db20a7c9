package copilot

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/read/jsonl"
)

const (
	// maxLookBack bounds how much of a transcript the hook reads.
	maxLookBack = 16 << 20
	// The client writes its transcript in the background, so a hook may start before the latest lines are there.
	maxWait      = 2 * time.Second
	pollInterval = 20 * time.Millisecond
)

// await reads a transcript until that gives an answer, or maxWait has passed.
func await[Answer any](path string, read func() (answer Answer, isSettled bool)) (answer Answer) {
	// After a short first turn the session has its folder, and the transcript itself is still to come.
	if _, err := os.Stat(filepath.Dir(path)); path == "" || err != nil {
		return answer
	}
	for deadline := time.Now().Add(maxWait); time.Now().Before(deadline); time.Sleep(pollInterval) {
		if found, isSettled := read(); isSettled {
			return found
		}
	}
	return answer
}

// awaitFinalMessage returns the reply that ends in a stop, which the payload dates in milliseconds, or else nil.
func awaitFinalMessage(path string, stoppedAt float64) *string {
	return await(path, func() (*string, bool) { return finalMessage(path, stoppedAt) })
}

// finalMessage is not settled while the transcript ends before the reply, for which an earlier one must not pass.
func finalMessage(path string, stoppedAt float64) (message *string, isSettled bool) {
	isComplete := false
	for line := range jsonl.Backward(path, maxLookBack) {
		if !gjson.Valid(line) {
			return nil, isComplete
		}
		r := parseRecord(line)
		switch {
		case r.subagent != "":
		case r.isStopHook("hook.start"):
			at := r.data.Get("input.timestamp").Num
			if at > 0 && at < stoppedAt {
				return nil, isComplete
			}
			isComplete = at > 0 && at == stoppedAt
		case r.kind == "session.task_complete":
			return new(r.data.Get("summary").Str), true
		case r.isReply():
			text := r.data.Get("content").Str
			if text != "" || isComplete {
				return &text, true
			}
		case r.kind == "user.message", r.kind == "assistant.message", strings.HasPrefix(r.kind, "tool.execution"):
			return nil, isComplete
		}
	}
	return nil, isComplete
}

// isSendBack reports whether a prompt is the reason with which some hook has just blocked the agent's stop.
// The payload does not say, but the transcript has that hook's answer.
func isSendBack(prompt, path string) bool {
	return await(path, func() (matches, isSettled bool) {
		for line := range jsonl.Backward(path, maxLookBack) {
			switch r := parseRecord(line); {
			case r.subagent != "":
			case r.isStopHook("hook.end"):
				return prompt != "" && r.sendBack() == prompt, true
			case r.isStopHook("hook.start"):
				return false, false
			case r.kind == "user.message", r.kind == "assistant.message", r.kind == "session.resume":
				return false, true
			}
		}
		return false, true
	})
}

// readTurn adds to a Stop what only the transcript tells of the turn.
func readTurn(event *agent.Event) {
	var turn []record
	for line := range jsonl.Backward(event.Transcript, maxLookBack) {
		r := parseRecord(line)
		if r.prompt() != "" && !r.isMidTurn() {
			break
		}
		turn = append(turn, r)
	}
	running := map[string]bool{}
	calls := newCalls()
	for _, r := range slices.Backward(turn) {
		switch r.kind {
		case "subagent.started":
			running[r.subagent] = true
		case "subagent.completed", "subagent.failed":
			delete(running, r.subagent)
		case "user.message":
			if text := r.prompt(); text != "" {
				event.Interjections = append(event.Interjections, agent.Interjection{Text: text, Time: r.time()})
			}
		case "tool.execution_start":
			started := calls.start(r)
			// A command that is run again has the same id, and must not be given the earlier run's result.
			event.Results = slices.DeleteFunc(event.Results, func(result agent.Result) bool {
				return result.CallID == callID(started.command(), nil)
			})
		case "tool.execution_complete":
			if ended, found := calls.end(r); found && ended.wasInBackground {
				ended.result.CallID = callID(ended.command(), nil)
				event.Results = append(event.Results, ended.result)
			}
		}
	}
	event.SubagentsRunning = len(running) > 0
}
