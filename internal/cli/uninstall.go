package cli

import (
	"context"

	"github.com/spf13/cobra"

	"onscope/internal/agent"
	"onscope/internal/command/install"
	"onscope/internal/text/locale"
)

var (
	uninstallSummary    = locale.T("Take out what init wrote, and restore what was there", "移除 init 寫入的內容，還原成原本的樣子", "移除 init 写入的内容，还原成原来的样子")
	uninstallAgentUsage = locale.T("the `client`, one flag for each: %s (default: all)",
		"`用戶端`，可重複指定：%s（預設：全部）", "`客户端`，可重复指定：%s（默认：全部）")
	uninstallScopeUsage = locale.T("the `scope`: %s (default: local or, if nothing is there, project)",
		"`範圍`：%s（預設：local；若該處沒有安裝則為 project）", "`范围`：%s（默认：local；若该处没有安装则为 project）")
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
