package session

import (
	"cmp"
	"os"
	"strings"
	"time"

	"onscope/internal/evidence/change"
	"onscope/internal/system/files"
	"onscope/internal/work"
)

const callsName = "calls.jsonl"

// CallLog is the append-only record of the tool calls that can change something.
type CallLog struct{ path string }

// Call is the start of a tool call or, with Ended set, its result.
type Call struct {
	ID   string    `json:"id"`
	Time time.Time `json:"time"`
	// Command is set for a shell call, and Paths for a write. A call with neither is of a tool that may do anything.
	Command string   `json:"command,omitempty"`
	Paths   []string `json:"paths,omitempty"`
	// Operations are looked up both before and after a command: it may make or delete the branch that it names.
	Operations []change.Operation `json:"operations,omitempty"`
	// Refused is set for a call that onscope denied. It counts only if a result shows that it ran all the same.
	Refused bool `json:"refused,omitempty"`

	Ended   bool         `json:"ended,omitempty"`
	Outcome work.Outcome `json:"outcome,omitempty"`
	Output  string       `json:"output,omitempty"`
	Running bool         `json:"running,omitempty"`
	// Root is the work tree in which the call ended, if that is not the project.
	Root string `json:"root,omitempty"`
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

// Trim drops the older half of a log that has grown long, so that a Stop costs no more late in a session than early.
func (c CallLog) Trim() error {
	const longest = 2 << 20
	if c.Size() <= longest {
		return nil
	}
	_, newer, _ := strings.Cut(files.Tail(c.path, longest/2), "\n")
	return replace(c.path, []byte(newer))
}

// Span is a tool call from its start to its result. End is zero if no result was seen.
type Span struct {
	work.Command
	Paths      []string
	Root       string
	Operations []change.Operation
}

// Spans pairs the starts with their results, oldest first, and reports whether the whole log could be read.
func (c CallLog) Spans() (spans []Span, whole bool) {
	calls, whole := readLines[Call](c.path)
	latest := map[string]int{}
	refusedAt := map[string]time.Time{}
	for _, call := range calls {
		if call.Refused {
			refusedAt[call.ID] = call.Time
			continue
		}
		index, known := latest[call.ID]
		// Some clients have no call ids, so the same id can start again once it has ended.
		startsAgain := known && !call.Ended && !spans[index].End.IsZero()
		if !known || startsAgain {
			if call.Ended && call.Command == "" && call.Paths == nil {
				// News of something that was never logged, such as a subagent.
				continue
			}
			index = len(spans)
			latest[call.ID] = index
			start := call.Time
			if at, wasRefused := refusedAt[call.ID]; wasRefused && call.Ended {
				start = at
			}
			spans = append(spans, Span{Command: work.Command{Start: start, Outcome: work.Unknown}})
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
	s.Operations = append(s.Operations, call.Operations...)
	if !call.Ended {
		return
	}
	if s.Running = call.Running; !s.Running && s.End.IsZero() {
		s.End = call.Time
	}
	if call.Outcome != work.Unknown && call.Outcome != "" {
		s.Outcome = call.Outcome
	}
	s.Output = cmp.Or(call.Output, s.Output)
	s.Root = cmp.Or(call.Root, s.Root)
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
		for _, path := range span.Paths {
			log.Writes = append(log.Writes, work.Write{Path: path, At: span.Start})
		}
		if span.Line != "" {
			// The rules and the record of the turn both read it.
			span.Reading = &work.Memo{}
			log.Runs = append(log.Runs, span.Command)
		} else if span.Paths == nil {
			log.OtherTools = append(log.OtherTools, span.Start)
		}
	}
	return log
}
