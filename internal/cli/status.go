package cli

import (
	"github.com/spf13/cobra"

	"onscope/internal/agent/wiring"
	"onscope/internal/command/status"
	"onscope/internal/guard/session"
	"onscope/internal/system/userdirs"
	"onscope/internal/text/locale"
)

var statusSummary = locale.T("Show what is installed, the effective config and the last event seen",
	"顯示已安裝的項目、實際生效的設定，以及最近收到的事件", "显示已安装的项目、实际生效的配置，以及最近收到的事件")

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
			state.StateDir, state.Seen = stateDir, session.LastSeen(stateDir, a.projectRoot)
			state.Owed, state.OwedError = a.ledger(stateDir).List(cmd.Context())
		}
		if err := out.write(state.Write); err != nil {
			return err
		}
		return configErr
	}
	return cmd
}
