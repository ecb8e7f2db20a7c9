// Package doctor proves, with the user's real client and real settings, that the installed guard fires.
//
// Only real calls can pass it. Reading the set-up serves to name the cause when they fail.
package doctor

import (
	"context"
	"slices"
	"sync"
	"time"

	"onscope/internal/agent/wiring"
	"onscope/internal/proof/rehearsal"
	"onscope/internal/store/config"
	"onscope/internal/system/sandbox"
	"onscope/internal/text/locale"
)

const (
	// ReportVersion is the version of doctor's JSON.
	ReportVersion = 1
	// Timeout bounds one run of a client.
	Timeout = 30 * time.Second
)

// Diagnosis says whether the guard fires.
type Diagnosis string

// The verdicts, the best first.
const (
	Holds Diagnosis = "holds"
	// Unproven means that the client could not be run to its end.
	Unproven Diagnosis = "unproven"
	Fails    Diagnosis = "fails"
)

// Report is doctor's result.
type Report struct {
	Version int       `json:"version"`
	Verdict Diagnosis `json:"verdict"`
	Clients []Checkup `json:"clients"`
	// Problems fail the guard on every client, and Warnings are about them all.
	Problems []string `json:"problems"`
	Warnings []string `json:"warnings"`

	Preset      config.Preset   `json:"preset"`
	ConfigFiles []string        `json:"config_files"`
	Sandbox     sandbox.Backend `json:"sandbox,omitempty"`
}

// Checkup is the result for one client.
type Checkup struct {
	Agent         string    `json:"agent"`
	Client        string    `json:"client"`
	ClientVersion string    `json:"client_version,omitempty"`
	Verdict       Diagnosis `json:"verdict"`
	Proofs        []Proof   `json:"proofs"`
	// Problems each name a cause and its fix.
	Problems []string `json:"problems"`
	Warnings []string `json:"warnings"`
	// HookFiles hold onscope's hooks, and are among the SettingsFiles.
	HookFiles     []string           `json:"hook_files"`
	SettingsFiles []string           `json:"settings_files"`
	OtherHooks    []wiring.Neighbour `json:"other_hooks"`
}

// Request says what to examine.
type Request struct {
	// Folder is where the clients are started: Root, or a folder below it.
	Root, Folder string
	Config       config.Loaded
	ConfigErr    error
	// Flags are passed to each client.
	Flags  []string
	Locale locale.Locale
}

// Run examines the clients side by side.
func Run(ctx context.Context, request Request, patients []rehearsal.Client) Report {
	report := Report{
		Version: ReportVersion, Verdict: Holds, Clients: make([]Checkup, len(patients)),
		Preset: request.Config.Preset, ConfigFiles: request.shorten(request.Config.Files),
	}
	var running sync.WaitGroup
	for i, patient := range patients {
		running.Go(func() { report.Clients[i] = request.examine(ctx, patient) })
	}
	problems, warnings := request.ownTroubles(ctx)
	var err error
	if report.Sandbox, err = sandbox.Detect(ctx); err != nil {
		warnings = append(warnings, noSandbox.With(err))
	}
	report.Problems = request.say(problems)
	report.Warnings = request.say(warnings)
	running.Wait()
	for _, worse := range []Diagnosis{Unproven, Fails} {
		if slices.ContainsFunc(report.Clients, func(checkup Checkup) bool { return checkup.Verdict == worse }) {
			report.Verdict = worse
		}
	}
	if len(problems) > 0 {
		report.Verdict = Fails
	}
	return report
}

func (r Request) examine(ctx context.Context, patient rehearsal.Client) Checkup {
	checkup := Checkup{Agent: patient.Name, Client: patient.Title, Verdict: Holds}
	var running sync.WaitGroup
	// A client that cannot tell its version fails the trial too, which says more.
	running.Go(func() { checkup.ClientVersion, _ = patient.Version(ctx) })
	tried := r.try(ctx, patient)
	running.Wait()
	found := r.readSetup(ctx, patient, tried)
	checkup.Proofs = tried.proofs
	checkup.OtherHooks = found.neighbours
	checkup.HookFiles = r.shorten(found.hookFiles)
	checkup.SettingsFiles = r.shorten(found.settingsFiles)

	problems := found.faults
	warnings := found.cautions
	switch failed := slices.ContainsFunc(tried.proofs, func(proof Proof) bool { return !proof.Passed }); {
	case tried.err != nil && len(problems)+len(found.broken) == 0:
		checkup.Verdict = Unproven
		problems = []error{tried.err}
		warnings = slices.Concat(found.suspects, warnings)
	case tried.err != nil || failed:
		if problems = slices.Concat(problems, found.broken, tried.causes, found.suspects); len(problems) == 0 {
			problems = []error{tried.unexplained(patient.Title)}
		}
		checkup.Verdict = Fails
	default:
		if warnings = slices.Concat(found.broken, found.suspects, warnings); len(problems) > 0 {
			checkup.Verdict = Fails
		}
	}
	checkup.Problems = r.say(problems)
	checkup.Warnings = r.say(warnings)
	return checkup
}

// say translates messages, and drops those that two installations share.
func (r Request) say(messages []error) []string {
	said := []string{}
	for _, message := range messages {
		if text := locale.Explain(message, r.Locale); !slices.Contains(said, text) {
			said = append(said, text)
		}
	}
	return said
}

func (r Request) shorten(paths []string) []string {
	short := make([]string, len(paths))
	for i, path := range paths {
		short[i] = wiring.Shorten(r.Root, path)
	}
	return short
}
