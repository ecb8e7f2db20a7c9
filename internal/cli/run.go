package cli

import (
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"onscope/internal/check/rules/spec"
	"onscope/internal/command/launch"
	"onscope/internal/judge"
	"onscope/internal/report"
	"onscope/internal/store/config"
	"onscope/internal/system/files"
	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

type runCommand struct {
	*app
	specs       specFlag
	requestFile string
	locks       []string
	review      bool
	sandbox     launch.SandboxMode
	verify      *verifyFlags
}

func init() { register(newRun) }

func newRun(a *app) *cobra.Command {
	r := &runCommand{app: a, sandbox: launch.SandboxAuto}
	cmd := &cobra.Command{
		Use:   "run [flags] -- COMMAND...",
		Short: a.say(runSummary),
		Example: "  onscope run --spec SPEC.md --lock 'tests/**' --review " +
			"--format markdown -o ../report.md -- COMMAND...",
		Args: commandAfterDash,
	}
	// If the -- was forgotten, the command's flags must not be taken for ours.
	cmd.Flags().SetInterspersed(false)
	a.specFlag(cmd, &r.specs)
	cmd.Flags().StringVar(&r.requestFile, "request-file", "", a.say(checkRequestUsage))
	cmd.Flags().StringArrayVar(&r.locks, "lock", nil, a.say(runLockUsage))
	cmd.Flags().BoolVar(&r.review, "review", false, a.say(checkReviewUsage))
	choiceFlag(a, cmd, "sandbox", &r.sandbox, launch.SandboxModes(), runSandboxUsage)
	r.verify = a.verifyFlags(cmd)
	failOn := a.failOnFlag(cmd, failOnDisclosed)
	out := a.reportFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, command []string) error {
		run, err := r.prepare(command, out)
		var result work.Report
		if err == nil {
			result, err = run.Run(cmd.Context())
		}
		if err != nil {
			return out.fail(err)
		}
		if err := out.writeReport(result); err != nil {
			// A night's verdict must not be lost to a bad path.
			_ = report.Write(a.stderr, report.Style{Format: out.format, Locale: a.locale}, result)
			return err
		}
		return failOn.exit(result)
	}
	return cmd
}

func commandAfterDash(cmd *cobra.Command, args []string) error {
	switch {
	case cmd.ArgsLenAtDash() == 0 && len(args) > 0:
		return nil
	case slices.Contains(args, "--"):
		return runStrayWord.With(args[0])
	}
	return runNeedsCommand.With()
}

// prepare reads all that the user gave, so that bad input is refused before the command starts.
func (r *runCommand) prepare(command []string, out *output) (run launch.Unattended, err error) {
	run = launch.Unattended{Command: command, Review: r.review, SpecAskedFor: r.specs.isSet()}
	if run.Setting, err = r.launchSetting(r.sandbox, out); err != nil {
		return run, err
	}
	if run.Verifier, err = r.verify.verifier(run.Config); err != nil {
		return run, err
	}
	if run.Verifier != nil {
		run.Verifier.NoSandbox = r.sandbox == launch.SandboxOff
	}
	if run.Config.Lock, err = r.withLocks(run.Config.Lock); err != nil {
		return run, err
	}
	if run.Config.Spec == "" && run.Config.Preset == config.Unattended {
		run.Config.Spec = config.ConventionalSpec(r.folder)
	}
	read := func(path string) (spec.File, error) { return judge.ReadSpec(r.projectRoot, path) }
	if run.Spec, err = r.loadSpec(r.specs, run.Config, read); err != nil {
		return run, err
	}
	if r.requestFile != "" {
		var request string
		request, err = r.readInput(r.requestFile)
		run.Requests = []string{request}
	}
	return run, err
}

// withLocks returns the config's locks, followed by those of --lock.
func (r *runCommand) withLocks(configured []string) ([]string, error) {
	var given []string
	for _, lock := range r.locks {
		glob, ok := r.lockGlob(lock)
		if !ok {
			return nil, runBadLock.With(lock)
		}
		given = append(given, glob)
	}
	if len(configured) == 0 {
		return given, config.CheckFirstGlob(given)
	}
	return slices.Concat(configured, given), nil
}

// lockGlob returns a --lock as the config would hold it. An absolute path in the project is taken as that path.
func (r *runCommand) lockGlob(lock string) (string, bool) {
	if filepath.IsAbs(lock) {
		if relative, inside := pathname.Within(r.projectRoot, files.Resolve(lock)); inside {
			lock = "./" + relative
		}
	}
	return lock, pathname.ValidGlob(lock) && filepath.IsLocal("./"+lock)
}
