package cli

import (
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/command/launch"
	"onscope/internal/report"
	"onscope/internal/system/userdirs"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	askSummary      = locale.T("Hold a read-only session, and end with evidence of what changed", "進行唯讀工作階段，結束時提出有無變更的證據", "进行只读会话，结束时给出有无更改的证据")
	askProfileUsage = locale.T("the `profile` of allowed tools (default: from the config): %s", "允許使用哪些工具的`權限組合`（預設依設定檔）：%s", "允许使用哪些工具的`权限方案`（默认依配置文件）：%s")
	askAgentUsage   = locale.T("the `client` to start (default: the first on PATH): %s", "要啟動的`用戶端`（預設為 PATH 上找到的第一個）：%s", "要启动的`客户端`（默认为 PATH 上找到的第一个）：%s")
	askSandboxUsage = locale.T("`whether` the operating system keeps the project unwritable: %s", "`是否`由作業系統讓專案保持唯讀：%s", "`是否`由操作系统让项目保持只读：%s")
	askPlanUsage    = locale.T("start in the client's plan mode", "以用戶端的計畫模式啟動", "以客户端的计划模式启动")
	askPrintUsage   = locale.T("print one answer and end", "輸出一則回答後結束", "输出一条回答后结束")
	askNeedsPrompt  = locale.T("--print needs a question, as an argument or on stdin", "--print 需要問題，請以引數或 stdin 提供", "--print 需要问题，请通过参数或 stdin 提供")
)

func init() { register((*app).askCommand) }

func (a *app) askCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "ask [flags] [PROMPT] [-- CLIENT-ARGS]",
		Short:   a.say(askSummary),
		Example: "  onscope ask\n  onscope ask --print \"Why does the login test fail?\"\n  onscope ask --profile strict --sandbox require -- --restricted",
	}
	var ask launch.Ask
	var agentName string
	mode := launch.SandboxAuto
	choiceFlag(a, cmd, "profile", &ask.Profile, work.ProfileNames(), askProfileUsage)
	choiceFlag(a, cmd, "agent", &agentName, clients.With(agent.HasLaunch).Names(), askAgentUsage)
	choiceFlag(a, cmd, "sandbox", &mode, launch.SandboxModes(), askSandboxUsage)
	cmd.Flags().BoolVar(&ask.Plan, "plan", false, a.say(askPlanUsage))
	cmd.Flags().BoolVarP(&ask.Print, "print", "p", false, a.say(askPrintUsage))
	out := a.outputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			args, ask.ClientArgs = args[:dash], args[dash:]
		}
		if ask.Prompt = strings.Join(args, " "); ask.Print && ask.Prompt == "" && len(ask.ClientArgs) == 0 && isTerminal(a.stdin) {
			return usageError(cmd, askNeedsPrompt.With())
		}
		if ask.Setting, err = a.launchSetting(mode, out); err != nil {
			return err
		}
		if ask.Profile == "" {
			ask.Profile = ask.Config.Ask.Profile
		}
		if ask.Client, err = clientToAsk(agentName); err != nil {
			return err
		}
		ask.Progress = a.snapshotProgress
		receipt, err := ask.Run(cmd.Context())
		if err != nil {
			return err
		}
		return a.showReceipt(receipt, out)
	}
	return cmd
}

func clientToAsk(name string) (*agent.Client, error) {
	if name != "" {
		return clients.With(agent.HasLaunch).Find(name)
	}
	return clients.With(agent.HasLaunch).FirstInstalled()
}

// launchSetting returns what ask and run share.
func (a *app) launchSetting(mode launch.SandboxMode, out *output) (launch.Setting, error) {
	loaded, err := a.config()
	if err != nil {
		return launch.Setting{}, err
	}
	setting := launch.Setting{
		Root: a.projectRoot, Config: loaded.Config, Sandbox: mode,
		Stdin: a.stdin, Stdout: a.stdout, Stderr: a.stderr, Warn: a.warn, Asking: a.sayAsking,
	}
	// The hook must speak our language, whatever environment the client gives it.
	setting.Config.Locale = a.locale
	if out.format != report.Text && out.toStdout() {
		setting.Stdout = a.stderr
	}
	setting.StateDir, err = userdirs.State()
	return setting, err
}

// showReceipt keeps the text on stderr, so that stdout holds the answer alone.
func (a *app) showReceipt(receipt launch.Receipt, out *output) error {
	var err error
	if out.format != report.Text || out.path != "" {
		err = out.write(receipt.Write)
	}
	if err != nil || out.format == report.Text && out.path == "" {
		if terminal, ok := a.stderr.(*os.File); ok {
			// What is no terminal has no width.
			receipt.Columns, _, _ = term.GetSize(int(terminal.Fd()))
		}
		// With stderr gone there is nobody left to tell, and the exit code still stands.
		_ = receipt.Write(a.stderr, report.Style{Format: report.Text, Locale: a.locale, Color: wantsColor(a.stderr)})
	}
	if err != nil {
		a.warn(err)
	}
	switch outcome := receipt.Outcome(); {
	case outcome == launch.Changed:
		return exitOpen
	case outcome == launch.Incomplete, err != nil:
		return exitNoVerdict
	}
	return nil
}
