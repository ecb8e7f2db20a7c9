package verify

import (
	"context"
	"slices"

	"onscope/internal/evidence/workcopy"
	"onscope/internal/system/sandbox"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// crossing makes the two cross runs: the old tests on the new code, and the new tests on the old code.
type crossing struct {
	Verifier
	// judged turns a copy of the working tree into the code that is judged.
	judged  []workcopy.Replacement
	backend sandbox.Backend
	result  *work.Verification
}

func (c *crossing) run(ctx context.Context, changed *work.Change) {
	if changed == nil {
		c.skip(ctx, noCrossRuns, noOldCode.With())
		return
	}
	parts := split(changed.Files, c.Paths)
	switch {
	case !parts.needOldTests() && !parts.needNewTests():
		return
	case c.result.Final.Outcome == work.Failed:
		c.skip(ctx, noCrossRuns, failsAnyway.With())
		return
	case slices.ContainsFunc(changed.Gaps, func(gap work.Gap) bool { return gap.Incomplete && gap.Path == "" }):
		c.skip(ctx, noCrossRuns, changeIsPartial.With())
		return
	}
	if !c.NoSandbox {
		// Without a sandbox the copy still stands between the command and the project.
		// The folders above the project, such as the home folder, must stay writable.
		c.backend, _ = sandbox.Detect(ctx, sandbox.Need{PartOfATree: true}.Backends()...)
	}
	if parts.needOldTests() {
		c.Progress(runningOldTests.With())
		c.result.OldTests = c.runWithOld(ctx, changed.Base, parts.testsToPutBack(c.Command), noOldTestsRun)
		name(c.result.OldTests, parts.oldTests())
	}
	if parts.needNewTests() && ctx.Err() == nil {
		c.Progress(runningNewTests.With())
		c.result.NewTests = c.runWithOld(ctx, changed.Base, parts.code, noNewTestsRun)
		name(c.result.NewTests, parts.newTests())
	}
	c.doubtFailures(ctx)
}

func name(run *work.VerifyRun, tests []string) {
	if run != nil {
		run.Tests = tests
	}
}

// runWithOld runs the command in a copy in which some files are as they were before the change.
func (c *crossing) runWithOld(
	ctx context.Context, base string, files []work.File, failure locale.Text,
) *work.VerifyRun {
	var run *work.VerifyRun
	old, err := oldVersions(ctx, c.Root, base, files)
	if err == nil {
		run, err = c.runInCopy(ctx, slices.Concat(c.judged, old), c.backend)
	}
	if err != nil {
		c.skip(ctx, failure, err)
	}
	return run
}

// doubtFailures keeps a failed cross run only if the command can pass in a copy at all.
// A test that needs the project's real path fails there whatever the code, and would seem to prove the change.
func (c *crossing) doubtFailures(ctx context.Context) {
	made := slices.DeleteFunc([]*work.VerifyRun{c.result.OldTests, c.result.NewTests}, func(run *work.VerifyRun) bool {
		return run == nil
	})
	passed := func(run *work.VerifyRun) bool { return run.Outcome == work.Passed }
	if len(made) == 0 || slices.ContainsFunc(made, passed) {
		return
	}
	if c.result.Final.InCopy && c.backend == "" {
		return
	}
	c.Progress(runningControl.With())
	control, err := c.runInCopy(ctx, c.judged, c.backend)
	if err == nil && passed(control) {
		return
	}
	if err == nil {
		err = withLastLine(failsInCopy.With(), control.Output)
	}
	c.result.OldTests = nil
	c.result.NewTests = nil
	c.skip(ctx, noCrossRuns, err)
}

// skip records a cross run that was not made. These give only notes, so the verdict stands unless we were interrupted.
func (c *crossing) skip(ctx context.Context, what locale.Text, why error) {
	gap := work.Gap{Check: "verify", Reason: what.With(why), Incomplete: ctx.Err() != nil}
	c.result.Gaps = append(c.result.Gaps, gap)
}
