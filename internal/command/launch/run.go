package launch

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/evidence/change"
	"onscope/internal/guard/session"
	"onscope/internal/judge"
	"onscope/internal/judge/verify"
	"onscope/internal/store/config"
	"onscope/internal/work"
)

// Unattended is a run that nobody watches.
type Unattended struct {
	Setting
	Command []string
	// Spec may be nil. SpecAskedFor is set if it was named for this run, so that leaving it unchecked is no verdict.
	Spec         *work.Spec
	SpecAskedFor bool
	Requests     []string
	// Review asks for the blind reviewer at the end.
	Review bool
	// Verifier, if set, runs the user's own check once the command has ended.
	Verifier *verify.Verifier
}

// started is a run whose command is ready, with what the final check will need.
type started struct {
	Unattended
	start  time.Time
	record *session.Launch
	watch  change.Watch
	// client is nil if the command is not one that onscope knows.
	client *agent.Client
	launch agent.Launch
	locks  confinement
	// gaps are the promises that were known to be out of reach before the start.
	gaps []work.Gap
}

// Run runs the command under guard, and judges its work however it ends. After an error the command never started.
func (u Unattended) Run(ctx context.Context) (work.Report, error) {
	signals := newRelay()
	defer signals.close()
	if u.Config.Preset == config.Off {
		// Whoever types `onscope run` wants the guard.
		u.Config.Preset = config.Default().Preset
	}
	// The command was given work to do, and no person is there to type "do:".
	u.Config.Ask.Default = false
	record, err := session.NewLaunch(u.StateDir, session.LaunchSettings{
		Root: u.Root, Config: u.Config, Spec: u.Spec, Requests: u.Requests,
	})
	if err != nil {
		return work.Report{}, err
	}
	defer record.Close()
	run := &started{Unattended: u, start: time.Now(), record: record}
	before, stop := signals.interruptible(ctx)
	defer stop()
	for _, step := range []func(context.Context) error{run.mountLocks, run.addHooks, run.takeBaseline} {
		if err := step(before); err != nil {
			return work.Report{}, err
		}
	}
	exitCode, err := signals.execute(u.Setting, run.launch, run.locks)
	if err != nil {
		return work.Report{}, err
	}
	after, stop := signals.interruptible(ctx)
	defer stop()
	return run.finalCheck(after, exitCode, signals.relayed), nil
}

func (r *started) mountLocks(ctx context.Context) error {
	locks, err := r.confineLocks(ctx)
	switch {
	case err == nil:
		r.locks = locks
	case r.Sandbox == SandboxRequire:
		return sandboxRequired.With(err)
	default:
		r.gaps = append(r.gaps, work.Gap{Check: "guard", Reason: locksNotMounted.With(err)})
		r.Warn(locksNotMounted.With(err))
	}
	return nil
}

func (r *started) addHooks(ctx context.Context) error {
	client, position := findClient(r.Command)
	setup, err := r.setup(r.record, r.Command[position:])
	// Any other command still gets the environment, through which installed hooks find this run.
	if r.launch = (agent.Launch{Invocation: setup.Command}); err != nil || client == nil {
		return err
	}
	r.client = client
	if r.launch, err = r.prepare(ctx, client, setup); err != nil {
		return err
	}
	for _, caveat := range r.launch.Caveats {
		r.gaps = append(r.gaps, work.Gap{Check: "guard", Reason: caveat})
	}
	if position > 0 {
		r.launch.Program = r.Command[0]
		r.launch.Args = slices.Concat(r.Command[1:position+1], r.launch.Args)
	}
	return nil
}

func (r *started) takeBaseline(ctx context.Context) error {
	r.watch = r.record.Watch(r.StateDir)
	if err := r.watch.Add(ctx, r.Root); err != nil {
		return err
	}
	watched := judge.WatchedFiles(r.Root, r.Config)
	if r.Spec != nil {
		// Git may ignore the spec, or it may lie outside the project.
		for _, file := range r.Spec.Files {
			path := file.Path
			if !filepath.IsAbs(path) {
				path = filepath.Join(r.Root, path)
			}
			watched = append(watched, path)
		}
	}
	return r.watch.AddFiles(watched)
}

// findClient returns the client that a command starts, and its position: also behind `timeout 8h` and the like.
func findClient(command []string) (*agent.Client, int) {
	wrappers := []string{
		"env", "timeout", "gtimeout", "nice", "ionice", "nohup", "time", "stdbuf", "caffeinate", "systemd-inhibit",
	}
	if !slices.Contains(wrappers, programName(command[0])) {
		command = command[:1]
	}
	for position, word := range command {
		for _, client := range clients.With(agent.HasLaunch) {
			if programName(word) == client.Program && !strings.Contains(word, "=") {
				return client, position
			}
		}
	}
	return nil, 0
}

func programName(path string) string {
	name := filepath.Base(path)
	if extension := filepath.Ext(name); slices.Contains([]string{".exe", ".cmd"}, strings.ToLower(extension)) {
		return strings.TrimSuffix(name, extension)
	}
	return name
}
