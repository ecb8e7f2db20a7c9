package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/guard"
)

func init() { register(newHook) }

// newHook gives the hook its place in the help. Clients' calls go straight from main to the guard.
func newHook(a *app) *cobra.Command {
	return &cobra.Command{
		Use:                   "hook AGENT [--event E] [--profile P] [--run ID]",
		Short:                 a.say(hookSummary),
		ValidArgs:             clients.With(agent.HasHooks).Names(),
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if slices.Contains(args, "--help") || slices.Contains(args, "-h") {
				return cmd.Help()
			}
			return exitCode(guard.Main(args, a.stdin, a.stdout, a.stderr))
		},
	}
}
