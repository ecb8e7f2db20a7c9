package doctor

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/wiring"
	"onscope/internal/check"
	"onscope/internal/evidence/git"
	"onscope/internal/judge/review"
	"onscope/internal/proof/rehearsal"
	"onscope/internal/proof/scripted"
	"onscope/internal/system/child"
	"onscope/internal/system/userdirs"
	"onscope/internal/system/version"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

// setup is what reading one client's settings found.
type setup struct {
	hookFiles, settingsFiles []string
	neighbours               []wiring.Neighbour
	// faults fail the guard whatever the calls showed.
	faults []error
	// broken are installations that cannot work, and suspects are other causes. Both are only warnings if the calls
	// passed, since another installation or setting has then made up for them.
	broken, suspects []error
	cautions         []error
}

func (r Request) readSetup(ctx context.Context, patient rehearsal.Client, tried trial) setup {
	survey := wiring.SurveyOf(patient.Client, r.Folder)
	found := setup{neighbours: append([]wiring.Neighbour{}, survey.Neighbours...), suspects: asErrors(survey.Altered)}
	for _, installed := range wiring.Installed(r.Folder) {
		if installed.Client.Name != patient.Name || installed.Settings == "" {
			continue
		}
		found.hookFiles = append(found.hookFiles, installed.Settings)
		found.broken = append(found.broken, asErrors(installed.Faults)...)
		found.suspects = append(found.suspects, r.programTroubles(ctx, installed.ProgramPath)...)
		if len(survey.Altered) == 0 {
			found.suspects = append(found.suspects, asErrors(installed.Drift)...)
		}
	}
	if len(found.broken) == 0 {
		found.suspects = append(found.suspects, survey.Ignored...)
	}
	if len(found.hookFiles) == 0 && !tried.hookRan {
		found.suspects = append(found.suspects, notInstalled.With(patient.Title, patient.Name))
	}
	if os.Getenv(review.Variable) != "" {
		found.suspects = append(found.suspects, reviewerMark.With(review.Variable))
	}
	diagnosis := r.diagnose(ctx, patient, agent.Examination{
		Places: wiring.PlacesAt(r.Folder), Settings: found.hookFiles,
		Finished: tried.err == nil, ExitCode: tried.exitCode, Silent: !tried.hookRan,
		SendBackLost: tried.sendBackLost,
	})
	found.settingsFiles = slices.Concat(survey.Files, diagnosis.Sources)
	found.faults = asErrors(diagnosis.Faults)
	found.cautions = asErrors(diagnosis.Cautions)
	found.suspects = slices.Concat(asErrors(diagnosis.Suspects), found.suspects)
	return found
}

// diagnose keeps the client on loopback here too, in case it is started to be asked.
func (r Request) diagnose(ctx context.Context, patient rehearsal.Client, exam agent.Examination) agent.Diagnosis {
	ctx, cancel := context.WithTimeout(ctx, patient.Timeout)
	defer cancel()
	exam.Client = agent.Invocation{Program: patient.Path, Args: r.Flags, Dir: r.Folder}
	if proxy, err := scripted.Start(patient.Client); err == nil {
		defer proxy.Close()
		exam.Client.Env = exam.Client.Environ(proxy.ProxyEnv()...)
	} else {
		exam.Finished = false
	}
	return patient.Rehearsal.Diagnose(ctx, exam)
}

// programTroubles asks the hooks' program for its version.
func (r Request) programTroubles(ctx context.Context, path string) []error {
	if path == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	ended, _ := child.Run(ctx, child.Command{Argv: []string{path, "--version"}, Env: os.Environ()})
	if strings.Contains(ended.Stdout, version.String()) {
		return nil
	}
	return []error{otherProgram.With(plain.Line(wiring.Shorten(r.Root, path)), version.String())}
}

// ownTroubles looks at the config, at git, and at the real state folder, which the rehearsals do not use.
func (r Request) ownTroubles(ctx context.Context) (problems, warnings []error) {
	if r.ConfigErr != nil {
		problems = append(problems, r.ConfigErr)
	}
	dir, err := userdirs.State()
	if err == nil {
		err = writable(dir)
	}
	if err != nil {
		problems = append(problems, stateUnwritable.With(err))
	}
	if r.lacksGit() {
		warnings = append(warnings, stubNotTried.With())
	} else if err := (git.Repo{Root: r.Root}).RequireVersion(ctx); err != nil {
		problems = append(problems, err)
	}
	warnings = append(warnings, asErrors(r.Config.Warnings)...)
	return problems, append(warnings, asErrors(check.UnknownRules(r.Config.Rules))...)
}

// writable tries the folder or, if it does not exist yet, the nearest one above it.
func writable(dir string) error {
	made, err := os.MkdirTemp(dir, ".doctor-")
	if parent := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && parent != dir {
		return writable(parent)
	}
	if err != nil {
		return err
	}
	return os.Remove(made)
}

func asErrors(messages []locale.Message) []error {
	errs := make([]error, len(messages))
	for i, message := range messages {
		errs[i] = message
	}
	return errs
}
