package cli

import (
	"github.com/spf13/cobra"

	"onscope/internal/system/sandbox"
)

func init() { register((*app).sandboxHelperCommand) }

func (a *app) sandboxHelperCommand() *cobra.Command {
	return &cobra.Command{
		Use:                sandbox.HelperCommand,
		Hidden:             true,
		DisableFlagParsing: true,
		RunE:               func(_ *cobra.Command, args []string) error { return sandbox.Helper(args, a.stdout) },
	}
}
