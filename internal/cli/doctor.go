package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/proof/doctor"
	"onscope/internal/proof/rehearsal"
	"onscope/internal/report"
	"onscope/internal/text/locale"
)

func init() { register((*app).doctorCommand) }

func (a *app) doctorCommand() *cobra.Command {
	var (
		name    string
		timeout time.Duration
	)
	cmd := &cobra.Command{
		Use:     "doctor [flags] [-- CLIENT-ARGS]",
		Short:   a.say(doctorSummary),
		Long:    a.say(doctorDetails),
		Example: "  onscope doctor\n  onscope doctor --format json -o doctor.json",
		Args:    onlyClientFlags,
	}
	choiceFlag(a, cmd, "agent", &name, clients.With(agent.HasRehearsal).Names(), doctorAgentUsage)
	cmd.Flags().DurationVar(&timeout, "timeout", doctor.Timeout, a.say(runTimeoutUsage))
	out := a.outputFlags(cmd, report.Markdown)
	cmd.RunE = func(cmd *cobra.Command, flags []string) error {
		patients, absent, err := a.patients(name, timeout)
		switch {
		case err != nil:
			return err
		case len(flags) > 0 && len(patients) > 1:
			return flagsNeedAgent.With()
		}
		var titles []string
		for _, patient := range patients {
			titles = append(titles, patient.Title)
		}
		fmt.Fprintln(a.stderr, a.say(doctorStarting, strings.Join(titles, ", ")))
		ctx, stop := untilSignal(cmd.Context())
		defer stop()
		request := doctor.Request{
			Root: a.projectRoot, Folder: a.folder,
			Config: a.loaded, ConfigErr: a.configErr, Flags: flags, Locale: a.locale,
		}
		result := doctor.Run(ctx, request, patients)
		result.Warnings = append(result.Warnings, absent...)
		if err := out.write(result.Write); err != nil {
			return err
		}
		return doctorExit(result.Verdict)
	}
	return cmd
}

func doctorExit(verdict doctor.Diagnosis) exitCode {
	switch verdict {
	case doctor.Fails:
		return exitOpen
	case doctor.Unproven:
		return exitNoVerdict
	}
	return exitClean
}

// patients returns the named client, or else those that doctor chooses.
// A team's settings may hold hooks for a client that this user lacks or never uses, which is only worth a warning.
func (a *app) patients(name string, timeout time.Duration) (patients []rehearsal.Client, absent []string, err error) {
	names := []string{name}
	if name == "" {
		chosen, passedOver := doctor.Choose(a.folder)
		names = chosen.Names()
		for _, reason := range passedOver {
			absent = append(absent, reason.In(a.locale))
		}
	}
	for _, name := range names {
		var patient rehearsal.Client
		if patient, err = findClient(name, timeout); err != nil {
			absent = append(absent, locale.Explain(err, a.locale))
			continue
		}
		patients = append(patients, patient)
	}
	if len(patients) == 0 {
		return nil, nil, err
	}
	return patients, absent, nil
}
