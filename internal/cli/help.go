package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"onscope/internal/text/locale"
)

var (
	helpSummary       = locale.T("Show help", "顯示說明", "显示帮助")
	versionSummary    = locale.T("Show the version", "顯示版本", "显示版本")
	completionSummary = locale.T("Print a completion script for bash, zsh, fish or PowerShell",
		"輸出 bash、zsh、fish 或 PowerShell 的自動完成指令碼", "输出 bash、zsh、fish 或 PowerShell 的自动补全脚本")
	badUsage = locale.T("%v; see `%s --help`", "%v；請參閱 `%s --help`", "%v；请参阅 `%s --help`")

	// helpHeadings are the fixed words of cobra's usage template.
	helpHeadings = []locale.Text{
		locale.T("Usage:", "用法：", "用法："),
		locale.T("Examples:", "範例：", "示例："),
		locale.T("Available Commands:", "指令：", "命令："),
		locale.T("Global Flags:", "共用選項：", "通用选项："),
		locale.T("Flags:", "選項：", "选项："),
		locale.T(`Use "`, `執行 "`, `运行 "`),
		locale.T("for more information about a command.", "可查看各指令的說明。", "可查看各命令的帮助。"),
	}
)

// translateHelp puts the words that cobra supplies into the user's language, and points each usage error at the help.
func (a *app) translateHelp(root *cobra.Command) {
	var replacements []string
	for _, heading := range helpHeadings {
		replacements = append(replacements, heading.In(locale.English), a.say(heading))
	}
	root.SetUsageTemplate(strings.NewReplacer(replacements...).Replace(root.UsageTemplate()))
	root.PersistentFlags().BoolP("help", "h", false, a.say(helpSummary))
	root.Flags().Bool("version", false, a.say(versionSummary))
	root.SetFlagErrorFunc(usageError)
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Short = a.say(helpSummary)
		case "completion":
			command.Short = a.say(completionSummary)
		}
		hintAtHelp(command)
	}
}

func hintAtHelp(command *cobra.Command) {
	if validate := command.Args; validate != nil {
		command.Args = func(command *cobra.Command, args []string) error {
			if err := validate(command, args); err != nil {
				return usageError(command, err)
			}
			return nil
		}
	}
	for _, child := range command.Commands() {
		hintAtHelp(child)
	}
}

func usageError(command *cobra.Command, err error) error {
	return badUsage.With(err, command.CommandPath())
}
