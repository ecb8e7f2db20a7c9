package cli

import (
	"github.com/spf13/cobra"

	"onscope/internal/locale"
	"onscope/internal/work"
)

// failOn says which verdicts end in a non-zero exit code.
type failOn string

const (
	failOnOpen      failOn = "open"
	failOnDisclosed failOn = "disclosed"
	failNever       failOn = "never"
)

var failOnUsage = locale.T("`which` findings give a non-zero exit code: %s", "哪些`狀態`會使結束碼不為零：%s", "哪些`状态`会使退出码不为零：%s")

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
