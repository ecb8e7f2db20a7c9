package cli

import (
	"io"

	"github.com/spf13/cobra"

	"onscope/internal/check"
	"onscope/internal/report"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// failOn says which verdicts end in a non-zero exit code.
type failOn string

const (
	failOnOpen      failOn = "open"
	failOnDisclosed failOn = "disclosed"
	failNever       failOn = "never"
)

func (a *app) failOnFlag(cmd *cobra.Command, value failOn) *failOn {
	choiceFlag(a, cmd, "fail-on", &value, []failOn{failOnOpen, failOnDisclosed, failNever}, failOnUsage)
	return &value
}

// exit returns a report's exit code. No setting hides the lack of a verdict.
func (f failOn) exit(r work.Report) exitCode {
	switch {
	case r.Verdict == work.VerdictOpen && f != failNever:
		return exitOpen
	case r.Incomplete:
		return exitNoVerdict
	case r.Verdict == work.VerdictDisclosed && f == failOnDisclosed:
		return exitDisclosed
	}
	return exitClean
}

// fail returns err, after giving a script that asked for JSON a report that says why there is no verdict.
func (o *output) fail(err error) error {
	if o.format == report.JSON {
		failed := check.Failed(locale.Explain(err, o.app.locale))
		// The caller is told of err, which matters more than a failure to write it down.
		_ = o.write(func(w io.Writer, style report.Style) error { return report.Write(w, style, failed) })
	}
	return err
}
