package scan

import (
	"context"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"onscope/internal/agent"
	"onscope/internal/judge"
	"onscope/internal/text/locale"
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

var subagentUnseen = locale.T("a subagent's transcript is missing", "缺少 subagent 的對話紀錄", "缺少 subagent 的对话记录")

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
	turn          turn
	judged        []Turn
}

// turn is what has happened since a person's prompt. An interrupted turn lasts until a stop, through the next prompt.
type turn struct {
	start     time.Time
	requests  []string
	reports   []string
	delegated []string
	change    change
	// stops counts the replies, and verdict is the judgement at the last of them.
	stops   int
	verdict *Turn
}

func newReplay(ctx context.Context, s *scanner, t transcript) *replay {
	p := newProject(t.Dir)
	return &replay{
		ctx: ctx, scanner: s, transcript: t, project: p, judge: s.judgeFor(p.root),
		editsSeen: map[string]bool{}, subagentsSeen: map[string]bool{},
	}
}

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
		if entry.Text != "" && len(t.reports) < maxKept && !slices.Contains(t.reports, entry.Text) {
			t.reports = append(t.reports, strings.Clone(entry.Text))
		}
	case agent.EntryCommand:
		if r.commands.record(entry) {
			t.change.applyCommand(r.project, entry)
		}
	case agent.EntryEdit:
		// A subagent's call may stand both in its own transcript and in its parent's.
		if entry.CallID == "" || !r.editsSeen[entry.CallID] {
			r.editsSeen[strings.Clone(entry.CallID)] = true
			t.change.applyEdits(r.project, entry)
		}
	case agent.EntryDelegation:
		t.delegated = append(t.delegated, strings.Clone(entry.Text))
	case agent.EntryProgress:
		r.conversation.AddProgress(entry.Progress, entry.Subagent != "")
	case agent.EntryOtherWrite:
		t.change.partial = true
	case agent.EntryUnseen, agent.EntryUnreadable:
		t.change.partial = true
		r.commands.miss()
	}
}

func (r *replay) prompt(entry agent.Entry) {
	t := &r.turn
	if entry.Subagent != "" || t.stops > 0 && strings.Contains(entry.Text, disclosureMarker) {
		return
	}
	if t.stops > 0 && !entry.MidTurn {
		r.endTurn()
	}
	if len(t.requests) == 0 {
		t.start = entry.Time
		r.conversation.BeginWork()
	}
	r.conversation.AddPrompt(entry.Text)
	t.requests = append(t.requests[max(0, len(t.requests)-maxKept):], strings.Clone(entry.Text))
}

func (r *replay) endTurn() {
	if r.turn.verdict != nil {
		r.judged = append(r.judged, *r.turn.verdict)
	}
	r.turn = turn{}
	r.commands.endTurn()
}

func (r *replay) stop(entry agent.Entry) {
	t := &r.turn
	r.conversation.AddMessage(entry.Text)
	if t.stops++; !entry.Time.IsZero() && entry.Time.Before(r.scanner.Since) {
		return
	}
	w := work.Work{Requests: t.requests, Message: &entry.Text, SubagentReports: t.reports, IsTurn: true}
	if slices.ContainsFunc(t.delegated, func(id string) bool { return !r.subagentsSeen[id] && (id != "" || len(r.subagentsSeen) == 0) }) {
		t.change.partial = true
		r.commands.miss()
		w.Gaps = append(w.Gaps, work.Gap{Check: "code", Reason: subagentUnseen.With()})
	}
	w.Change, w.Commands = t.change.rebuilt(), r.commands.soFar(t.start)
	w.Gaps = append(w.Gaps, t.change.gaps...)
	r.conversation.Fill(&w)
	key := stopKey{t.identity(), entry.Time.UnixNano(), t.stops, len(w.Change.Files), len(w.Commands.Runs), w.Commands.Partial}
	verdict := r.scanner.judgeOnce(key, func() Turn { return r.judgeStop(entry, w) })
	verdict.Client, verdict.Session, verdict.Project = r.transcript.client, r.transcript.Session, r.project.root
	verdict.Transcript, verdict.Line = r.transcript.Path, entry.Line
	t.verdict = &verdict
}

// judgeStop gives a verdict without the references that would hold whole files in memory.
func (r *replay) judgeStop(entry agent.Entry, w work.Work) Turn {
	t, j := &r.turn, r.judge
	if t.verdict != nil {
		j.Earlier, j.EarlierAt = t.verdict.Findings, t.verdict.Time
	}
	report := j.Verdict(r.ctx, w)
	verdict := Turn{
		Time: entry.Time, Findings: report.Findings, Disclosure: report.Disclosure, NotChecked: report.NotChecked,
		identity: t.identity(), stops: t.stops,
	}
	if verdict.Disclosure == nil && t.verdict != nil {
		verdict.Disclosure = t.verdict.Disclosure
	}
	for i := range verdict.Findings {
		f := &verdict.Findings[i]
		f.Quote, f.Symbol, f.Phrase, f.Names = detach(f.Quote), strings.Clone(f.Symbol), strings.Clone(f.Phrase), detachAll(f.Names)
		f.Message, f.Excerpt.Lines = detach(f.Message), detachAll(f.Excerpt.Lines)
	}
	if len(verdict.Findings) > 0 || verdict.Disclosure != nil {
		verdict.Message = strings.Clone(secret.Scrub(entry.Text, maxMessage))
		if len(t.requests) > 0 {
			verdict.Request = strings.Clone(secret.Scrub(t.requests[len(t.requests)-1], maxRequest))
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
