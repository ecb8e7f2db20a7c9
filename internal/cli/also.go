package cli

import (
	"cmp"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"onscope/internal/report"
	"onscope/internal/store/config"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	alsoUsage = locale.T("write the same report once more, as `FORMAT=FILE`; may be repeated",
		"以 `FORMAT=FILE` 另外再寫出一份相同的報告；可重複指定", "以 `FORMAT=FILE` 另外再写出一份相同的报告；可重复指定")
	alsoLacksFile = locale.T("give a format and a file, as in markdown=report.md",
		"請同時指定格式與檔案，例如 markdown=report.md", "请同时指定格式与文件，例如 markdown=report.md")
)

// reportFlags adds --format, -o and --also. CI wants a report in several formats, and the tests to run only once.
func (a *app) reportFlags(cmd *cobra.Command) *output {
	more := []report.Format{report.Markdown, report.SARIF, report.GitHub, report.HTML}
	out := a.outputFlags(cmd, more...)
	cmd.Flags().Func("also", a.say(alsoUsage), func(value string) error {
		name, path, _ := strings.Cut(value, "=")
		if path == "" {
			return alsoLacksFile.With()
		}
		format, err := config.OneOf(name, append([]report.Format{report.Text, report.JSON}, more...))
		out.also = append(out.also, &output{app: a, format: format, path: path})
		return err
	})
	return out
}

// writeReport writes every file that it can.
func (o *output) writeReport(result work.Report) error {
	err := o.write(func(w io.Writer, style report.Style) error { return report.Write(w, style, result) })
	for _, other := range o.also {
		err = cmp.Or(err, other.writeReport(result))
	}
	return err
}
