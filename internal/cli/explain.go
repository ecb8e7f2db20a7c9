package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"onscope/internal/check"
	"onscope/internal/command/explain"
	"onscope/internal/policy/readonly"
	"onscope/internal/report"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

var (
	explainSummary = locale.T("Say why a rule fires, or whether a command is read-only",
		"說明規則為何觸發，或某個指令是否唯讀", "说明规则为何触发，或某个命令是否只读")
	explainCommandUsage = locale.T("judge a shell `LINE` as a read-only turn would; exits 1 if it is denied",
		"以唯讀回合的標準判斷一行 shell 指令 `LINE`；被拒絕時結束碼為 1", "以只读回合的标准判断一行 shell 命令 `LINE`；被拒绝时退出码为 1")
	explainOneThing = locale.T("give a rule or --command, not both", "規則與 --command 只能擇一", "规则与 --command 只能二选一")
	noSuchRule      = locale.T("there is no rule %q; `onscope explain` lists them", "沒有 %q 這條規則；可用 `onscope explain` 列出所有規則", "没有 %q 这条规则；可用 `onscope explain` 列出所有规则")
	lineReadOnly    = locale.T("read-only", "唯讀", "只读")
	lineDenied      = locale.T("denied in a read-only turn", "在唯讀回合中會被拒絕", "在只读回合中会被拒绝")
)

func init() { register(newExplain) }

func newExplain(a *app) *cobra.Command {
	var line string
	cmd := &cobra.Command{
		Use:     "explain [RULE]",
		Short:   a.say(explainSummary),
		Example: "  onscope explain code/stub\n  onscope explain --command 'git log -5 | head'",
		Args:    cobra.MaximumNArgs(1),
	}
	for _, rule := range check.Rules() {
		cmd.ValidArgs = append(cmd.ValidArgs, rule.Name)
	}
	cmd.Flags().StringVar(&line, "command", "", a.say(explainCommandUsage))
	out := a.outputFlags(cmd, report.Markdown)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case !cmd.Flags().Changed("command"):
			return explainRules(out, args)
		case len(args) > 0:
			return explainOneThing.With()
		}
		return explainLine(out, line)
	}
	return cmd
}

func explainRules(out *output, args []string) error {
	rules := check.Rules()
	if len(args) > 0 {
		name := strings.ToLower(args[0])
		if rules = slices.DeleteFunc(rules, func(rule *work.Rule) bool { return !check.Selects(name, rule) }); len(rules) == 0 {
			return noSuchRule.With(args[0])
		}
	}
	return out.write(func(w io.Writer, style report.Style) error {
		if len(args) == 0 && style.Format == report.Text {
			return explain.List(w, style, rules)
		}
		return explain.Write(w, style, rules)
	})
}

func explainLine(out *output, line string) error {
	verdict := readonly.Check(line)
	heading, tone, code := lineReadOnly, report.Good, exitClean
	if !verdict.ReadOnly {
		heading, tone, code = lineDenied, report.Bad, exitOpen
	}
	err := out.write(func(w io.Writer, style report.Style) error {
		reason := verdict.Reason.In(style.Locale)
		if style.Format == report.JSON {
			return report.WriteJSON(w, struct {
				Version  int    `json:"version"`
				Command  string `json:"command"`
				ReadOnly bool   `json:"read_only"`
				Reason   string `json:"reason,omitempty"`
			}{work.ReportVersion, line, verdict.ReadOnly, reason})
		}
		_, err := fmt.Fprintf(w, "%s: %s\n", style.Paint(tone, style.Say(heading)), plain.Line(reason))
		return err
	})
	if err != nil {
		return err
	}
	return code
}
