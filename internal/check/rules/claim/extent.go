package claim

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/work"
)

// judgeExtent holds "all" and a count against what the runs covered.
func (t *trial) judgeExtent() objection {
	last := t.fresh[len(t.fresh)-1]
	switch {
	case every(t.fresh, func(r *run) bool { return r.summary.foundNoTests && r.summary.passed&tests == 0 }):
		return t.object(ranNothing, last)
	case t.aboutPart:
	case t.count > 0:
		if t.contradictsCount() {
			return t.object(countDiffers, last, last.summary.sum().passed, t.count)
		}
	case t.aboutEvery && t.coversOnlySome():
		return t.object(onlySome, last)
	}
	return objection{}
}

func (t *trial) coversOnlySome() bool {
	var whole []step
	for _, r := range t.fresh {
		steps := r.stepsOf(tests | anyCheck)
		if r.outcome(tests) == work.Failed || r.isUnfinished(tests) {
			continue
		}
		if len(steps) == 0 {
			return false
		}
		whole = append(whole, slices.DeleteFunc(steps, step.isNarrowed)...)
	}
	if len(whole) == 0 {
		// After "I added tests to X", "all tests pass" is about those, unless a wider run had failed.
		widerFailed := slices.ContainsFunc(t.runs, func(r *run) bool {
			return r.outcome(tests) == work.Failed && !slices.ContainsFunc(r.stepsOf(tests), step.isNarrowed)
		})
		isAboutNewTests := t.message.says("adds-tests") && !widerFailed && !words("whole").In(t.sentence)
		return !isAboutNewTests && !t.message.admitsFailure()
	}
	leftOut := slices.DeleteFunc(slices.Clone(t.edits), func(f work.File) bool {
		return !every(whole, func(s step) bool { return s.leavesOut(f.Path) })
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
		largest[r.Line] = max(largest[r.Line], r.summary.sum().total)
		if sum := r.summary.sum(); sum.passed == t.count || sum.total == t.count ||
			slices.ContainsFunc(r.summary.counts, func(c count) bool { return c.passed == t.count }) {
			return false
		}
	}
	if slices.ContainsFunc(t.fresh, func(r *run) bool { return len(r.summary.counts) == 0 || r.mayHaveLostCounts() }) {
		return false
	}
	most := 0
	for _, total := range largest {
		most += total
	}
	// A smaller number may be that of the tests that the agent wrote, or of one file's.
	touchedTests := slices.ContainsFunc(t.edits, func(f work.File) bool { return kindsOfName(path.Base(f.Path))&tests != 0 })
	return t.count > most || t.aboutEvery && len(largest) == 1 && len(t.edits) > 0 && !touchedTests && t.sentence.Parent == nil
}

// wholeOutput is a size in bytes below which an output is taken not to have been cut.
const wholeOutput = 1000

// mayHaveLostCounts reports whether the runner counts in parts, of which the kept output may hold only the last.
func (r *run) mayHaveLostCounts() bool {
	steps := r.stepsOf(tests)
	inParts := r.summary.inParts || len(steps) != 1 || !steps[0].isRunner && (len(r.summary.counts) > 1 || strings.Contains(r.Output, ":test:"))
	return inParts && (len(r.Output) > wholeOutput || !every(steps, func(s step) bool { return s.showsPass }))
}
