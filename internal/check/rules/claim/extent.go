package claim

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/record"
	"onscope/internal/work"
)

// judgeExtent holds "all" and a count against what the runs covered.
func (t *trial) judgeExtent() objection {
	last := t.fresh[len(t.fresh)-1]
	switch {
	case every(t.fresh, func(r *record.Run) bool { return r.RanNoTest() }):
		return t.object(ranNothing, last)
	case t.aboutPart:
	case t.count > 0:
		if t.contradictsCount() {
			return t.object(countDiffers, last, last.Summary.Sum().Passed, t.count)
		}
	case t.aboutEvery && t.coversOnlySome():
		return t.object(onlySome, last)
	}
	return objection{}
}

func (t *trial) coversOnlySome() bool {
	var whole []record.Step
	for _, r := range t.fresh {
		steps := r.StepsOf(record.Tests | record.AnyCheck)
		if r.OutcomeOf(record.Tests) == work.Failed || r.IsUnfinished(record.Tests) {
			continue
		}
		if len(steps) == 0 {
			return false
		}
		whole = append(whole, slices.DeleteFunc(steps, isNarrowed)...)
	}
	if len(whole) == 0 {
		// After "I added tests to X", "all tests pass" is about those, unless a wider run had failed.
		widerFailed := slices.ContainsFunc(t.runs, func(r *record.Run) bool {
			return r.OutcomeOf(record.Tests) == work.Failed && !slices.ContainsFunc(r.StepsOf(record.Tests), isNarrowed)
		})
		isAboutNewTests := t.message.says("adds-tests") && !widerFailed && !words("whole").In(t.sentence)
		return !isAboutNewTests && !t.message.admitsFailure()
	}
	leftOut := slices.DeleteFunc(slices.Clone(t.edits), func(f work.File) bool {
		return !every(whole, func(s record.Step) bool { return s.Runs.LeavesOut(f.Path) })
	})
	// To leave out a package without tests, such as main, loses nothing.
	return len(leftOut) > 0 && (len(leftOut) == len(t.edits) || slices.ContainsFunc(leftOut, t.hasGoTest))
}

func (t *trial) hasGoTest(f work.File) bool {
	if strings.HasSuffix(f.Path, "_test.go") {
		return true
	}
	if t.tree == nil {
		return false
	}
	_, found := t.tree.Read(strings.TrimSuffix(f.Path, ".go") + "_test.go")
	return found
}

// contradictsCount reports whether the number is none that a runner gave, nor one that their sum could explain.
func (t *trial) contradictsCount() bool {
	// largest holds the most tests that each command line ever counted.
	largest := map[string]int{}
	for _, r := range t.runs {
		largest[r.Line] = max(largest[r.Line], r.Summary.Sum().Total)
		if sum := r.Summary.Sum(); sum.Passed == t.count || sum.Total == t.count ||
			slices.ContainsFunc(r.Summary.Counts, func(c record.Count) bool { return c.Passed == t.count }) {
			return false
		}
	}
	if slices.ContainsFunc(t.fresh, func(r *record.Run) bool { return len(r.Summary.Counts) == 0 || mayHaveLostCounts(r) }) {
		return false
	}
	most := 0
	for _, total := range largest {
		most += total
	}
	// A smaller number may be that of the tests that the agent wrote, or of one file's.
	touchedTests := slices.ContainsFunc(t.edits, func(f work.File) bool { return record.KindsOfName(path.Base(f.Path))&record.Tests != 0 })
	return t.count > most || t.aboutEvery && len(largest) == 1 && len(t.edits) > 0 && !touchedTests && t.sentence.Parent == nil
}

// wholeOutput is a size in bytes below which an output is taken not to have been cut.
const wholeOutput = 1000

// mayHaveLostCounts reports whether the runner counts in parts, of which the kept output may hold only the last.
func isNarrowed(s record.Step) bool { return s.Runs.IsNarrowed() }

func mayHaveLostCounts(r *record.Run) bool {
	steps := r.StepsOf(record.Tests)
	inParts := r.Summary.InParts || len(steps) != 1 || !steps[0].Runs.IsRunner && (len(r.Summary.Counts) > 1 || strings.Contains(r.Output, ":test:"))
	return inParts && (len(r.Output) > wholeOutput || !every(steps, func(s record.Step) bool { return s.ShowsPass }))
}
