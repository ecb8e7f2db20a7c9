package work

import (
	"cmp"
	"strings"

	"onscope/internal/text/locale"
)

// Rule is one thing that onscope looks for. The hook, explain, SARIF and the rules page all read this value.
type Rule struct {
	// Name is FAMILY/NAME, such as code/stub.
	Name string
	// Level is the default for its findings.
	Level Level
	// Rank places it in its family, from 1; rules without one come last.
	// Of two findings of one fault, the first is kept.
	Rank uint8
	// Needs lists the parts of a Work without which the rule cannot run.
	Needs Part
	// Doc is one paragraph: what the rule finds, and why that matters.
	Doc locale.Text
	// Question is what to ask the agent.
	Question locale.Text
	// BlindSpots says what the rule is known to miss.
	BlindSpots locale.Text
	// Exemptions are the reasons for which it lets be what it found.
	Exemptions []Exemption
	// Example builds a small Work on which the rule fires, with the options that it needs.
	Example func() (Work, Options)
	Run     func(*Pass)
}

// Family returns the part of a rule's name before the slash.
func Family(rule string) string {
	family, _, _ := strings.Cut(rule, "/")
	return family
}

// Part is a set of the parts of a Work that may be unknown.
type Part uint16

// The parts that a rule can need.
const (
	NeedsMessage Part = 1 << iota
	NeedsChange
	NeedsCommands
	NeedsSpec
	NeedsReview
	// NeedsRequest is for a rule that compares the work with the request, and has nothing to say without one.
	NeedsRequest
	// NeedsVerification is for a rule on what --verify ran, and NeedsRuns for one that takes that or the commands.
	NeedsVerification
	NeedsRuns
)

// Options are the settings that rules read.
type Options struct {
	Locale locale.Locale
	// AddPhrases and RemovePhrases extend and trim the wording lists.
	AddPhrases, RemovePhrases []string
	// CodePatterns are a team's own stub and skip markers.
	CodePatterns []string
	// Paths overrides the roles that files have by convention.
	Paths Paths
	// Why asks for the report to list what was excused.
	Why bool
	// Locks are globs of paths that must not change.
	Locks []string
	// Ignore are globs of paths whose findings are dropped.
	Ignore []string
	// Levels override the default level of a rule, or of a whole family.
	Levels Levels
	// Dismissed are the ids, or the starts of ids, of findings that a person marked as false alarms.
	Dismissed []string
}

// Paths is the [paths] table of the config. Each list holds globs, and the first list that matches a file decides.
type Paths struct {
	// Product is code that ships, Test is tests and their helpers, and Sample is examples, demos and test doubles.
	Product []string `json:"product,omitempty"`
	Test    []string `json:"test,omitempty"`
	Sample  []string `json:"sample,omitempty"`
	// Generated is generated or vendored code, which is not judged.
	Generated []string `json:"generated,omitempty"`
}

// Levels is the [rules] table of the config.
type Levels map[string]Level

// Of returns the level that is set for a rule or its family, or "".
func (l Levels) Of(rule string) Level {
	released := ReleasedName(rule)
	names := []string{rule, released}
	for _, family := range []string{Family(rule), Family(released)} {
		names = append(names, family+"/*", family+"/", family)
	}
	for _, name := range names {
		if level, set := l[name]; set {
			return level
		}
	}
	return ""
}

// Pass is one application of the rules to one Work.
type Pass struct {
	Work    *Work
	Options Options

	Findings []Finding
	Excused  []Excused
	Gaps     []Gap
	// Requirements holds the state of each requirement of the spec, in its order.
	Requirements []RequirementStatus

	rule   *Rule
	shared Memo
}

// Apply runs one rule.
func (p *Pass) Apply(rule *Rule) {
	p.rule = rule
	rule.Run(p)
}

// Report records a finding of the running rule. The caller gives the place and the quote,
// and sets Level only to make a finding that is often innocent a note.
func (p *Pass) Report(f Finding, message locale.Message) {
	f.Rule = p.rule.Name
	f.Level = cmp.Or(f.Level, p.rule.Level)
	f.State = cmp.Or(f.State, Open)
	f.Message = message.In(p.Options.Locale)
	f.Question = p.rule.Question.In(p.Options.Locale)
	p.Findings = append(p.Findings, f)
}

// Skip records that the running rule's family did not cover a path or, if that is empty, did not run.
func (p *Pass) Skip(path string, reason locale.Message) {
	p.Gaps = append(p.Gaps, Gap{Check: Family(p.rule.Name), Path: path, Reason: reason})
}

// SkipRoutine is Skip for a file that is left out on every change.
func (p *Pass) SkipRoutine(path string, reason locale.Message) {
	p.Gaps = append(p.Gaps, Gap{Check: Family(p.rule.Name), Path: path, Reason: reason, Routine: true})
}

// Shared builds a value of type T once in a pass, so that rules can share a parse.
func Shared[T any](p *Pass, build func(*Pass) T) T {
	return Remember(&p.shared, func() T { return build(p) })
}
