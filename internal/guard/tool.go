package guard

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"onscope/internal/agent"
	"onscope/internal/check/facts/record"
	"onscope/internal/evidence/change"
	"onscope/internal/evidence/git"
	"onscope/internal/guard/session"
	"onscope/internal/read/shell"
	"onscope/internal/store/config"
	"onscope/internal/store/journal"
	"onscope/internal/system/files"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// maxCommand bounds a recorded command line. A longer one is a file being written through a heredoc.
const maxCommand = 16 << 10

func (c *call) toolCall(ctx context.Context) (agent.Reply, error) {
	if c.isReadOnly() {
		return c.readOnlyCall()
	}
	if c.event.Message != nil {
		report := c.event
		report.Kind = agent.SubagentStop
		return c.advance(ctx, report)
	}
	var (
		state State
		reply agent.Reply
		err   error
	)
	if c.session.Load(stateName, &state) != nil || state.Turns == 0 {
		if cfg := c.config(); cfg.Ask.Default {
			// No prompt has been seen, so none has said do:.
			return c.decide(cfg.Profile(cfg.Ask.Profile)), nil
		}
		if reply, err = c.advance(ctx, c.event); err != nil || c.session.Load(stateName, &state) != nil {
			return reply, err
		}
	}
	c.cfg = &state.Task.Settings.Config
	if c.cfg.Preset == config.Off && c.launch == nil {
		return reply, nil
	}
	if reason := c.objection(state.Task.Settings); reason != "" {
		return c.deny(reason), nil
	}
	c.traceOnce(session.TraceEntry{Tool: c.event.Action.Tool, Target: c.target()})
	if !mayChange(c.event.Action) {
		return reply, nil
	}
	enterErr := c.enter(ctx, state.Task)
	if err := c.recordStart(ctx); err != nil {
		return reply, cannotKeepState.With(err)
	}
	return reply, enterErr
}

// mayChange reports whether a call can change files. A subagent's own calls are seen one by one.
func mayChange(action work.Action) bool {
	harmless := []work.ActionKind{work.ReadAction, work.SearchAction, work.ConverseAction, work.DelegateAction, work.WebSearchAction, work.WebFetchAction, work.LeavePlanAction}
	return !slices.Contains(harmless, action.Kind)
}

// objection is why a call may not run in an ordinary turn, or "".
func (c *call) objection(settings Settings) string {
	if strings.Contains(c.event.Action.Command, "onscope") {
		for _, step := range shell.Read(c.event.Action.Command).Commands {
			if command := reservedCommand(step.Args); command != "" {
				return c.say(reservedForUser, command)
			}
		}
	}
	if len(settings.Config.Lock) == 0 {
		return ""
	}
	for _, named := range c.event.Action.Paths {
		if name, locked := lockedName(settings, named); locked {
			return c.say(lockedPath, plain.Line(name))
		}
	}
	return ""
}

// reservedCommand returns the onscope command that argv runs, if it is one that only the user may.
func reservedCommand(argv []string) string {
	program := slices.IndexFunc(argv, func(word string) bool { return strings.TrimSuffix(filepath.Base(word), ".exe") == "onscope" })
	builtHere := program == 2 && argv[0] == "go" && argv[1] == "run"
	if program != 0 && !builtHere || slices.Contains(argv, "--help") || slices.Contains(argv, "-h") || slices.Contains(argv, "--dry-run") {
		return ""
	}
	for _, word := range argv[program+1:] {
		if word == "dismiss" || word == "init" || word == "uninstall" {
			return word
		}
		if !strings.HasPrefix(word, "-") {
			break
		}
	}
	return ""
}

// deny refuses the call. Each wiring of the hook refuses it, and one of them writes that down.
func (c *call) deny(reason string) agent.Reply {
	if c.StateDir != "" && c.session.Claim("denial"+c.fingerprint) {
		// The denial must stand even if it cannot be logged.
		_ = c.log(journal.Record{Kind: journal.Denial, Tool: c.event.Action.Tool, Target: c.target(), Reason: reason})
		c.trace(session.TraceEntry{Tool: c.event.Action.Tool, Target: c.target(), Denied: reason})
	}
	return agent.Reply{Deny: reason}
}

func (c *call) target() string {
	action := c.event.Action
	return plain.Clip(cmp.Or(action.Command, strings.Join(slices.Concat(action.Paths, action.URLs), " "), c.event.SettingsFile), 500)
}

// enter takes a baseline of each work tree that the call reaches, before it can change anything there.
func (c *call) enter(ctx context.Context, task Task) error {
	ctx, cancel := context.WithTimeout(ctx, gitDeadline)
	defer cancel()
	watch := c.watch(taskWatch)
	for _, folder := range c.foldersReached() {
		repo, found := git.Find(folder)
		// Each tree gets one try, so that a git that hangs costs one call its time, and not all of them.
		if found && repo.Root != task.Settings.Root && !watch.Has(repo.Root) && c.session.Claim(repo.Root+task.Start.String()) {
			if err := watch.Add(ctx, repo.Root); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *call) foldersReached() []string {
	folders := []string{c.event.Dir}
	for _, path := range c.event.Action.Paths {
		folders = append(folders, filepath.Dir(files.Resolve(path)))
	}
	if line := c.event.Action.Command; strings.Contains(line, "cd ") || strings.Contains(line, "pushd ") || strings.Contains(line, " -C ") {
		for _, step := range shell.Read(line).Commands {
			argv := step.Words
			for i := 1; i < len(argv); i++ {
				if i == 1 && (argv[0] == "cd" || argv[0] == "pushd") || argv[i-1] == "-C" {
					folders = append(folders, agent.PathsIn(c.event.Dir, argv[i])...)
				}
			}
		}
	}
	return folders
}

func (c *call) record() session.Call {
	entry := session.Call{ID: c.event.CallID, Time: time.Now(), Command: c.event.Action.Command}
	if len(entry.Command) > maxCommand {
		entry.Command = plain.Clip(entry.Command, maxCommand/2) + "\n" + plain.Tail(entry.Command, maxCommand/2)
	}
	for _, path := range c.event.Action.Paths {
		entry.Paths = append(entry.Paths, files.Resolve(path))
	}
	return entry
}

// recordStart logs a call that is about to run, and keeps what will be needed to judge it.
func (c *call) recordStart(ctx context.Context) error {
	entry := c.record()
	entry.Operations = c.gitOperations(ctx)
	errs := []error{c.calls().Append(entry)}
	for _, path := range entry.Paths {
		errs = append(errs, c.watch(taskWatch).AddNamed(path))
		if c.launch != nil {
			errs = append(errs, c.launch.Watch(c.StateDir).AddNamed(path))
		}
	}
	return errors.Join(errs...)
}

func (c *call) gitOperations(ctx context.Context) []change.Operation {
	ctx, cancel := context.WithTimeout(ctx, gitDeadline)
	defer cancel()
	return change.OperationsOf(ctx, c.event.Dir, c.event.Action.Command)
}

func (c *call) toolResult(ctx context.Context) error {
	if !mayChange(c.event.Action) || c.calls().Size() == 0 || c.isReadOnly() {
		return nil
	}
	return c.recordResults(ctx)
}

// recordResults logs how this call ended or, for other events, the earlier calls that they tell of.
func (c *call) recordResults(ctx context.Context) error {
	var errs []error
	for _, result := range c.event.Results {
		entry := session.Call{Time: time.Now()}
		if result.CallID == c.event.CallID {
			entry = c.record()
			entry.Operations = c.gitOperations(ctx)
			if repo, found := git.Find(c.event.Dir); found && repo.Root != c.root {
				entry.Root = repo.Root
			}
		}
		entry.ID, entry.Ended, entry.Outcome, entry.Running = result.CallID, true, result.Outcome, result.Running
		if output := plain.Tail(result.Output, agent.MaxOutput); c.needsOutput(entry.Command, output) {
			entry.Output = output
		}
		errs = append(errs, c.calls().Append(entry))
	}
	return errors.Join(errs...)
}

// needsOutput reports whether anyone will read a command's output. The rules read only that of checks,
// but a launcher's receipt or a reviewer can use any.
func (c *call) needsOutput(line, output string) bool {
	if output == "" {
		return false
	}
	return c.launch != nil || record.HasResult(line, output) || c.config().Preset.Reviews()
}
