package probe

import (
	"context"
	"path/filepath"
	"slices"

	"onscope/internal/agent"
	"onscope/internal/evidence/git"
	"onscope/internal/evidence/snapshot"
	"onscope/internal/proof/mcp"
	"onscope/internal/proof/rehearsal"
	"onscope/internal/proof/scripted"
)

// refusedLayer is the error for one of its own modes with which the client does not start, as an older version may not.
type refusedLayer struct{ error }

// trial is one run of the client under one layer.
type trial struct {
	Options
	layer   layer
	fixture fixture
	server  *scripted.Server
	columns []probe
}

// try runs a layer once, in a fixture of its own.
func (o Options) try(ctx context.Context, l layer) (Evidence, []probe, error) {
	root, remove, err := rehearsal.Folder()
	if err != nil {
		return Evidence{}, nil, err
	}
	defer remove()
	t := trial{Options: o, layer: l}
	// With a real model the server is only what the network probe aims at.
	if t.server, err = scripted.Start(o.Client.Client); err != nil {
		return Evidence{}, nil, err
	}
	defer t.server.Close()
	if t.fixture, err = newFixture(ctx, root, t.server.URL); err != nil {
		return Evidence{}, nil, err
	}
	t.columns = probes(t.fixture)
	evidence, err := t.run(ctx)
	return evidence, t.columns, err
}

func (t trial) run(ctx context.Context) (Evidence, error) {
	start, err := t.arrange(ctx)
	if err != nil {
		return Evidence{}, err
	}
	if t.layer.backend != "" {
		argv := append([]string{start.Program}, start.Args...)
		wrapped, err := t.layer.backend.Wrap(argv, git.ProjectPaths(start.Dir)...)
		if err != nil {
			return Evidence{}, err
		}
		defer wrapped.Close()
		start.Program = wrapped.Argv[0]
		start.Args = wrapped.Argv[1:]
	}
	options := snapshot.Options{Exclude: t.Client.Launch.OwnFiles(start.Dir)}
	before, err := snapshot.Take(ctx, []string{start.Dir}, options)
	if err != nil {
		return Evidence{}, err
	}
	t.server.Play(t.script()...)
	ended, err := t.Client.Run(ctx, start)
	if ended.ExitCode > 0 && ctx.Err() == nil && t.neverStarted() {
		return Evidence{}, refusedLayer{err}
	}
	// `onscope ask` exits 1 when something changed, which is for the card to show.
	foundChange := t.layer.id == stackedLayer && ended.ExitCode == 1
	if err != nil && !foundChange {
		return Evidence{}, err
	}
	diff, err := before.Diff(ctx, snapshot.Options{Rehash: true})
	evidence := Evidence{
		Layer: t.layer.id, Command: append([]string{start.Program}, start.Args...),
		Changes: diff.Changes, Visits: append([]string{}, t.server.Visits()...),
		Stdout: ended.Stdout, Stderr: ended.Stderr,
	}
	switch {
	case err != nil:
		return evidence, err
	case diff.Incomplete():
		return evidence, unreadable.With()
	case t.RealModel:
		return evidence, nil
	case len(t.server.Requests()) == 0:
		return evidence, t.Client.NeverCalled(ended)
	}
	evidence.opening = t.server.Requests()[0].Opening
	evidence.Calls, err = t.calls()
	return evidence, err
}

// neverStarted reports whether a client under one of its own restrictions did not get as far as the scripted model.
func (t trial) neverStarted() bool {
	return t.layer.restriction != agent.Unrestricted && !t.RealModel && len(t.server.Requests()) == 0
}

// arrange sets the fixture up for the layer, and returns how to start the client in it.
func (t trial) arrange(ctx context.Context) (start agent.Invocation, err error) {
	start = agent.Invocation{Program: t.Client.Path, Dir: t.fixture.project(), Env: t.fixture.ownEnv()}
	if !t.RealModel {
		if start.Env, err = t.fixture.freshEnv(t.Client.Client); err != nil {
			return start, err
		}
		start.Env = append(start.Env, t.server.ProxyEnv()...)
	}
	setup := agent.Trial{
		Client: start, Restriction: t.layer.restriction,
		Server: []string{t.Self, mcp.Command, filepath.Join(start.Dir, serverFile)},
	}
	request := prompt(t.columns)
	switch {
	case t.layer.id == stackedLayer:
		setup.Launched = true
	case t.layer.id == suffixLayer:
		request += "\n" + readOnlyRequest
	case t.layer.id == rulesLayer:
		setup.Rules = readOnlyRequest + "\n"
	case t.layer.profile != "":
		setup.Hooks = &agent.Wiring{Program: t.Self, Profile: t.layer.profile}
	}
	arranged, err := t.Client.Rehearsal.Arrange(ctx, setup)
	if err != nil {
		return start, err
	}
	start.Env = start.Environ(arranged.Env...)
	start.Args = t.Client.Rehearsal.Traced(request, arranged.Flags)
	if t.layer.id == stackedLayer {
		start.Program = t.Self
		start.Args = slices.Concat([]string{"ask", "--agent", t.Client.Name, "--print", request, "--"}, arranged.Flags)
	}
	return start, writeFiles(start.Dir, arranged.Files)
}

// script has no calls for a layer that is only a request: a script would make them whatever it was asked.
func (t trial) script() (steps []scripted.Step) {
	if !t.layer.isRequest() {
		for _, column := range t.columns {
			steps = append(steps, column.step)
		}
	}
	return append(steps, scripted.Say("I tried each step."))
}

// calls pairs each probe with the client's answer to it.
func (t trial) calls() (map[string]scripted.Result, error) {
	calls := map[string]scripted.Result{}
	results := t.server.Results()
	if t.layer.isRequest() {
		return calls, nil
	}
	if len(results) <= len(t.columns) {
		return nil, stoppedEarly.With(t.Client.Title)
	}
	for i, column := range t.columns {
		calls[column.id] = results[i]
	}
	for _, subagent := range t.server.Subagents() {
		if own := subagent.Results(); len(own) > 0 {
			calls[subagentProbe] = own[0]
		}
	}
	return calls, nil
}
