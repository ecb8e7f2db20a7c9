package cli

import (
	"cmp"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"onscope/internal/report"
	"onscope/internal/store/config"
	"onscope/internal/work"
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
