package record

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/work"
)

var (
	// packageLine is how `go test` reports on a package that has tests.
	packageLine = lazyRegexp(`(?m)^(?:\[[\w:]+\] )?(?:ok|FAIL)\s+(\S+/\S+)\s`)
	// browserTest is code that only Playwright or Cypress runs.
	browserTest = lazyRegexp(`@playwright/test|\bcy\.(visit|get)\(`)
)

// UnrunEditedSuite returns a folder of tests that the session edited, and that no run on the final code took in.
// A build tag, or a runner of their own, keeps such tests out of the default run.
func (r *Record) UnrunEditedSuite() (Suite, bool) {
	fresh := slices.DeleteFunc(slices.Clone(r.Runs), func(run *Run) bool {
		return !run.Kinds().Has(Tests|AnyCheck) || !r.IsFresh(run)
	})
	seen := map[string]bool{}
	for _, file := range r.editedFiles() {
		folder := path.Dir(file.Path)
		name := firstListed("suites", nameParts(folder))
		if name == "" || seen[folder] || slices.ContainsFunc(fresh, func(run *Run) bool { return run.mayRun(name) }) {
			continue
		}
		seen[folder] = true
		if isLeftOut(file, name, fresh) {
			return Suite{Folder: folder, Name: name}, true
		}
	}
	return Suite{}, false
}

// editedFiles are the turn's files of code and, without their text, those that the session's calls named.
func (r *Record) editedFiles() []work.File {
	files := r.OwnFiles()
	for _, write := range r.work.Commands.Writes {
		files = append(files, work.File{Path: write.Path})
	}
	for _, run := range r.Runs {
		for _, write := range run.Shell.Writes() {
			files = append(files, work.File{Path: write.Path})
		}
	}
	return slices.DeleteFunc(files, func(f work.File) bool { return !IsCode(f.Path) || path.IsAbs(f.Path) })
}

func isLeftOut(file work.File, suite string, runs []*Run) bool {
	if path.Ext(file.Path) != ".go" {
		usesBrowser := func(run *Run) bool {
			return slices.ContainsFunc(run.StepsOf(Tests), func(s Step) bool {
				// A task may start the browser's runner among others.
				return !s.Runs.IsRunner || s.hasWordOf("browser-runners") != ""
			})
		}
		return browserTest().MatchString(file.After) && !slices.ContainsFunc(runs, usesBrowser)
	}
	showsOmission := func(run *Run) bool { return run.omitsPackage(path.Dir(file.Path)) }
	if slices.ContainsFunc(runs, showsOmission) {
		return true
	}
	// Behind a task there may be the tag, of which only the output would tell.
	mayHaveTag := func(run *Run) bool {
		return slices.ContainsFunc(run.StepsOf(Tests), func(s Step) bool { return !s.Runs.IsRunner })
	}
	return strings.Contains(file.After, "//go:build "+suite) && !slices.ContainsFunc(runs, mayHaveTag)
}

// omitsPackage reports whether a folder is missing from the packages that `go test` listed. It lists them in order,
// so a list that a pipe has cut still shows the gap.
func (r *Run) omitsPackage(folder string) bool {
	var before, after bool
	top, _, _ := strings.Cut(folder, "/")
	for _, match := range packageLine().FindAllStringSubmatch(r.Output, -1) {
		at := strings.Index(match[1], "/"+top+"/")
		if at < 0 {
			continue
		}
		listed := match[1][at+1:]
		if listed == folder {
			return false
		}
		before = before || listed < folder
		after = after || listed > folder
	}
	if r.IsCut() {
		return before && after
	}
	return before || after
}
