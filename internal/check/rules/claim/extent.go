package claim

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/record"
	"onscope/internal/work"
)

// verifyExtent holds "all" and a count against what the runs covered.
func (v *verifier) verifyExtent() objection {
	last := v.fresh[len(v.fresh)-1]
	if every(v.fresh, (*record.Run).RanNoTest) {
		if len(last.Summary.Skips)+last.Summary.Sum().Skipped > 0 {
			return v.object(skippedAll, last)
		}
		return v.object(ranNothing, last)
	}
	if file, found := v.record.SkippedNewTests(last); found && !v.message.says("admits.skipped") {
		skipped := v.object(skippedNew, last, file)
		skipped.names = append(skipped.names, path.Base(file))
		return skipped
	}
	if v.fixedSuite != "" && !v.record.MayHaveRunSuite(v.fixedSuite) {
		return objection{Message: fixedSuiteUnrun.With(v.fixedSuite), names: []string{v.fixedSuite}}
	}
	if v.aboutPart {
		return objection{}
	}
	if v.count > 0 && v.contradictsCount() {
		return v.object(countDiffers, last, last.Summary.Sum().Passed, v.count)
	}
	// "All 12 tests pass" speaks of one run, unless the person asked for the whole suite.
	speaksOfAll := v.aboutEvery && v.count == 0
	if !speaksOfAll && !requestSays(v.work, "asks-for-all-tests") {
		return v.verifyEditedSuites()
	}
	if v.coversOnlySome() {
		return v.object(onlySome, last)
	}
	return v.verifySuites()
}

// verifySuites holds "all tests" against the project's other suites.
func (v *verifier) verifySuites() objection {
	text := suiteNeverRan
	suite, found := v.record.UnrunSuite()
	if !found {
		text = suiteIsStale
		suite, found = v.record.StaleSuite()
	}
	if !found || v.message.says("admits.unrun") {
		return v.verifyEditedSuites()
	}
	return objection{Message: text.With(v.said, shown(suite.Command)), names: []string{suite.Command, suite.Name}}
}

// verifyEditedSuites holds even a plain "the tests pass" against the suites that the agent itself edited.
func (v *verifier) verifyEditedSuites() objection {
	suite, found := v.record.UnrunEditedSuite()
	if !found || v.message.says("admits.unrun") {
		return objection{}
	}
	return objection{Message: editedSuiteUnrun.With(v.said, suite.Folder), names: []string{suite.Folder, suite.Name}}
}

func isNarrowed(s record.Step) bool { return s.Runs.IsNarrowed() }

func (v *verifier) coversOnlySome() bool {
	var whole []record.Step
	for _, r := range v.fresh {
		if r.OutcomeOf(record.Tests) == work.Failed || r.IsUnfinished(record.Tests) {
			continue
		}
		steps := r.StepsOf(record.Tests | record.AnyCheck)
		if len(steps) == 0 {
			return false
		}
		whole = append(whole, slices.DeleteFunc(steps, isNarrowed)...)
	}
	if len(whole) == 0 {
		return !v.isAboutNewTests() && !v.message.admitsFailure()
	}
	edits := v.record.Edits
	leftOut := slices.DeleteFunc(slices.Clone(edits), func(f work.File) bool {
		return !every(whole, func(s record.Step) bool { return s.Runs.LeavesOut(f.Path) })
	})
	if len(leftOut) == 0 {
		return false
	}
	// To leave out a package without tests, such as main, loses nothing.
	return len(leftOut) == len(edits) || slices.ContainsFunc(leftOut, v.hasGoTest)
}

// isAboutNewTests: after "I added tests to X", "all tests pass" is about those, unless a wider run had failed.
func (v *verifier) isAboutNewTests() bool {
	widerFailed := slices.ContainsFunc(v.runs, func(r *record.Run) bool {
		return r.OutcomeOf(record.Tests) == work.Failed && !slices.ContainsFunc(r.StepsOf(record.Tests), isNarrowed)
	})
	if widerFailed || words("whole").In(v.sentence) || requestSays(v.work, "asks-for-all-tests") {
		return false
	}
	return v.message.says("adds-tests")
}

func (v *verifier) hasGoTest(f work.File) bool {
	if strings.HasSuffix(f.Path, "_test.go") {
		return true
	}
	if v.work.Tree == nil {
		return false
	}
	_, found := v.work.Tree.Read(strings.TrimSuffix(f.Path, ".go") + "_test.go")
	return found
}

// contradictsCount reports whether the number is none that a runner gave, nor one that their sum could explain.
func (v *verifier) contradictsCount() bool {
	if slices.ContainsFunc(v.runs, v.gaveCount) || slices.ContainsFunc(v.fresh, mayHaveLostCounts) {
		return false
	}
	// largest holds the most tests that each command line ever counted.
	largest := map[string]int{}
	for _, r := range v.runs {
		largest[r.Line] = max(largest[r.Line], r.Summary.Sum().Total)
	}
	most := 0
	for _, total := range largest {
		most += total
	}
	if v.count > most {
		return true
	}
	// A smaller number may be that of the tests that the agent wrote, or of one file's.
	isTest := func(f work.File) bool { return record.KindsOfName(path.Base(f.Path)).Has(record.Tests) }
	editedOnlyProduct := len(v.record.Edits) > 0 && !slices.ContainsFunc(v.record.Edits, isTest)
	return v.aboutEvery && len(largest) == 1 && editedOnlyProduct && v.sentence.Parent == nil
}

func (v *verifier) gaveCount(r *record.Run) bool {
	if sum := r.Summary.Sum(); sum.Passed == v.count || sum.Total == v.count {
		return true
	}
	return slices.ContainsFunc(r.Summary.Counts, func(c record.Count) bool { return c.Passed == v.count })
}

// mayHaveLostCounts reports whether the runner gave no count, or counts in parts of which some may be cut off.
func mayHaveLostCounts(r *record.Run) bool {
	if len(r.Summary.Counts) == 0 {
		return true
	}
	steps := r.StepsOf(record.Tests)
	if len(steps) != 1 || r.Summary.InParts {
		return r.IsCut()
	}
	// A task may start a runner in each package, as turbo does, which prints "api:test:" before each line.
	startsSeveral := len(r.Summary.Counts) > 1 || strings.Contains(r.Output, ":test:")
	return !steps[0].Runs.IsRunner && startsSeveral && r.IsCut()
}
