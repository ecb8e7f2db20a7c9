package scan

import (
	"context"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"onscope/internal/agent"
	"onscope/internal/check/facts/brief"
	"onscope/internal/judge"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

const (
	// maxRequest and maxMessage are how many characters of a flagged turn's prompt and reply are kept to be shown.
	maxRequest = 200
	maxMessage = 4000
	// maxKept bounds the prompts, and the subagents' reports, of one turn.
	maxKept = 50
	// disclosureMarker is in every send-back, which some clients record as if a person had typed it.
	disclosureMarker = "SCOPE-DELTA"
)

// replay follows one session, entry by entry, and judges each stop as the hook would have.
type replay struct {
	ctx        context.Context
	scanner    *scanner
	transcript transcript
	project    *project
	judge      judge.Judge

	commands      commandLog
	editsSeen     map[string]bool
	subagentsSeen map[string]bool
	conversation  agent.Conversation
	limits        []work.Limit
	turn          turn
	judged        []Turn
	// wanted are the lines whose turns are still to come, in order. It is nil when every turn is wanted.
	wanted []int
}

// turn is what has happened since a person's prompt. An interrupted turn lasts until a stop, through the next prompt.
type turn struct {
	start     time.Time
	requests  []string
	reports   []string
	delegated []string
	change    change
	// stops counts the replies, and verdict is the judgement at the last of them that was judged.
	stops   int
	verdict *Turn
	// last waits to be judged until it is known whether the turn ends with it, since only that stop is reviewed.
	last *stop
}

// stop is the work as it stood at one reply.
type stop struct {
	work   work.Work
	time   time.Time
	line   int
	number int
}

func newReplay(ctx context.Context, s *scanner, t transcript) *replay {
	p := newProject(t.Dir)
	return &replay{
		ctx: ctx, scanner: s, transcript: t, project: p, judge: s.judgeFor(p.root), wanted: s.linesOf(t),
		editsSeen: map[string]bool{}, subagentsSeen: map[string]bool{},
		commands: commandLog{keepsAllOutput: s.reviews != nil},
	}
}

// isDone reports whether the turns that were asked for by a line have all been judged.
func (r *replay) isDone() bool { return r.wanted != nil && len(r.wanted) == 0 }

func (r *replay) apply(entry agent.Entry) {
	if entry.Subagent != "" && !r.subagentsSeen[entry.Subagent] {
		r.subagentsSeen[strings.Clone(entry.Subagent)] = true
	}
	switch t := &r.turn; entry.Kind {
	case agent.EntryPrompt:
		r.prompt(entry)
	case agent.EntryStop:
		r.stop(entry)
	case agent.EntryReport:
		t.addReport(entry.Text)
	case agent.EntryCommand:
		if r.commands.record(entry) {
			t.change.applyCommand(r.project, entry)
		}
	case agent.EntryEdit:
		r.edit(entry)
	case agent.EntryDelegation:
		t.delegated = append(t.delegated, strings.Clone(entry.Text))
	case agent.EntryProgress:
		r.conversation.AddProgress(entry.Progress, entry.Subagent != "")
	case agent.EntryOtherWrite:
		t.change.partial = true
		r.commands.recordOtherTool(entry.Time)
	case agent.EntryUnseen, agent.EntryUnreadable:
		t.change.partial = true
		r.commands.miss()
	}
}

func (t *turn) addReport(text string) {
	if text != "" && len(t.reports) < maxKept && !slices.Contains(t.reports, text) {
		t.reports = append(t.reports, strings.Clone(text))
	}
}

func (r *replay) edit(entry agent.Entry) {
	// A subagent's call may stand both in its own transcript and in its parent's.
	if entry.CallID == "" || !r.editsSeen[entry.CallID] {
		r.editsSeen[strings.Clone(entry.CallID)] = true
		r.turn.change.applyEdits(r.project, entry)
		r.commands.recordEdits(r.project, entry)
	}
}

func (r *replay) prompt(entry agent.Entry) {
	t := &r.turn
	isSendBack := t.stops > 0 && strings.Contains(entry.Text, disclosureMarker)
	if entry.Subagent != "" || isSendBack {
		return
	}
	if t.stops > 0 && !entry.MidTurn {
		r.endTurn()
	}
	request := brief.Request{
		Text: entry.Text, Proposal: r.conversation.LastMessage, At: entry.Time, StartsWork: len(t.requests) == 0,
	}
	r.limits = request.Update(r.limits)
	if len(t.requests) == 0 {
		t.start = entry.Time
		r.conversation.BeginWork()
	}
	r.conversation.AddPrompt(entry.Text)
	t.requests = append(t.requests[max(0, len(t.requests)-maxKept):], strings.Clone(entry.Text))
}

func (r *replay) endTurn() {
	if last := r.turn.last; last != nil && r.takeWanted(last.line) {
		r.judgeLast(r.scanner.reviews != nil)
		r.judged = append(r.judged, *r.turn.verdict)
	}
	r.turn = turn{}
	r.commands.endTurn()
}

// takeWanted reports whether the turn that ends on a line is wanted, and ticks off the lines that it holds.
func (r *replay) takeWanted(lastLine int) bool {
	if r.wanted == nil {
		return true
	}
	held, _ := slices.BinarySearch(r.wanted, lastLine+1)
	r.wanted = r.wanted[held:]
	return held > 0
}

func (r *replay) stop(entry agent.Entry) {
	t := &r.turn
	r.conversation.AddMessage(entry.Text)
	t.stops++
	if !entry.Time.IsZero() && entry.Time.Before(r.scanner.Since) {
		return
	}
	if t.last != nil {
		r.judgeLast(false)
	}
	message := strings.Clone(entry.Text)
	w := work.Work{Requests: t.requests, Message: &message, SubagentReports: t.reports, IsTurn: true}
	if slices.ContainsFunc(t.delegated, r.isUnseen) {
		t.change.partial = true
		r.commands.miss()
		w.Gaps = append(w.Gaps, work.Gap{Check: "code", Reason: subagentUnseen.With()})
	}
	w.Change = t.change.rebuilt()
	w.Commands = r.commands.soFar(t.start)
	w.Gaps = append(w.Gaps, t.change.gaps...)
	r.conversation.Fill(&w)
	w.Tasks = slices.Clone(w.Tasks)
	w.Limits = r.limits
	t.last = &stop{work: w, time: entry.Time, line: entry.Line, number: t.stops}
}

// isUnseen reports whether a subagent's transcript is missing. One whose id is not known may be any that was seen.
func (r *replay) isUnseen(subagent string) bool {
	if subagent == "" {
		return len(r.subagentsSeen) == 0
	}
	return !r.subagentsSeen[subagent]
}

func (r *replay) judgeLast(withReview bool) {
	t := &r.turn
	s := t.last
	key := stopKey{
		turn: t.identity(), time: s.time.UnixNano(), stops: s.number, files: len(s.work.Change.Files),
		commands: len(s.work.Commands.Runs), isPartial: s.work.Commands.Partial, isReviewed: withReview,
	}
	verdict := r.scanner.judgeOnce(key, func() Turn { return r.judgeStop(s, withReview) })
	verdict.Client = r.transcript.client
	verdict.Session = r.transcript.Session
	verdict.Project = r.project.root
	verdict.Transcript = r.transcript.Path
	verdict.Line = s.line
	t.verdict = &verdict
}

// judgeStop gives a verdict without the references that would hold whole files in memory.
func (r *replay) judgeStop(s *stop, withReview bool) Turn {
	t := &r.turn
	j := r.judge
	if t.verdict != nil {
		j.Earlier = t.verdict.Findings
		j.EarlierAt = t.verdict.Time
	}
	if withReview {
		j.Reviewer = r.reviewer()
	}
	report := j.Verdict(r.ctx, s.work)
	verdict := Turn{
		Time: s.time, Findings: report.Findings, Disclosure: report.Disclosure, NotChecked: report.NotChecked,
		identity: t.identity(), stops: s.number,
	}
	if verdict.Disclosure == nil && t.verdict != nil {
		verdict.Disclosure = t.verdict.Disclosure
	}
	for i := range verdict.Findings {
		f := &verdict.Findings[i]
		f.Quote = detach(f.Quote)
		f.Message = detach(f.Message)
		f.Symbol = strings.Clone(f.Symbol)
		f.Phrase = strings.Clone(f.Phrase)
		f.Names = detachAll(f.Names)
		f.Excerpt.Lines = detachAll(f.Excerpt.Lines)
	}
	if len(verdict.Findings) > 0 || verdict.Disclosure != nil {
		verdict.Message = strings.Clone(secret.Scrub(*s.work.Message, maxMessage))
		if requests := s.work.Requests; len(requests) > 0 {
			verdict.Request = strings.Clone(secret.Scrub(requests[len(requests)-1], maxRequest))
		}
	}
	return verdict
}

// detach masks a text, and copies it out of whatever larger text it is part of.
func detach(text string) string { return strings.Clone(secret.Mask(text)) }

func detachAll(texts []string) (copies []string) {
	for _, text := range texts {
		copies = append(copies, detach(text))
	}
	return copies
}

func (t *turn) identity() uint64 {
	if t.start.IsZero() {
		return 0
	}
	hash := fnv.New64a()
	hash.Write([]byte(t.start.Format(time.RFC3339Nano) + t.requests[0]))
	return hash.Sum64()
}
