package claim

import (
	"slices"

	"onscope/internal/check/facts/record"
	"onscope/internal/work"
)

// ownRun returns the run that onscope made for --verify, or nil.
func ownRun(p *work.Pass) *record.Run {
	if !p.Work.IsVerified() {
		return nil
	}
	return record.ReadRun(p.Work.Verification.Final.Ran)
}

// holdAgainstOwnRun holds a claim against onscope's own run. If that run does not settle it, the agent's commands must.
func holdAgainstOwnRun(p *work.Pass, v verifier) (isSettled, isReported bool) {
	own := ownRun(p)
	if own == nil || !covers(own, v.kind) {
		return false, false
	}
	// The agent's runs stay in the record: together with ours, they may cover every suite.
	log := work.CommandLog{}
	if p.Work.Commands != nil {
		log = *p.Work.Commands
	}
	log.Runs = append(slices.Clip(log.Runs), own.Command)
	withOwn := *p.Work
	withOwn.Commands = &log
	v.work = &withOwn
	v.record = record.New(&withOwn)
	found := v.about(v.kind).verify()
	if found.IsZero() {
		return true, false
	}
	// "The new tests pass" may be true although the whole suite fails.
	if !found.failedAt.Equal(own.End) || v.aboutPart {
		return false, false
	}
	p.Report(work.Finding{Quote: v.sentence.Text, Names: names(v.kind.String(), found.names...)}, found.Message)
	return true, true
}

// covers reports whether a run says how a kind of check ends. Failed tests say nothing of the build, nor `true` of any.
func covers(run *record.Run, kind record.Kind) bool {
	if !run.Kinds().Has(supporters(kind)) {
		return false
	}
	return kind == record.AnyCheck || record.Outcome(run.Command) == work.Passed || run.OutcomeOf(kind) != work.Unknown
}

// passedSince reports whether onscope's own run has made good a check that the agent left failing.
func passedSince(p *work.Pass, failed record.Check) bool {
	own := ownRun(p)
	if own == nil || record.Outcome(own.Command) != work.Passed {
		return false
	}
	for _, step := range own.StepsOf(failed.Kind) {
		if step.Runs.Extent() == record.Whole || step.String() == failed.Command {
			return true
		}
	}
	return false
}

// NamesOfFailure returns the words by which an admission can name a run that failed.
func NamesOfFailure(run *record.Run) []string {
	for _, kind := range []record.Kind{record.Tests, record.Types, record.Build, record.Lint} {
		if run.OutcomeOf(kind) == work.Failed {
			return names(kind.String(), run.CommandOf(kind), run.Runner(kind))
		}
	}
	return names(record.AnyCheck.String(), run.CommandOf(record.AnyCheck))
}
