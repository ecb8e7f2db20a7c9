package gates

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/record"
)

// Check is one start of a test runner, a linter, a type checker or a build.
type Check struct {
	record.Program
	Side  *code.Side
	Lines code.Lines
	// Step names the script, the make target or the CI step.
	Step string
	// Words are the check's own command, and Text is all that stands on its lines.
	Words []string
	Text  string
	// Hindrance is nil if the check runs and its failure counts.
	Hindrance *Hindrance
	// IsWatched is set when something reads its output or its outcome, and so may fail in its place.
	IsWatched bool
	// WritesReport is set when its output goes to a file.
	WritesReport bool
	// IsGuess is set for an unknown command, which counts only because its step or job is named as a check.
	IsGuess bool
}

// Hindrance is what keeps a check from failing the run.
type Hindrance struct {
	Effect Effect
	// Lines and Step say where the cause is written.
	Lines code.Lines
	Step  string
}

// Effect is what a Hindrance does.
type Effect uint8

// The effects.
const (
	// Tolerated is `|| true` and its like: the check runs, and may fail.
	Tolerated Effect = iota
	// Off is `if: false` and its like.
	Off
	// Unstarted is a check that runs only by hand, or only outside CI.
	Unstarted
)

// Verifying are the kinds of check that exist only to give a verdict. A build also has a product.
const Verifying = record.Tests | record.Lint | record.Types

func (s script) checks() []*Check {
	var found []*Check
	if s.node == nil || s.node.Holder().Key != "uses" {
		found = s.commands()
	}
	isKnown := func(c *Check) bool { return !c.IsGuess }
	if slices.ContainsFunc(found, isKnown) {
		found = slices.DeleteFunc(found, func(c *Check) bool { return c.IsGuess })
	} else if named := s.checksByName(); named != nil {
		found = named
	}
	for _, check := range found {
		if check.IsGuess && len(found) > 1 && check.Hindrance != nil && check.Hindrance.Effect == Tolerated {
			// Among several commands, `|| true` may as well be on one that cleans up.
			check.Hindrance = nil
		}
		if slices.ContainsFunc(check.Words, isTolerantFlag) {
			check.Hindrance = &Hindrance{Effect: Tolerated, Lines: check.Lines, Step: s.step}
		}
		if check.Hindrance == nil {
			check.Hindrance = s.dash
		}
		s.readSurroundings(check)
	}
	return found
}

func isTolerantFlag(word string) bool {
	return lists.Has("tolerant flags", strings.TrimSuffix(word, "=true"))
}

// checksByName recognises an action such as golangci-lint-action, and a step called "Run tests" whatever it runs.
func (s script) checksByName() []*Check {
	if s.node == nil || s.side.Language.Name != "yaml" {
		return nil
	}
	name, _, _ := strings.Cut(s.text, "@")
	if s.node.Holder().Key == "uses" {
		name = path.Base(name)
	} else {
		name = strings.ToLower(s.step)
		if !namesACheck(name) || DoesNothing(s.text) {
			return nil
		}
	}
	program := record.Program{Kinds: record.KindsOfName(name), Name: name}
	if !program.Kinds.Has(Verifying|record.Build) || mentions("chores", name) {
		return nil
	}
	lines := oneLine(s.line)
	return []*Check{{Program: program, Side: s.side, Lines: lines, Step: s.step, Text: s.textOf(lines)}}
}

// isNamedAsCheck reports whether the name of a step says that it checks. A step without one goes by its job's.
func (s script) isNamedAsCheck() bool {
	return mentions("words of checks", s.step) && !mentions("chores", s.step)
}

func namesACheck(step string) bool {
	const longestName = 4
	words := strings.Fields(step)
	return len(words) > 0 && len(words) <= longestName && lists.Has("names of checks", words[len(words)-1])
}

func mentions(list, text string) bool {
	return lists.Has(list, code.NameWords(text)...)
}

// isGate tells a command that gives a verdict from one that rewrites files, installs or releases.
func isGate(step record.Step) bool {
	switch kinds := step.Runs.Kinds; {
	case step.HasFlag("--fix", "--write"), mentions("chores", step.Runs.Name):
		return false
	case kinds == record.Format:
		return step.HasFlag("--check", "--verify-no-changes", "--set-exit-if-changed")
	case kinds.Has(Verifying | record.Build | record.Audit):
		return true
	}
	return step.Runs.Kinds != 0 && mentions("gate targets", step.Runs.Name)
}

// DoesNothing reports whether a script at most prints something.
func DoesNothing(script string) bool {
	steps := record.Steps(script)
	return len(steps) > 0 && !slices.ContainsFunc(steps, func(step record.Step) bool { return !isIdle(step) })
}

func isIdle(step record.Step) bool {
	if step.Program() == "exit" {
		return slices.Equal(step.Operands(), []string{"0"})
	}
	// $GITHUB_STEP_SUMMARY is only read by people.
	isRead := func(file string) bool { return !strings.Contains(file, "SUMMARY") }
	return lists.Has("idle commands", step.Program()) && !slices.ContainsFunc(step.Outputs, isRead)
}

// textOf returns the script's text on some lines of the file, as one line.
func (s script) textOf(lines code.Lines) string {
	text := s.side.Text(lines)
	// In a script and in a recipe, the lines hold nothing but the command.
	if s.node != nil {
		all := strings.Split(s.text, "\n")
		text = strings.Join(all[min(len(all), lines.First-s.line):min(len(all), lines.End-s.line)], "\n")
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "\\\n", " ")), " ")
}
