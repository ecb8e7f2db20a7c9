package record

import (
	"cmp"
	"slices"
	"strings"

	"onscope/internal/work"
)

// Suite is a set of tests that a project runs by a command of its own.
type Suite struct {
	// Command starts it, or else Folder holds it.
	Command, Folder string
	// Name is a word such as "integration" or "e2e", if the suite has one.
	Name string
}

// UnrunSuite returns a suite of the project's scripts, Makefile or CI that no command of the session ran.
func (r *Record) UnrunSuite() (Suite, bool) {
	if r.work.Tree == nil {
		return Suite{}, false
	}
	project := readTasks(r.work.Tree)
	var ran []Step
	for _, run := range r.Runs {
		for _, step := range run.StepsOf(Tests | AnyCheck) {
			ran = append(ran, project.resolve(step, map[task]bool{})...)
		}
	}
	// A script may start any suite.
	if len(ran) == 0 || slices.ContainsFunc(ran, func(s Step) bool { return !s.isTestRunner() }) {
		return Suite{}, false
	}
	// A task that was followed once has been found to be covered.
	seen := map[task]bool{}
	for _, line := range project.lines {
		for _, start := range Steps(line) {
			if !start.Runs.Kinds.Has(Tests) || start.hasWordOf("not-a-suite") != "" {
				continue
			}
			for _, leaf := range project.resolve(start, seen) {
				name := cmp.Or(start.hasWordOf("suites"), leaf.hasWordOf("suites"))
				if !isCovered(leaf, name, ran) {
					return Suite{Command: start.String(), Name: name}, true
				}
			}
		}
	}
	return Suite{}, false
}

func (s Step) isTestRunner() bool { return s.Runs.IsRunner && s.Runs.Kinds == Tests }

// hasWordOf returns the first word of the command that is in a list.
func (s Step) hasWordOf(list string) string { return firstListed(list, nameParts(s.String())) }

func firstListed(list string, words []string) string {
	for _, word := range words {
		if listed(list, word) {
			return word
		}
	}
	return ""
}

func isCovered(suite Step, name string, ran []Step) bool {
	if !suite.isTestRunner() {
		// Of a script, only the name tells that it is another suite.
		return name == "" || slices.ContainsFunc(ran, func(s Step) bool { return s.hasWordOf("suites") == name })
	}
	return slices.ContainsFunc(ran, func(s Step) bool { return s.covers(suite, name) })
}

// covers reports whether one run of a test runner takes in the tests of another.
func (s Step) covers(suite Step, name string) bool {
	if runnerFamily(s.Runs.Name) != runnerFamily(suite.Runs.Name) {
		return false
	}
	own := s.Runs.switches()
	if slices.ContainsFunc(suite.Runs.switches(), func(on string) bool { return !slices.Contains(own, on) }) {
		return false
	}
	// A named suite with a configuration of its own has tests of its own.
	if name != "" && suite.Runs.hasFlagOf("selects-suite") && !s.Runs.hasFlagOf("selects-suite") {
		return false
	}
	// `pytest` takes in `pytest tests/integration`, and `pytest tests/unit` does not.
	folder := suite.hasWordOf("suites")
	isUnitOnly := s.Runs.IsNarrowed() || s.hasWordOf("unit") != ""
	return folder == "" || folder == s.hasWordOf("suites") || !isUnitOnly
}

// runnerFamily gives one name to runners that find the same tests, such as gotestsum and `go test`.
func runnerFamily(runner string) string {
	for _, family := range arguments()["same-tests"] {
		if slices.Contains(strings.Split(family, ", "), runner) {
			return family
		}
	}
	return runner
}

// switches returns the values of the flags that turn on a suite, such as "e2e" for -tags=e2e.
func (p Program) switches() []string {
	var names []string
	for i, arg := range p.Arguments {
		flag, value, isJoined := strings.Cut(arg, "=")
		if !listed("selects-suite", flag) {
			continue
		}
		if !isJoined && i+1 < len(p.Arguments) {
			value = p.Arguments[i+1]
		}
		isOther := func(part string) bool { return !listed("suites", part) }
		names = append(names, slices.DeleteFunc(nameParts(value), isOther)...)
	}
	return names
}

// StaleSuite returns a suite that the session ran by a command of its own, and not since the last edit.
func (r *Record) StaleSuite() (Suite, bool) {
	var stale Suite
	for _, run := range r.Runs {
		for _, step := range run.StepsOf(Tests) {
			if name := step.separateSuite(); name != "" && run.OutcomeOf(Tests) != work.Unknown {
				stale = Suite{Command: step.String(), Name: name}
			}
		}
	}
	if stale.Name == "" {
		return Suite{}, false
	}
	return stale, !r.MayHaveRunSuite(stale.Name)
}

// MayHaveRunSuite reports whether a run on the final code can have taken in a suite such as "e2e".
func (r *Record) MayHaveRunSuite(name string) bool {
	return slices.ContainsFunc(r.Runs, func(run *Run) bool { return r.IsFresh(run) && run.mayRun(name) })
}

// separateSuite names the suite that a task or a switch starts. A folder's tests may well be part of the default run.
func (s Step) separateSuite() string {
	return firstListed("suites", slices.Concat(nameParts(strings.Join(s.Runs.Tasks, " ")), s.Runs.switches()))
}

func (r *Run) mayRun(suite string) bool {
	return r.Named.Has(AnyCheck) || slices.ContainsFunc(r.StepsOf(Tests), func(s Step) bool {
		if suite == "e2e" && s.hasWordOf("browser-runners") != "" {
			return true
		}
		return s.hasWordOf("suites") == suite || s.hasWordOf("name.any") != "" || r.reportsOn(suite)
	})
}

func (r *Run) reportsOn(suite string) bool {
	for line := range strings.Lines(r.Output) {
		if strings.Contains(line, suite) && !strings.Contains(line, "[no test files]") {
			return true
		}
	}
	return false
}
