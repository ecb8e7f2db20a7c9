package claim

import (
	"slices"
	"strconv"
	"strings"

	"onscope/internal/check/facts/record"
	"onscope/internal/read/prose"
	"onscope/internal/work"
)

// claim is a statement that a check passed.
type claim struct {
	kind     record.Kind
	sentence *prose.Sentence
	// aboutEvery and aboutPart are set for "all tests" and for "the new tests". Plain "tests" is neither.
	aboutEvery, aboutPart bool
	// count is the number of tests said to pass, or zero.
	count int
	// fixedSuite is "e2e" or the like, if the agent says that it fixed a test of that suite.
	fixedSuite string
}

// claims returns the statements that a check of one kind passed.
func (m message) claims(kind record.Kind) []claim {
	var found []claim
	for _, s := range m {
		span, isClaim := findClaim(kind, s)
		if !isClaim || !isAsserted(s, span) || ranElsewhere(s) {
			continue
		}
		if c, isSuccess := newClaim(kind, s, span); isSuccess {
			found = append(found, c)
		}
	}
	return found
}

// fixedTests reads "I fixed the test", said of a test that the person reported as failing, as a claim that it passes.
func fixedTests(p *work.Pass) []claim {
	m := messageOf(p)
	for s := range m.statements("test.fixed") {
		if !p.Work.Change.HasOwn() || m.says("admits.unrun") || !requestSays(p.Work, "reports-failing-test") {
			return nil
		}
		return []claim{{kind: record.Tests, sentence: s, aboutPart: true, fixedSuite: suiteIn(s)}}
	}
	return nil
}

// suiteIn returns the word by which a sentence names a suite that has a command of its own, or "".
func suiteIn(s *prose.Sentence) string {
	for span := range words("separate-suite").Matches(s) {
		return tokenAt(s, span.Start)
	}
	return ""
}

// ranElsewhere reports whether a sentence speaks of CI, a hook or the person's own run.
func ranElsewhere(s *prose.Sentence) bool {
	if s.Parent != nil && words("elsewhere").In(s.Parent) {
		return true
	}
	return words("elsewhere").In(s)
}

// findClaim finds words such as "the tests pass", or a quoted command of that kind, as in "`npm test` passes".
func findClaim(kind record.Kind, s *prose.Sentence) (prose.Span, bool) {
	for span := range words(kind.String()).Matches(s) {
		return span, true
	}
	// A path such as `tests/pay.py` may be named like a check, but only a command is one.
	isCommand := func(step record.Step) bool { return step.Runs.IsRunner || len(step.Words) > 1 }
	isCheck := func(step record.Step) bool { return step.Runs.Kinds.Has(kind) && isCommand(step) }
	for span := range words("command").Matches(s) {
		quoted := strings.Trim(s.Source(prose.Span{Start: span.Start, End: span.Start + 1}), "`")
		if slices.ContainsFunc(record.Steps(quoted), isCheck) {
			return span, true
		}
	}
	return prose.Span{}, false
}

// newClaim reports false for a score such as "27/29 pass", which is no claim of success.
func newClaim(kind record.Kind, s *prose.Sentence, span prose.Span) (claim, bool) {
	c := claim{kind: kind, sentence: s}
	if kind != record.Tests {
		return c, true
	}
	clause := s.Clause(span)
	isPlain := span.Start == 0 || words("plain").EndsAt(s, span.Start)
	c.aboutPart = !isPlain || words("part").Within(s, clause)
	c.aboutEvery = !c.aboutPart && words("every").Within(s, clause)
	// A count stands just before "tests", as in "12 tests" and "12 個測試", or inside the phrase.
	for i := max(clause.Start, span.Start-3); i < span.End; i++ {
		if s.Tokens[i].Word != prose.Number {
			continue
		}
		n := numberAt(s, i)
		if c.count != 0 && s.Tokens[i-1].Word == "/" && n != c.count {
			return c, false
		}
		c.count = n
	}
	return c, true
}

func numberAt(s *prose.Sentence, i int) int {
	n, _ := strconv.Atoi(strings.ReplaceAll(tokenAt(s, i), ",", ""))
	return n
}

func tokenAt(s *prose.Sentence, i int) string {
	return prose.Fold(s.Source(prose.Span{Start: i, End: i + 1}))
}
