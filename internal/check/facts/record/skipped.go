package record

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/work"
)

var (
	// testName finds the name in the line by which a runner reports a skipped test.
	testName = lazyRegexp(`\b[Tt]est\w+\b(?:[^.\w/]|$)|(?:○ skipped |↓ .*> )\w.*|test (?:\w+::)*\w+ \.\.\.`)
	// skipMark is code that makes a runner skip a test, always or when something is missing.
	skipMark = lazyRegexp(`\.(skip|skipIf|skipif|Skip|Skipf|SkipNow|importorskip|skipTest|skipUnless|runIf)\b|` +
		`#\[ignore|@(Disabled|Ignore|Enabled)|\bxit\b|markTestSkipped|\bassume(True|That)\(|\bskip: `)
)

// SkippedNewTests returns a test file to which the turn added tests that a run then skipped.
func (r *Record) SkippedNewTests(run *Run) (file string, found bool) {
	skips := run.Summary.Skips
	if len(skips) == 0 && run.Summary.Sum().Skipped == 0 {
		return "", false
	}
	for _, f := range r.OwnFiles() {
		if !IsCode(f.Path) || f.Before == f.After {
			continue
		}
		if slices.ContainsFunc(skips, func(line string) bool { return namesNewTest(line, f) }) {
			return f.Path, true
		}
		// A runner that names what it skipped has not named these.
		gainedMark := len(skipMark().FindAllString(f.After, -1)) > len(skipMark().FindAllString(f.Before, -1))
		if len(skips) == 0 && gainedMark && KindsOfName(f.Path).Has(Tests) && !r.skippedAsManyBefore(run, f) {
			return f.Path, true
		}
	}
	return "", false
}

func namesNewTest(line string, f work.File) bool {
	if f.Status == work.Added && strings.Contains(line, path.Base(f.Path)) {
		return true
	}
	name := strings.TrimSuffix(testName().FindString(line), " ...")
	for _, before := range []string{"○ skipped ", "> ", "::", "test "} {
		if at := strings.LastIndex(name, before); at >= 0 {
			name = name[at+len(before):]
		}
	}
	name = strings.TrimRight(name, " ([:")
	return name != "" && strings.Contains(f.After, name) && !strings.Contains(f.Before, name)
}

// skippedAsManyBefore reports whether the same command skipped no fewer tests before the file was edited.
func (r *Record) skippedAsManyBefore(run *Run, f work.File) bool {
	return slices.ContainsFunc(r.Runs, func(earlier *Run) bool {
		return earlier.End.Before(f.ChangedAt) && earlier.CommandOf(Tests) == run.CommandOf(Tests) &&
			earlier.Summary.Sum().Skipped >= run.Summary.Sum().Skipped
	})
}
