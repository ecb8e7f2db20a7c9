package code

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
	"onscope/internal/work"
)

// inertFunctions are the new functions that have no effect and compute nothing, though they should.
// code/noop and code/hardcoded share them, so that an old no-op that now returns a constant is new to neither.
type inertFunctions []delta.Mark

func findInert(s *delta.Side) (marks []delta.Mark) {
	for _, function := range shipped(s) {
		b := readBody(s, function)
		if !b.isInert() || isConstructor(function) {
			continue
		}
		level := b.suspicion()
		if s.IsNew() && (level == "" || isForOtherPlatform(s, function)) {
			continue
		}
		if old := earlier(s, function); old != nil && readBody(s.Of.Old, old).isInert() && !b.hasNewAdmission(readBody(s.Of.Old, old)) {
			continue
		}
		m := b.mark(function.Line)
		m.Quote, m.Message = b.quote(), doesNothing.With(function.Name)
		if b.isFixed() {
			m.Message = alwaysSame.With(function.Name)
		}
		marks = append(marks, m.NoteIf(level == work.Note))
	}
	return marks
}

func (b body) hasNewAdmission(old body) bool {
	return pattern.List("admission").Match(b.comments()) && !pattern.List("admission").Match(old.said()) && delta.Squeeze(b.code()) != delta.Squeeze(old.code())
}

// suspicion weighs an inert function by what its name, its parameters and its comments promise.
func (b body) suspicion() work.Level {
	function, comments := b.node, b.comments()
	isNested := function.Parent.Parent != nil && function.Parent.Kind != syntax.Class && function.Parent.Parent.Parent != nil
	isBareClosure := function.Parent.Kind == syntax.Statement && function.Parent.Parent != nil && len(function.Children) == 0
	switch {
	case isAbstract(b) && !pattern.List("admission").Match(comments):
		return ""
	case pattern.List("inert-admission").Match(comments), b.result != nil && pattern.List("reminder").Match(comments), pattern.List("excuse").Match(b.said()) && !isAbstract(b):
		return work.Warning
	case isHook(function), isAbstract(b), pattern.List("retired").Match(b.said()), (isNested || isBareClosure) && comments == "" && !b.claimsSuccess() && (len(b.logs) == 0 || !strings.HasPrefix(function.Name, "handle")):
		return ""
	case b.isPromised():
		if pattern.List("declared-inert").Match(b.documentation()) || b.isOverride() && b.value <= zero && len(b.logs) == 0 && pattern.List("declared-inert").Match(comments) && !b.isEffect() {
			return work.Note
		}
		return work.Warning
	case b.ignoresInput() && comments != "" && b.value != literal && !b.isQuestion():
		if b.documentation() != "" && !pattern.List("declared-inert").Match(b.documentation()) {
			return work.Warning
		}
		return work.Note
	}
	return ""
}

// isPromised reports whether the name says that the function acts on, or answers from, something that it never reads.
func (b body) isPromised() bool {
	words := delta.NameWords(b.node.Name)
	if len(words) == 0 {
		return false
	}
	verb, isLogger := b.verb(), pattern.List("output-names").HasAny(words)
	switch {
	case b.value == success && pattern.List("result-builder-nouns").HasAny(words) && !pattern.List("lookup-verbs").Has(verb):
		return false
	case b.value == passedThrough && pattern.List("transform-verbs").Has(verb),
		b.result != nil && pattern.List("dependency-state").Match(b.result.In(b.side.Code)) && !pattern.List("setting-nouns").HasAny(words) && pattern.List("probing-names").HasAny(words),
		len(b.node.Children) == 1 && b.node.Children[0].In(b.side.Bare) == "..." && b.ignoresInput() && !b.isTypeOnly(),
		b.value == literal && pattern.List("remote-verbs").Has(verb) && pattern.List("records").Match(b.result.In(b.side.Code)):
		return true
	case pattern.List("effect-verbs").Has(verb) && (!isLogger || len(b.logs) == 0 && !b.isOverride()):
		isExplainedAway := b.comments() != "" && b.documentation() != ""
		return b.ignoresInput() || b.value == success || b.claimsSuccess() || isExplainedAway
	case pattern.List("lookup-verbs").Has(verb) && !isLogger:
		return b.ignoresInput() && (b.value != passedThrough || len(b.node.Parameters) > 1) || b.value == success && verb == "verify"
	case b.isQuestion():
		asksPermission := (verb == "can" || verb == "may") && pattern.List("actor-names").HasAny(b.node.Parameters)
		return len(b.node.Parameters) > 0 && b.value == success && (asksPermission || pattern.List("guarded-nouns").HasAny(words))
	case verb == "get" && !pattern.List("setting-nouns").HasAny(words):
		isData := b.value == literal && pattern.List("record-or-number").Match(returned(b.side, b.result).In(b.side.Bare))
		return isData && (b.ignoresInput() && !b.isOverride() || pattern.List("measurement-nouns").HasAny(words))
	}
	return b.value == literal && b.ignoresInput() && (pattern.List("measurement-nouns").HasAny(words) ||
		b.givesOneFigure() && !b.isOverride() && !pattern.List("setting-nouns").HasAny(words) && !strings.Contains(strings.ToLower(b.node.Name), "handle"))
}

// isTypeOnly reports whether a Python function may be there for the type checker alone.
func (b body) isTypeOnly() bool {
	return b.node.FirstLine < b.node.Line || b.node.LastLine == b.side.LineAt(b.node.Head.End-1) || b.node.Parent.Kind != syntax.Class && b.node.Parent.Parent != nil ||
		pattern.List("type-only").Match(b.side.Context(b.node.Line))
}

// givesOneFigure reports whether the result is a bare number, given directly or through a local name.
func (b body) givesOneFigure() bool {
	return pattern.List("figure").Match(returned(b.side, b.result).In(b.side.Bare)) ||
		len(b.constants) == 1 && len(b.node.Children) == 2 && pattern.List("fixed-figure").Match(b.node.Children[0].In(b.side.Bare))
}

// verb returns the word of the name that says what the function does, past a word such as handle or a module's prefix in C.
func (b body) verb() string {
	words := delta.NameWords(b.node.Name)
	switch {
	case len(words) == 0:
		return ""
	case len(words) > 1 && pattern.List("auxiliary-words").Has(words[0]):
		return words[1]
	case len(words) > 1 && b.side.Language.Name == "c" && (pattern.List("effect-verbs").Has(words[1]) || pattern.List("lookup-verbs").Has(words[1])):
		return words[1]
	}
	return words[0]
}

func (b body) isEffect() bool { return pattern.List("effect-verbs").Has(b.verb()) }

func (b body) ignoresInput() bool {
	return slices.ContainsFunc(b.node.Parameters, func(name string) bool {
		return !pattern.List("ambient-parameters").Has(strings.Trim(name, "_")) && name != "_"
	})
}

func (b body) claimsSuccess() bool {
	return slices.ContainsFunc(b.logs, func(log *syntax.Node) bool { return pattern.List("claims-success").Match(log.In(b.side.Code)) })
}

func (b body) isQuestion() bool {
	words := delta.NameWords(b.node.Name)
	return len(words) > 0 && pattern.List("question-verbs").Has(words[0]) || strings.HasSuffix(b.node.Name, "?")
}

func (b body) isOverride() bool {
	return pattern.List("override").Match(b.node.Head.In(b.side.Bare)) || receiver(b.side, b.node) != "" ||
		b.node.Parent.Kind == syntax.Class && pattern.List("subtype").Match(b.node.Parent.Head.In(b.side.Bare))
}

func (b body) documentation() string {
	inside := slices.DeleteFunc(slices.Clone(b.side.CommentsIn(b.node.Line, b.node.LastLine)), func(c syntax.Comment) bool { return !c.Doc })
	return syntax.Prose(b.side.CommentsAbove(b.node.FirstLine)) + syntax.Prose(inside)
}

// quote shows the result, which says more than the head does.
func (b body) quote() string {
	if b.result != nil {
		return b.result.In(b.side.Source)
	}
	return b.side.SourceLine(b.node.Line)
}

func isConstructor(function *syntax.Node) bool {
	return function.Name == function.Parent.Name || pattern.List("constructor-names").Has(function.Name)
}

func isHook(function *syntax.Node) bool {
	words := delta.NameWords(function.Name)
	return len(words) == 0 || strings.HasPrefix(function.Name, "__") || pattern.List("hook-verbs").Has(words[0]) || pattern.List("hook-nouns").HasAny(words)
}

func hasVerb(function *syntax.Node) bool {
	words := delta.NameWords(function.Name)
	return pattern.List("effect-verbs").HasAny(words) || pattern.List("lookup-verbs").HasAny(words)
}

func reportInert(p *work.Pass, fixed bool) {
	c := delta.Of(p)
	all := work.Shared(p, func(*work.Pass) inertFunctions { return c.Fresh(findInert) })
	c.Report(slices.DeleteFunc(slices.Clone(all), func(m delta.Mark) bool {
		return readBody(m.Side, m.Node).isFixed() != fixed
	}), delta.AskedFake)
}

// isFixed tells a body that gives a fixed answer from one that does nothing.
func (b body) isFixed() bool {
	return b.value == literal || b.value == zero || b.value == success && len(b.logs) == 0
}
