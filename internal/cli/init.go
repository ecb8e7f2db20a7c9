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

var (
	initSummary = locale.T("Wire the hooks, the rules and /ask into your coding agents",
		"將 hook、規則與 /ask 安裝到你的 coding agent", "将 hook、规则与 /ask 安装到你的 coding agent")
	initAgentUsage = locale.T("the `client`, one flag for each: %s (default: those on this machine)",
		"`用戶端`，可重複指定：%s（預設：這台電腦上有的）", "`客户端`，可重复指定：%s（默认：这台电脑上有的）")
	initScopeUsage = locale.T("the `scope`: %s (you in this project, the team, or you everywhere)",
		"安裝`範圍`：%s（依序為：你在這個專案、整個團隊、你的所有專案）", "安装`范围`：%s（依次为：你在这个项目、整个团队、你的所有项目）")
	initPresetUsage = locale.T("save this `preset` in the scope's config: %s", "將這個 `preset` 存入該範圍的設定檔：%s", "将这个 `preset` 存入该范围的配置文件：%s")
	initLocaleUsage = locale.T("save this `language` in the scope's config: en, zh-Hant, zh-Hans",
		"將這個`語言`存入該範圍的設定檔：en、zh-Hant、zh-Hans", "将这个`语言`存入该范围的配置文件：en、zh-Hant、zh-Hans")
	initTemplateUsage = locale.T("add the SCOPE-DELTA field to the pull request template",
		"在 pull request 範本中加入 SCOPE-DELTA 欄位", "在 pull request 模板中加入 SCOPE-DELTA 字段")
	planDryRunUsage  = locale.T("show the changes as a diff, and write nothing", "以 diff 顯示變更，不寫入任何東西", "以 diff 显示变更，不写入任何内容")
	planNotCompleted = locale.T("%v\nNothing was changed.", "%v\n沒有做任何變更。", "%v\n没有做任何变更。")
)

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
	_ = cmd.RegisterFlagCompletionFunc("locale", cobra.FixedCompletions([]string{"en", "zh-Hant", "zh-Hans"}, cobra.ShellCompDirectiveNoFileComp))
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
func (a *app) planned(cmd *cobra.Command, makePlan func(context.Context) (*install.Plan, error)) func(*cobra.Command, []string) error {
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
