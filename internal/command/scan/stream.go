package scan

import (
	"cmp"
	"context"
	"io"
	"iter"
	"os"
	"slices"
	"strconv"
	"time"

	"onscope/internal/agent"
)

// meter counts what is read, and ends the reading when the scan is cancelled.
type meter struct {
	io.Reader
	ctx     context.Context
	scanner *scanner
}

func (m meter) Read(buffer []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.Reader.Read(buffer)
	m.scanner.read.Add(int64(n))
	return n, err
}

// entries streams one transcript, and records what of it could not be read.
func (s *scanner) entries(ctx context.Context, t transcript) iter.Seq[agent.Entry] {
	return func(yield func(agent.Entry) bool) {
		damage := Unreadable{Path: t.Path}
		file, err := os.Open(t.file)
		if err == nil {
			defer file.Close()
			err = t.client.Transcripts.Read(t.Transcript, meter{file, ctx, s}, func(entry agent.Entry) bool {
				if entry.Kind == agent.EntryUnreadable {
					damage.Lines++
					damage.FirstLine = cmp.Or(damage.FirstLine, entry.Line)
				}
				return yield(entry)
			})
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		if err != nil {
			s.result.addUnreadable(t.Path, err)
		} else if damage.Lines > 0 {
			s.result.Unreadable = append(s.result.Unreadable, damage)
		}
	}
}

// replay judges the turns of a session. A fault in one session costs only the rest of that session, and is reported.
func (s *scanner) replay(ctx context.Context, of session) (turns []Turn) {
	r := newReplay(ctx, s, of.transcript)
	helpers := subagentStreams{
		open:    func(t transcript) iter.Seq[agent.Entry] { return s.entries(ctx, t) },
		waiting: of.subagents,
	}
	defer func() {
		helpers.close()
		if cause := recover(); cause != nil {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.result.addUnreadable(of.Path, readerFailed.With(cause))
		}
		turns = r.judged
	}()
	for _, t := range of.subagents {
		r.subagentsSeen[t.Subagent] = true
	}
	for entry := range s.entries(ctx, of.transcript) {
		helpers.playUntil(entry.Time, r.apply)
		if r.apply(entry); r.isDone() {
			break
		}
	}
	r.endTurn()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, line := range r.wanted {
		s.result.addUnreadable(of.Path+":"+strconv.Itoa(line), noTurnAtLine.With())
	}
	return nil
}

// subagentStreams merges the transcripts of a session's subagents by time. Each is open only while its subagent ran.
type subagentStreams struct {
	open    func(transcript) iter.Seq[agent.Entry]
	waiting []transcript
	running []*stream
}

type stream struct {
	subagent string
	head     agent.Entry
	next     func() (agent.Entry, bool)
	stop     func()
}

func (s *subagentStreams) playUntil(moment time.Time, apply func(agent.Entry)) {
	for {
		var first *stream
		until := moment
		if len(s.running) > 0 {
			first = slices.MinFunc(s.running, func(a, b *stream) int { return a.head.Time.Compare(b.head.Time) })
			if first.head.Time.Before(moment) {
				until = first.head.Time
			}
		}
		switch {
		case len(s.waiting) > 0 && !s.waiting[0].Start.After(until):
			started := &stream{subagent: s.waiting[0].Subagent}
			started.next, started.stop = iter.Pull(s.open(s.waiting[0]))
			s.waiting = s.waiting[1:]
			s.running = append(s.running, started)
			s.advance(started)
		case first != nil && !first.head.Time.After(moment):
			apply(first.head)
			s.advance(first)
		default:
			return
		}
	}
}

func (s *subagentStreams) advance(one *stream) {
	var more bool
	if one.head, more = one.next(); !more {
		s.running = slices.DeleteFunc(s.running, func(other *stream) bool { return other == one })
	}
	if one.head.Subagent = one.subagent; one.head.Kind == agent.EntryStop {
		one.head.Kind = agent.EntryReport
	}
}

func (s *subagentStreams) close() {
	for _, one := range s.running {
		one.stop()
	}
}
