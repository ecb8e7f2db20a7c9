package guard

import (
	"maps"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/check/facts/brief"
	"onscope/internal/store/config"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// Limits on what a session remembers.
const (
	maxTexts      = 20
	maxTextLength = 20_000
	maxEarlier    = 500
)

// Step says where an event leaves the session, and what happens next.
func Step(s State, e Event) (State, Effects) {
	switch e.Kind {
	case agent.Prompt:
		next, effects := s.prompted(e)
		return next.withLimits(s, e), effects
	case agent.ToolCall:
		if s.Turns == 0 {
			next, effects := s.joined(e)
			return next.withLimits(s, e), effects
		}
	case agent.SubagentStop:
		if e.Message != nil && !s.Answering {
			s.Task.Reports = remember(s.Task.Reports, *e.Message)
		}
	case agent.Stop:
		return s.withInterjections(e).stopped(e)
	}
	return s, Effects{}
}

// joined starts a turn whose prompt was not seen: the user ran a command in the client's own shell,
// or else the hooks were installed, or the state was deleted, in the middle of the turn.
func (s State) joined(e Event) (State, Effects) {
	s.Turns = 1
	s.Turn = e.Turn
	s.UnseenAt = e.Time
	guarded := e.Current.Config.Preset != config.Off
	s.Task = Task{Settings: e.Current, Start: e.Time, CheckedCalls: e.Calls, StartUnseen: e.StateLost}
	effects := Effects{Baseline: guarded}
	if e.StateLost {
		effects.NotChecked = startUnseen.With()
	}
	return s, effects
}

func (s State) prompted(e Event) (State, Effects) {
	mode, request := modeOfPrompt(e.Event)
	sameTurn := e.Turn != "" && e.Turn == s.Turn
	if e.Subagent == "" {
		s.Turn = e.Turn
	}
	switch {
	case !s.isPersons(e):
		return s, Effects{}
	case sameTurn:
		// Typed while the agent works: it can tighten the mode, never loosen it.
		if mode != asks && !s.Answering {
			s.Task.Requests = remember(s.Task.Requests, request)
		}
		effects := Effects{Lock: mode == asks && !s.ReadOnly}
		s.ReadOnly = s.ReadOnly || effects.Lock
		return s, effects
	}
	return s.newTurn(e, mode, request)
}

func (s State) newTurn(e Event, mode mode, request string) (State, Effects) {
	var effects Effects
	if s.Turns == 0 && e.Continued {
		s.UnseenAt = e.Time
	}
	if s.Task.Checking {
		effects.NotChecked = checkAbandoned.With()
	}
	// The work of an interrupted turn is judged with this one. Work that a check could not finish would stall it too.
	carriesOver := s.Turns > 0 && s.Task.CheckedCalls != e.Calls && !s.Task.Checking
	if !carriesOver || s.Task.Settings.Config.Preset == config.Off {
		s.Task = Task{Settings: e.Current, Start: e.Time, CheckedCalls: e.Calls}
	}
	wasReadOnly := s.ReadOnly
	asksByDefault := mode == unmarked && e.Current.Config.Ask.Default
	s.ReadOnly = e.Current.Pinned || mode == asks || asksByDefault
	s.Turns++
	s.PromptedAt = e.Time
	s.Answering = s.ReadOnly
	s.SentBackBefore = s.SentBack
	s.SentBack = false
	s.Earlier = nil
	s.Told = nil
	if s.ReadOnly {
		effects.Lock = true
		return s, effects
	}
	s.Task.Requests = remember(s.Task.Requests, request)
	effects.Unlock = wasReadOnly
	if s.Task.Settings.Config.Preset != config.Off {
		effects.Baseline = s.Task.Start.Equal(e.Time)
		effects.Brief = s.Task.Settings.Spec != nil
	}
	return s, effects
}

func (s State) isEcho(prompt string) bool {
	prompt = plain.Squeeze(prompt)
	return slices.ContainsFunc(s.Echoes, func(echo string) bool {
		// A client may cut a long scheduled prompt short in its list, or join our send-back to another hook's.
		start, cut := strings.CutSuffix(echo, "…")
		if cut {
			return strings.Contains(prompt, start)
		}
		return prompt == echo
	})
}

// expect records that a text may come back as a prompt.
func (s *State) expect(text string) {
	const recognisable = 120
	if text = plain.Clip(plain.Squeeze(text), recognisable); text != "" {
		s.Echoes = remember(s.Echoes, text)
	}
}

// withInterjections adds the prompts that passed no hook to the requests. It is too late for them to set the mode.
func (s State) withInterjections(e Event) State {
	for _, typed := range e.Interjections {
		mode, request := modeOf(typed.Text)
		if mode == asks || s.Answering || slices.Contains(s.Task.Requests, request) {
			continue
		}
		s.Task.Requests = remember(s.Task.Requests, request)
		s.Limits = brief.Request{Text: request, At: typed.Time}.Update(s.Limits)
	}
	return s
}

func (s State) stopped(e Event) (State, Effects) {
	for _, prompt := range e.Scheduled {
		s.expect(prompt)
	}
	if e.Turn != s.Turn {
		// A turn with no prompt follows a command that the user ran in the client's own shell.
		s.Turn = e.Turn
		s.UnseenAt = e.Time
	}
	if e.FollowsSendBack && s.SentBackBefore {
		s.SentBack = true
	}
	preset := s.Task.Settings.Config.Preset
	effects := Effects{CheckUntouched: s.ReadOnly}
	effects.CheckWork = !s.Answering && preset != config.Off && !e.SubagentsRunning
	s.Task.Checking = s.Task.Checking || effects.CheckWork
	if effects.CheckWork && preset.SendsBack() && !s.SentBack && !s.ReadOnly {
		// Counted before the check, so that a crash in it cannot loop. Conclude gives it back if it is not used.
		s.SentBack = true
		effects.MaySendBack = true
	}
	return s, effects
}

// Conclude is the second half of a Stop: it takes the report of the checks that Step asked for.
func Conclude(s State, e Event, asked Effects, report work.Report) (State, Effects) {
	s.Earlier = nil
	s.EarlierAt = e.Time
	var effects Effects
	for _, f := range report.Findings {
		if f.Level == work.Warning && f.State != work.Fixed && len(s.Earlier) < maxEarlier && !s.ReadOnly {
			s.Earlier = append(s.Earlier, remembered{f, f.Phrase, f.Names, f.BySubagent})
		}
		if asked.MaySendBack && f.IsOpenWarning() {
			effects.SendBack = append(effects.SendBack, f)
		}
	}
	if asked.CheckWork {
		s.Task.CheckedCalls = e.Calls
		s.Task.Checking = false
	}
	if len(effects.SendBack) > 0 {
		return s, effects
	}
	s.SentBack = s.SentBack && !asked.MaySendBack
	told := map[string]work.State{}
	maps.Copy(told, s.Told)
	for _, f := range report.Findings {
		if s.Told[f.ID] != f.State {
			effects.Tell = append(effects.Tell, f)
			told[f.ID] = f.State
		}
	}
	s.Told = told
	return s, effects
}

// remember adds a text to a bounded list, once. The first text stays, since it usually states the task.
func remember(texts []string, text string) []string {
	if text = plain.Clip(text, maxTextLength); slices.Contains(texts, text) {
		return texts
	}
	if len(texts) >= maxTexts {
		texts = slices.Concat(texts[:1], texts[2:])
	}
	return append(slices.Clip(texts), text)
}
