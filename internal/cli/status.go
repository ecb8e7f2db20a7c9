package cli

import (
	"github.com/spf13/cobra"

	"onscope/internal/agent/wiring"
	"onscope/internal/command/status"
	"onscope/internal/guard/session"
	"onscope/internal/system/userdirs"
)

func init() { register(newStatus) }

func newStatus(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "status", Short: a.say(statusSummary), Args: cobra.NoArgs}
	out := a.outputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		loaded, configErr := a.config()
		state := status.Status{
			Root: a.projectRoot, Installed: wiring.Installed(a.folder), Config: loaded, ConfigError: configErr,
		}
		if stateDir, err := userdirs.State(); err == nil {
			state.StateDir = stateDir
			state.Seen = session.LastSeen(stateDir, a.projectRoot)
			state.Owed, state.OwedError = a.ledger(stateDir).List(cmd.Context())
		}
		if err := out.write(state.Write); err != nil {
			return err
		}
		return configErr
	}
	return cmd
}
