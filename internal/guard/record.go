package guard

import (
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
	"onscope/internal/system/files"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// maxCommand bounds a recorded command line. A longer one is a file being written through a heredoc.
const maxCommand = 16 << 10

// enter takes a baseline of each work tree that the call reaches, before it can change anything there.
func (c *call) enter(ctx context.Context, task Task) error {
	ctx, cancel := context.WithTimeout(ctx, gitDeadline)
	defer cancel()
	watch := c.watch(taskWatch)
	for _, folder := range c.foldersReached() {
		repo, found := git.Find(folder)
		if !found || repo.Root == task.Settings.Root || watch.Has(repo.Root) {
			continue
		}
		// Each tree gets one try, so that a git that hangs costs one call its time, and not all of them.
		if c.session.Claim(repo.Root + task.Start.String()) {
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
	line := c.event.Action.Command
	if !strings.Contains(line, "cd ") && !strings.Contains(line, "pushd ") && !strings.Contains(line, " -C ") {
		return folders
	}
	for _, step := range shell.Read(line).Commands {
		argv := step.Words
		if len(argv) > 1 && slices.Contains([]string{"cd", "pushd"}, argv[0]) {
			folders = append(folders, agent.PathsIn(c.event.Dir, argv[1])...)
		}
		for i := 1; i < len(argv); i++ {
			if argv[i-1] == "-C" {
				folders = append(folders, agent.PathsIn(c.event.Dir, argv[i])...)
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
			entry.Root = c.otherRoot()
		}
		entry.ID = result.CallID
		entry.Ended = true
		entry.Outcome = result.Outcome
		entry.Running = result.Running
		ended := work.Command{Line: entry.Command, Outcome: result.Outcome}
		ended.Output = plain.Tail(result.Output, agent.MaxOutput)
		if c.needsOutput(ended) {
			entry.Output = ended.Output
		}
		errs = append(errs, c.calls().Append(entry))
	}
	return errors.Join(errs...)
}

// needsOutput reports whether anyone will read a command's output. The rules read only some,
// but a launcher's receipt or a reviewer can use any.
func (c *call) needsOutput(command work.Command) bool {
	if command.Output == "" {
		return false
	}
	return c.launch != nil || record.IsWorthKeeping(command) || c.config().Preset.Reviews()
}

// otherRoot returns a work tree beside the project that the call reached, perhaps after making it, or "".
func (c *call) otherRoot() string {
	for _, folder := range c.foldersReached() {
		if repo, found := git.Find(folder); found && repo.Root != c.root {
			return repo.Root
		}
	}
	return ""
}
