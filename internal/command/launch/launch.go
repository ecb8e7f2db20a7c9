// Package launch starts a client under guard: read-only for `ask`, unattended for `run`.
package launch

import (
	"context"
	"io"
	"os"
	"os/exec"

	"onscope/internal/agent"
	"onscope/internal/guard/session"
	"onscope/internal/judge/review"
	"onscope/internal/store/config"
	"onscope/internal/system/userdirs"
)

// SandboxMode says what to do about the operating system's sandbox.
type SandboxMode string

// With SandboxAuto a launch goes ahead without a sandbox, and says so; with SandboxRequire it is refused.
const (
	SandboxAuto    SandboxMode = "auto"
	SandboxRequire SandboxMode = "require"
	SandboxOff     SandboxMode = "off"
)

// SandboxModes lists the modes, the default first.
func SandboxModes() []SandboxMode { return []SandboxMode{SandboxAuto, SandboxRequire, SandboxOff} }

// Setting is what `ask` and `run` have in common.
type Setting struct {
	Root, StateDir string
	Config         config.Config
	Sandbox        SandboxMode
	// The command gets these streams. A file is handed over as it is, so a terminal stays one.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Warn tells the user something before the command starts, or after it has ended.
	Warn func(error)
	// Asking is told the size of each question that goes to a reviewer.
	Asking func(bytes int)
}

// setup returns what a client needs in order to report to a launch.
func (s Setting) setup(record *session.Launch, argv []string) (agent.LaunchSetup, error) {
	if _, err := exec.LookPath(argv[0]); err != nil {
		return agent.LaunchSetup{}, programMissing.With(argv[0])
	}
	self, err := os.Executable()
	if err != nil {
		return agent.LaunchSetup{}, err
	}
	dir, err := os.Getwd()
	setup := agent.LaunchSetup{
		Command: agent.Invocation{Program: argv[0], Args: argv[1:], Dir: dir},
		Root:    s.Root,
		Wiring: agent.Wiring{
			Program: self, Run: record.ID, Locale: s.Config.Language(), Reviews: s.Config.Preset.Reviews(),
		},
		HookEnv: []string{
			session.LaunchVariable + "=" + record.ID, userdirs.StateVariable + "=" + s.StateDir, review.Variable + "=",
		},
		Scratch: record.Dir(),
	}
	setup.Command.Env = setup.Command.Environ(setup.HookEnv...)
	return setup, err
}

// prepare asks a client for its command, and passes on what that cannot promise.
func (s Setting) prepare(ctx context.Context, client *agent.Client, setup agent.LaunchSetup) (agent.Launch, error) {
	prepared, err := client.Launch.Prepare(ctx, setup)
	if err != nil {
		return prepared, err
	}
	for _, caveat := range prepared.Caveats {
		s.Warn(caveat)
	}
	return prepared, nil
}

// ownOutputs returns the files that our stdout and stderr were redirected to. Writing them is the user's doing.
func (s Setting) ownOutputs() (outputs []os.FileInfo) {
	for _, stream := range []io.Writer{s.Stdout, s.Stderr, os.Stdout} {
		if file, ok := stream.(*os.File); ok {
			if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
				outputs = append(outputs, info)
			}
		}
	}
	return outputs
}

func isAmong(outputs []os.FileInfo, path string) bool {
	for _, output := range outputs {
		if info, err := os.Lstat(path); err == nil && os.SameFile(info, output) {
			return true
		}
	}
	return false
}
