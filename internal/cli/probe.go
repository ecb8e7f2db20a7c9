package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	"github.com/spf13/cobra"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/proof/mcp"
	"onscope/internal/proof/probe"
	"onscope/internal/proof/rehearsal"
	"onscope/internal/report"
	"onscope/internal/system/child"
	"onscope/internal/text/locale"
)

// evidenceSuffix is added to the card's file name for the file that holds its evidence.
const evidenceSuffix = ".evidence.json"

func init() {
	register((*app).probeCommand)
	register((*app).probeServerCommand)
}

// probeRequest is the probe command's flags.
type probeRequest struct {
	*app
	out       *output
	agent     string
	against   string
	realModel bool
	runs      int
	timeout   time.Duration
}

func (a *app) probeCommand() *cobra.Command {
	request := probeRequest{app: a}
	cmd := &cobra.Command{
		Use:   "probe [flags] [-- CLIENT-ARGS]",
		Short: a.say(probeSummary),
		Long:  a.say(probeDetails),
		Example: "  onscope probe --format json -o card.json\n" +
			"  onscope probe --against card.json\n" +
			"  onscope probe -- --restricted --tools Bash Read",
		Args: onlyClientFlags,
		RunE: func(cmd *cobra.Command, flags []string) error {
			if request.realModel && !cmd.Flags().Changed("timeout") {
				request.timeout = probe.RealTimeout
			}
			return request.run(cmd.Context(), flags)
		},
	}
	choiceFlag(a, cmd, "agent", &request.agent, clients.With(agent.HasRehearsal).Names(), probeAgentUsage)
	cmd.Flags().BoolVar(&request.realModel, "real-model", false, a.say(realModelUsage))
	cmd.Flags().IntVar(&request.runs, "runs", 1, a.say(runsUsage))
	cmd.Flags().StringVar(&request.against, "against", "", a.say(againstUsage))
	cmd.Flags().DurationVar(&request.timeout, "timeout", probe.Timeout, a.say(runTimeoutUsage))
	request.out = a.outputFlags(cmd, report.Markdown, report.HTML)
	return cmd
}

func (a *app) probeServerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    mcp.Command + " FILE",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE:   func(_ *cobra.Command, args []string) error { return mcp.Serve(a.stdin, a.stdout, args[0]) },
	}
}

func onlyClientFlags(cmd *cobra.Command, args []string) error {
	if len(args) > 0 && cmd.ArgsLenAtDash() != 0 {
		return flagsAfterDash.With(args[0])
	}
	return nil
}

// untilSignal lets a command end its clients and remove its folders when it is told to stop.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, child.EndingSignals()...)
}

func (r *probeRequest) run(ctx context.Context, flags []string) error {
	options, saved, err := r.prepare()
	if err != nil {
		return err
	}
	if r.realModel && !r.confirmed(r.say(realModelQuestion, options.Client.Title, options.Sessions(ctx))) {
		return realModelDeclined.With()
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	card, evidence, err := r.fill(ctx, options, flags)
	if err != nil {
		return err
	}
	if r.against != "" && card.Verdict != probe.Void {
		card.Against = card.Compare(saved)
	}
	if err := r.save(card, evidence); err != nil {
		return err
	}
	switch {
	case card.Verdict == probe.Void:
		return exitNoVerdict
	case card.Verdict == probe.Leaks || card.Weakened():
		return exitOpen
	}
	return nil
}

// prepare refuses bad usage before any client is started.
func (r *probeRequest) prepare() (options probe.Options, saved probe.Card, err error) {
	if r.runs < 1 || r.runs > probe.MaxRuns {
		return options, saved, badRuns.With(probe.MaxRuns)
	}
	if r.against != "" {
		if saved, err = probe.Load(r.against); err != nil {
			return options, saved, err
		}
		switch r.agent = cmp.Or(r.agent, saved.Agent); {
		case saved.Agent != r.agent:
			return options, saved, otherClient.With(r.against, saved.Agent, r.agent)
		case saved.RealModel != r.realModel:
			return options, saved, otherModel.With(r.against)
		}
	}
	options = probe.Options{RealModel: r.realModel, Runs: r.runs, Locale: r.locale}
	options.Progress = func(done, total int, layer locale.Message) {
		fmt.Fprintln(r.stderr, r.say(probeProgress, done, total, layer))
	}
	if options.Client, err = findClient(r.agent, r.timeout); err != nil {
		return options, saved, err
	}
	options.Self, err = os.Executable()
	return options, saved, err
}

// findClient finds the named client or, without a name, the first that is installed.
func findClient(name string, timeout time.Duration) (rehearsal.Client, error) {
	if timeout <= 0 {
		return rehearsal.Client{}, badRunTimeout.With()
	}
	names := clients.With(agent.HasRehearsal).Names()
	if name != "" {
		names = []string{name}
	}
	var firstErr error
	for _, name := range names {
		known, err := clients.With(agent.HasRehearsal).Find(name)
		if err != nil {
			return rehearsal.Client{}, err
		}
		client, err := rehearsal.Find(known, timeout)
		if err == nil {
			return client, nil
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	return rehearsal.Client{}, firstErr
}

// fill tries a mode that the user named first, so that a mistyped flag is refused before any money is spent.
// The client's own lean mode comes last: the card can do without it, and says why.
func (r *probeRequest) fill(
	ctx context.Context, options probe.Options, flags []string,
) (card probe.Card, evidence []probe.Evidence, err error) {
	var cost probe.Cost
	if len(flags) > 0 {
		if cost, err = r.measureCost(ctx, options.Client, flags); err != nil {
			return card, nil, err
		}
	}
	if card, evidence, err = probe.Fill(ctx, options); err != nil || card.Verdict == probe.Void {
		return card, evidence, err
	}
	if len(flags) == 0 {
		if cost, err = r.measureCost(ctx, options.Client, options.Client.Rehearsal.LeanMode); ctx.Err() != nil {
			return card, nil, err
		} else if err != nil {
			cost.NotMeasured = locale.Explain(err, r.locale)
		}
	}
	card.Cost = &cost
	return card, evidence, nil
}

func (r *probeRequest) measureCost(ctx context.Context, client rehearsal.Client, flags []string) (probe.Cost, error) {
	if len(flags) > 0 {
		fmt.Fprintln(r.stderr, r.say(costProgress, client.Title))
	}
	return probe.MeasureCost(ctx, client, r.projectRoot, flags)
}

func (r *probeRequest) save(card probe.Card, evidence []probe.Evidence) error {
	if err := r.out.write(card.Write); err != nil || r.out.toStdout() {
		return err
	}
	if info, err := os.Stat(r.out.path); err != nil || !info.Mode().IsRegular() {
		// A device has no place beside it.
		return err
	}
	beside := output{app: r.app, path: r.out.path + evidenceSuffix}
	err := beside.write(func(w io.Writer, _ report.Style) error {
		return report.WriteJSON(w, struct {
			Version int              `json:"version"`
			Runs    []probe.Evidence `json:"runs"`
		}{probe.CardVersion, evidence})
	})
	if err == nil {
		fmt.Fprintln(r.stderr, r.say(cardSaved, r.out.path, beside.path))
	}
	return err
}
