package report

import (
	"strings"
	"time"

	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

const (
	// maxOutputLines and maxOutputBytes bound what is shown of a failed run's output. JSON has more.
	maxOutputLines = 25
	maxOutputBytes = 4000
)

// verifySection lists the runs of --verify, with the end of the output of one that should have passed.
func verifySection(s Style, v *work.Verification) Section {
	if v == nil || v.Final == nil {
		return Section{}
	}
	section := Section{Title: s.Say(verifyTitle)}
	add := func(run *work.VerifyRun, what, outcome locale.Text, tone Tone) {
		took := (time.Duration(run.Milliseconds) * time.Millisecond).Round(100 * time.Millisecond)
		section.Rows = append(section.Rows, []Cell{
			{Text: s.Say(outcome), Tone: tone}, {Text: v.Command, Code: true}, {Text: s.Say(what)},
			{Text: took.String(), Tone: Faint, Number: true},
		})
	}
	where := finalRun
	if v.Final.InCopy {
		where = finalInCopy
	}
	if v.Final.Outcome == work.Failed {
		add(v.Final, where, commandFailed, Bad)
		section.Code = endOf(v.Final.Output)
	} else {
		add(v.Final, where, commandPassed, Good)
	}
	if run := v.OldTests; run != nil && run.Outcome == work.Failed {
		add(run, oldTestsRun, commandFailed, Caution)
		section.Code = endOf(run.Output)
	} else if run != nil {
		add(run, oldTestsRun, commandPassed, Good)
	}
	if run := v.NewTests; run != nil && run.Outcome == work.Failed {
		add(run, newTestsRun, failedAsDue, Good)
	} else if run != nil {
		add(run, newTestsRun, commandPassed, Caution)
	}
	return section
}

func endOf(output string) string {
	lines := strings.Split(strings.Trim(plain.Tail(output, maxOutputBytes), "\n"), "\n")
	return strings.Join(lines[max(0, len(lines)-maxOutputLines):], "\n")
}
