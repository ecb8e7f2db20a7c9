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
	"onscope/internal/text/plain"
	"onscope/internal/work"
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
		rules = slices.DeleteFunc(rules, func(rule *work.Rule) bool { return !check.Selects(name, rule) })
		if len(rules) == 0 {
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
	heading := lineReadOnly
	tone := report.Good
	code := exitClean
	if !verdict.ReadOnly {
		heading = lineDenied
		tone = report.Bad
		code = exitOpen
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
