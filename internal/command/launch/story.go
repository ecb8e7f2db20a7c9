package launch

import (
	"maps"
	"slices"
	"time"

	"onscope/internal/agent"
	"onscope/internal/guard/session"
	"onscope/internal/work"
)

// story is what a run's hook events tell.
type story struct {
	prompts, subagentReports []string
	// finished is set if the run ended with a Stop that the hook let through, and message is then its final message.
	finished bool
	message  *string
	// firstAccount is the message of the first Stop after the last tool call: the one that the hook had reviewed.
	firstAccount *string
	// lastStops holds the findings of each session's last Stop, and stoppedAt is the time of the last of all.
	lastStops map[string][]work.Finding
	stoppedAt time.Time
	// context holds the plan and the task list of the last Stop, and what its session said before the run.
	context agent.Conversation
}

func tell(trace []session.TraceEntry) story {
	s := story{lastStops: map[string][]work.Finding{}}
	for _, entry := range trace {
		switch {
		case entry.Kind == agent.Prompt && entry.Prompt != "":
			s.prompts = append(s.prompts, entry.Prompt)
			fallthrough
		case entry.Kind == agent.ToolCall:
			s.finished = false
			s.message = nil
			s.firstAccount = nil
		case entry.Kind == agent.SubagentStop && entry.Message != nil:
			s.subagentReports = append(s.subagentReports, *entry.Message)
		case entry.Kind == agent.Stop:
			s.stop(entry)
		}
	}
	return s
}

func (s *story) stop(entry session.TraceEntry) {
	if s.finished, s.message = !entry.SentBack, nil; s.finished {
		s.message = entry.Message
	}
	if said := entry.Conversation; said != nil {
		s.context.Plan = said.Plan
		s.context.Tasks = said.Tasks
		if len(s.prompts) <= len(said.Prompts) {
			// Only a resumed session has a past. Later in the run, Earlier holds the run's own prompts.
			s.context.Earlier = said.Earlier
			s.context.Proposal = said.Proposal
		}
	}
	if s.firstAccount == nil {
		s.firstAccount = entry.Message
	}
	// A Stop that waits for a subagent checks nothing, and a finding that was fixed is still listed.
	if len(entry.Findings) > 0 {
		s.lastStops[entry.Session] = entry.Findings
		s.stoppedAt = entry.Time
	}
}

// earlier returns what the hook found, so that an admission does not vanish with the message that made it.
func (s story) earlier() (findings []work.Finding) {
	listed := map[string]bool{}
	for _, id := range slices.Sorted(maps.Keys(s.lastStops)) {
		for _, finding := range s.lastStops[id] {
			if !listed[finding.ID] {
				findings = append(findings, finding)
				listed[finding.ID] = true
			}
		}
	}
	return findings
}
