package cli

import (
	"github.com/spf13/cobra"

	"onscope/internal/command/demo"
	"onscope/internal/report"
	"onscope/internal/text/locale"
)

var demoSummary = locale.T("Watch the guard catch a stub, on a built-in example", "用內建範例觀看防護如何抓到空殼實作", "用内置示例观看防护如何抓到空壳实现")

func init() { register(newDemo) }

func newDemo(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: a.say(demoSummary),
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return demo.Play(cmd.Context(), a.stdout, report.Style{Format: report.Text, Locale: a.locale, Color: wantsColor(a.stdout)})
		},
	}
}
