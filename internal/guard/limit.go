package guard

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/record"
	"onscope/internal/check/rules/scope"
	"onscope/internal/read/shell"
	"onscope/internal/system/files"
	"onscope/internal/text/pathname"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// withLimits reads the limits of a person's prompt, so that no tool call has to read prose.
func (s State) withLimits(before State, e Event) State {
	if before.Turns == 0 {
		// What `run --request-file` was given stands before the session's own prompts.
		for _, text := range s.Task.Settings.Requests {
			s.Limits = brief.Request{Text: text}.Update(s.Limits)
		}
	}
	if e.Kind != agent.Prompt || !before.isPersons(e) {
		return s
	}
	_, text := modeOfPrompt(e.Event)
	request := brief.Request{Text: text, Proposal: e.Proposal}
	if before.Task.Start.Equal(s.Task.Start) {
		request.At = e.Time
	} else {
		request.StartsWork = before.Turns > 0
	}
	s.Limits = request.Update(s.Limits)
	return s
}

// breach is one thing that a call would do against a limit.
type breach struct {
	limit work.Limit
	// target is a file, or a command such as "git push".
	target string
}

// limitObjection is why a call is refused for a limit, or "". A limit is read from prose and may be misread,
// so each target is refused once in a turn.
func (c *call) limitObjection(state State) string {
	cfg := state.Task.Settings.Config
	if len(state.Limits) == 0 || !mayChange(c.event.Action) || !cfg.Preset.SendsBack() {
		return ""
	}
	if cmp.Or(cfg.Rules.Of(scope.LimitRule), work.Warning) != work.Warning {
		return ""
	}
	breaches := c.breaches(state.Task.Settings, brief.InForce(state.Limits, false))
	forbidsAll := func(b breach) bool { return b.limit.ForbidsAnyChange() }
	if slices.ContainsFunc(breaches, forbidsAll) && c.conversation().Plan != "" {
		breaches = c.breaches(state.Task.Settings, brief.InForce(state.Limits, true))
	}
	// Every target is claimed, so that the same call goes through next time.
	breaches = slices.DeleteFunc(breaches, func(b breach) bool {
		return !c.session.Claim("limit\x00" + strconv.Itoa(state.Turns) + "\x00" + b.target)
	})
	if len(breaches) == 0 {
		return ""
	}
	return c.say(breaksLimit, plain.Line(breaches[0].target), plain.Line(breaches[0].limit.Quote))
}

func (c *call) breaches(settings Settings, limits []work.Limit) []breach {
	var found []breach
	var writes []shell.Write
	for _, path := range c.event.Action.Paths {
		writes = append(writes, shell.Write{Path: path})
	}
	if c.event.Action.Kind == work.ShellAction {
		steps := record.Steps(c.event.Action.Command)
		writes = append(writes, writesBeside(steps)...)
		for _, step := range steps {
			breaks := func(limit work.Limit) bool { return scope.CommandBreaks(step.Command, limit) }
			if at := slices.IndexFunc(limits, breaks); at >= 0 {
				found = append(found, breach{limits[at], commandName(step.Command)})
			}
		}
	}
	for _, write := range writes {
		edit, isJudged := c.plannedEdit(settings, write)
		if at := slices.IndexFunc(limits, edit.Breaks); isJudged && at >= 0 {
			found = append(found, breach{limits[at], edit.Path})
		}
	}
	return found
}

// writesBeside returns what a line writes, other than the log of a check: tests run under any limit.
func writesBeside(steps []record.Step) []shell.Write {
	var writes []shell.Write
	afterCheck := false
	for _, step := range steps {
		isCheck := step.Runs.Kinds != 0
		keepsLog := afterCheck && step.Program() == "tee"
		if !isCheck && !keepsLog {
			writes = append(writes, step.Writes()...)
		}
		afterCheck = afterCheck || isCheck
	}
	return writes
}

// commandName leaves out what may differ when the call is made again, such as a commit's message.
func commandName(command shell.Command) string {
	switch {
	case command.Commits():
		return "git commit"
	case command.Pushes():
		return "git push"
	}
	return command.Program() + " " + strings.Join(command.Operands(), " ")
}

// plannedEdit says what a write would do to the project. Putting a file back as git has it breaks no limit.
func (c *call) plannedEdit(settings Settings, write shell.Write) (edit scope.Edit, isJudged bool) {
	isComputed := c.event.Action.Kind == work.ShellAction && strings.ContainsAny(write.Path, "$`~")
	if write.Effect == shell.Restored || isComputed {
		return edit, false
	}
	path := write.Path
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.event.Dir, path)
	}
	path = files.Resolve(path)
	relative, isInside := pathname.Within(treeOf(settings.Root, path), path)
	if !isInside || pathname.Match(settings.Config.Ignore, relative) {
		return edit, false
	}
	status := work.Modified
	if write.Effect == shell.Removed {
		status = work.Deleted
	} else if _, err := os.Lstat(path); err != nil {
		status = work.Added
	}
	return scope.PlannedEdit(relative, status, settings.Config.Paths), true
}
