package cli

import (
	"context"

	"github.com/spf13/cobra"

	"onscope/internal/agent"
	"onscope/internal/command/install"
)

func init() { register(newUninstall) }

func newUninstall(a *app) *cobra.Command {
	var (
		agents []string
		scope  agent.Scope
	)
	cmd := &cobra.Command{
		Use:     "uninstall",
		Short:   a.say(uninstallSummary),
		Example: "  onscope uninstall\n  onscope uninstall --scope user --dry-run",
		Args:    cobra.NoArgs,
	}
	a.installAgentsFlag(cmd, &agents, uninstallAgentUsage)
	choiceFlag(a, cmd, "scope", &scope, agent.Scopes(), uninstallScopeUsage)
	cmd.RunE = a.planned(cmd, func(ctx context.Context) (*install.Plan, error) {
		return install.PlanUninstall(ctx, a.folder, scope, agents)
	})
	return cmd
}
