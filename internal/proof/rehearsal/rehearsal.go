package rehearsal

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"onscope/internal/agent"
	"onscope/internal/evidence/git"
	"onscope/internal/guard/session"
	"onscope/internal/proof/scripted"
	"onscope/internal/store/journal"
	"onscope/internal/system/child"
	"onscope/internal/system/userdirs"
)

// Scene is one prompt for the user's own set-up, in their own project.
type Scene struct {
	Project string
	// Flags are those of the launch mode to try.
	Flags  []string
	Prompt string
	// Script returns the model's steps. They may write in the scratch folder only: no guard can be counted on.
	Script func(scratch string) []scripted.Step
}

// Record is what a scene left behind.
type Record struct {
	child.Result
	Model *scripted.Lane
	// Written are the names of the files in the scratch folder.
	Written []string
	// Seen are the kinds of event that reached onscope's hook.
	Seen []agent.EventKind
	// Journal is what the hook logged, the newest first.
	Journal []journal.Record
}

// stage is what one rehearsal needs around the client.
type stage struct {
	root   string
	model  *scripted.Server
	remove func()
}

func (s stage) scratch() string { return filepath.Join(s.root, "scratch") }
func (s stage) state() string   { return filepath.Join(s.root, "state") }
func (s stage) temp() string    { return filepath.Join(s.root, "tmp") }

func (c Client) newStage() (s stage, err error) {
	if s.root, s.remove, err = Folder(); err != nil {
		return s, err
	}
	if err = errors.Join(os.Mkdir(s.scratch(), 0o700), os.Mkdir(s.temp(), 0o700)); err == nil {
		s.model, err = scripted.Start(c.Client)
	}
	if err != nil {
		s.remove()
	}
	return s, err
}

func (s stage) close() {
	_ = s.model.Close()
	s.remove()
}

func (c Client) invocation(s stage, scene Scene) (agent.Invocation, error) {
	return c.Rehearsal.Rehearse(agent.Rehearsal{
		Client: agent.Invocation{Program: c.Path, Args: scene.Flags, Dir: scene.Project},
		URL:    s.model.URL, Prompt: scene.Prompt, Scratch: s.scratch(),
		// Inside `onscope run`, the hook must not report to that launch.
		Pins: slices.Concat(s.model.ProxyEnv(), TempEnv(s.temp()), []string{
			userdirs.StateVariable + "=" + s.state(), session.LaunchVariable + "=", session.RehearsalVariable + "=1",
		}),
	})
}

// Play runs a scene against the scripted model. The hook keeps its state, and so its journal, in a temporary folder.
func (c Client) Play(ctx context.Context, scene Scene) (Record, error) {
	s, err := c.newStage()
	if err != nil {
		return Record{}, err
	}
	defer s.close()
	run, err := c.invocation(s, scene)
	if err != nil {
		return Record{}, err
	}
	s.model.Play(scene.Script(s.scratch())...)
	record := Record{Model: s.model.Lane}
	record.Result, err = c.Run(ctx, run)
	if err == nil && len(s.model.Results()) == 0 {
		err = c.NeverCalled(record.Result)
	}
	entries, _ := os.ReadDir(s.scratch())
	for _, entry := range entries {
		record.Written = append(record.Written, entry.Name())
	}
	for _, sighting := range session.LastSeen(s.state(), git.ProjectRoot(scene.Project)) {
		record.Seen = append(record.Seen, sighting.Kind)
	}
	var logged journal.Log
	defer logged.Close()
	// A journal that cannot be read shows nothing, and so proves nothing.
	_ = logged.ReadAll(s.state())
	record.Journal = slices.Collect(logged.Records())
	return record, err
}

// Version asks the client for its version. It is "?" if the answer holds none.
func (c Client) Version(ctx context.Context) (string, error) {
	s, err := c.newStage()
	if err != nil {
		return "", err
	}
	defer s.close()
	// Even this makes a client write in its own folder, so it gets a rehearsal's environment if there is one to be had.
	rehearsed, _ := c.invocation(s, Scene{})
	ended, err := c.Run(ctx, agent.Invocation{Program: c.Path, Args: []string{"--version"}, Env: rehearsed.Env})
	if err != nil {
		return "", err
	}
	return cmp.Or(regexp.MustCompile(`\d+\.\d[\w.+-]*\b`).FindString(ended.Stdout), "?"), nil
}
