package cli

import (
	"github.com/spf13/cobra"

	"onscope/internal/command/demo"
)

func init() { register(newDemo) }

func newDemo(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: a.say(demoSummary),
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return demo.Play(cmd.Context(), a.stdout, a.textStyle())
		},
	}
}
