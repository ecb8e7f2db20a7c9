package cli

import (
	"context"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/command/install"
	"onscope/internal/report"
	"onscope/internal/store/config"
	"onscope/internal/text/locale"
)

// planTimeout bounds the questions that init and uninstall put to git.
const planTimeout = time.Minute

func init() { register(newInit) }

func newInit(a *app) *cobra.Command {
	request := install.Request{Folder: a.folder, Scope: agent.Local}
	var language string
	cmd := &cobra.Command{
		Use:     "init",
		Short:   a.say(initSummary),
		Example: "  onscope init\n  onscope init --scope project --preset watch --dry-run",
		Args:    cobra.NoArgs,
	}
	a.installAgentsFlag(cmd, &request.Agents, initAgentUsage)
	choiceFlag(a, cmd, "scope", &request.Scope, agent.Scopes(), initScopeUsage)
	choiceFlag(a, cmd, "preset", &request.Preset, config.Presets(), initPresetUsage)
	cmd.Flags().StringVar(&language, "locale", "", a.say(initLocaleUsage))
	locales := cobra.FixedCompletions([]string{"en", "zh-Hant", "zh-Hans"}, cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("locale", locales)
	cmd.Flags().BoolVar(&request.PullRequestTemplate, "pr-template", false, a.say(initTemplateUsage))
	cmd.RunE = a.planned(cmd, func(ctx context.Context) (plan *install.Plan, err error) {
		if language != "" {
			if request.Locale, err = config.ParseLocale(language); err != nil {
				return nil, err
			}
			a.locale = request.Locale
		}
		if _, err := a.config(); err != nil {
			return nil, err
		}
		// A binary that cannot tell its own path is treated as a temporary one.
		request.Executable, _ = os.Executable()
		return install.PlanInit(ctx, request)
	})
	return cmd
}

func (a *app) installAgentsFlag(cmd *cobra.Command, names *[]string, usage locale.Text) {
	known := clients.All().Names()
	cmd.Flags().StringSliceVar(names, "agent", nil, a.say(usage, strings.Join(known, ", ")))
	_ = cmd.RegisterFlagCompletionFunc("agent", cobra.FixedCompletions(known, cobra.ShellCompDirectiveNoFileComp))
}

// planned adds --dry-run and the output flags, and returns a command that makes a plan, carries it out and reports it.
func (a *app) planned(
	cmd *cobra.Command, makePlan func(context.Context) (*install.Plan, error),
) func(*cobra.Command, []string) error {
	dryRun := cmd.Flags().Bool("dry-run", false, a.say(planDryRunUsage))
	out := a.outputFlags(cmd)
	return func(cmd *cobra.Command, _ []string) error {
		ctx, cancel := context.WithTimeout(cmd.Context(), planTimeout)
		defer cancel()
		plan, err := makePlan(ctx)
		if err != nil {
			return planNotCompleted.With(err)
		}
		if !*dryRun {
			if err := plan.Apply(); err != nil {
				return err
			}
		}
		return out.write(func(w io.Writer, style report.Style) error { return plan.Write(w, style, *dryRun) })
	}
}
