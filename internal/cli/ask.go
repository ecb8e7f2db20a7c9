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
	"onscope/internal/work"
)

func init() { register((*app).askCommand) }

func (a *app) askCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ask [flags] [PROMPT] [-- CLIENT-ARGS]",
		Short: a.say(askSummary),
		Example: "  onscope ask\n" +
			"  onscope ask --print \"Why does the login test fail?\"\n" +
			"  onscope ask --profile strict --sandbox require -- --restricted",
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
			ask.ClientArgs = args[dash:]
			args = args[:dash]
		}
		ask.Prompt = strings.Join(args, " ")
		if ask.Print && ask.Prompt == "" && len(ask.ClientArgs) == 0 && isTerminal(a.stdin) {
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
	plainOutput := out.format == report.Text && out.path == ""
	if err != nil || plainOutput {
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
