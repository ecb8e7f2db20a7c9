package session

import (
	"os"
	"time"

	"onscope/internal/work"
)

// CallLog is the append-only record of the tool calls that can change something.
type CallLog struct{ path string }

// Call is the start of a tool call or, with Ended set, its result.
type Call struct {
	ID   string    `json:"id"`
	Time time.Time `json:"time"`
	// Command is set for a shell call, and Paths for a write. A call with neither is of a tool that may do anything.
	Command string   `json:"command,omitempty"`
	Paths   []string `json:"paths,omitempty"`

	Ended   bool         `json:"ended,omitempty"`
	Outcome work.Outcome `json:"outcome,omitempty"`
	Output  string       `json:"output,omitempty"`
	Running bool         `json:"running,omitempty"`
}

// Append adds an entry.
func (c CallLog) Append(call Call) error { return appendLine(c.path, call) }

// Size changes with every entry.
func (c CallLog) Size() int64 {
	info, err := os.Stat(c.path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// Span is a tool call from its start to its result. End is zero if no result was seen.
type Span struct {
	work.Command
	Paths []string
}

// Spans pairs the starts with their results, oldest first, and reports whether the whole log could be read.
func (c CallLog) Spans() (spans []Span, whole bool) {
	calls, whole := readLines[Call](c.path)
	latest := map[string]int{}
	for _, call := range calls {
		index, known := latest[call.ID]
		// Some clients have no call ids, so the same id can start again once it has ended.
		if !known || !call.Ended && !spans[index].End.IsZero() {
			if call.Ended && call.Command == "" && call.Paths == nil {
				continue
			}
			index, latest[call.ID] = len(spans), len(spans)
			spans = append(spans, Span{Command: work.Command{Start: call.Time, Outcome: work.Unknown}})
		}
		spans[index].absorb(call)
	}
	return spans, whole
}

func (s *Span) absorb(call Call) {
	// Another hook may have rewritten the call: the result shows what really ran.
	if call.Command != "" {
		s.Line = call.Command
	}
	if call.Paths != nil {
		s.Paths = call.Paths
	}
	if !call.Ended {
		return
	}
	if s.Running = call.Running; !s.Running && s.End.IsZero() {
		s.End = call.Time
	}
	if call.Outcome != work.Unknown && call.Outcome != "" {
		s.Outcome = call.Outcome
	}
	if call.Output != "" {
		s.Output = call.Output
	}
}

// Commands returns the shell commands, for the claim rules.
func (c CallLog) Commands(turnStart time.Time) *work.CommandLog {
	spans, whole := c.Spans()
	return CommandsOf(spans, whole, turnStart)
}

// CommandsOf is like CallLog.Commands, for spans that have already been read.
func CommandsOf(spans []Span, whole bool, turnStart time.Time) *work.CommandLog {
	log := &work.CommandLog{TurnStart: turnStart, Partial: !whole}
	for _, span := range spans {
		if span.Line != "" {
			log.Runs = append(log.Runs, span.Command)
		}
	}
	return log
}
