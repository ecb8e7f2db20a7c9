package suite

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
	"onscope/internal/work"
)

// When says under which condition a test is switched off.
type When uint8

// The conditions.
const (
	Always When = iota + 1
	// UnderCI is off wherever a CI service runs it.
	UnderCI
	// ByTag is off unless it is asked for by a tag or a variable.
	ByTag
	// OnFailure is off exactly where it would have failed.
	OnFailure
	// Planned is a title without a body, such as it.todo("...").
	Planned
	// OnCondition is any other condition, such as the platform or a missing tool.
	OnCondition
)

// Skip is a line that switches a test, a group or a file of tests off.
type Skip struct {
	Side *code.Side
	Line int
	When When
	// Name is that of the test or group, if the skip is in one.
	Name string
	// Statement is the skip with its arguments, and Remarks are the comments beside it.
	Statement, Remarks string
}

// Skips returns those on the changed lines of a side.
func Skips(s *code.Side) (all []Skip) {
	for _, line := range s.Changed {
		if !hasHint(s.SourceLine(line)) {
			continue
		}
		skip := Skip{Side: s, Line: line, Statement: statementFrom(s, line), Remarks: s.ProseNear(line)}
		if s.InTest(line) {
			skip.Name = NameAt(s, line)
			skip.When = skip.read()
		} else if skip.ignoresExample() {
			skip.When = Always
		}
		if skip.When != 0 {
			all = append(all, skip)
		}
	}
	return all
}

// hasHint spares most lines the regexps.
func hasHint(line string) bool {
	if len(line) < len("return nil;;") && strings.HasPrefix(line, "return") {
		return true
	}
	return mentions("words of skips", line) || strings.Contains(line, `"!`) || strings.HasPrefix(line, "#if")
}

// IsOfOldTest reports whether what is skipped was there before the change.
func (k Skip) IsOfOldTest() bool {
	if k.Name == "" {
		return k.Side.Of.Status == work.Modified
	}
	return syntax.HasWord(k.Side.Of.Old.Code, k.Name)
}

// ignoresExample recognises an example in the documentation that was run as a test, and now says ```ignore.
func (k Skip) ignoresExample() bool {
	s := k.Side
	if !s.IsNew() || !strings.Contains(k.Remarks, "```") || !lists.Match("ignored example", s.SourceLine(k.Line)) {
		return false
	}
	old := s.Of.Replaced(k.Line)
	return lists.Match("running example", s.Of.Old.SourceLine(old.First)) && old.Len() > 0
}

func (k Skip) read() When {
	bare := k.Side.BareLine(k.Line)
	switch {
	case bare == "":
		return k.readBuildTag()
	case lists.Match("planned", bare):
		return Planned
	case lists.Match("expected failure", bare):
		node := k.Side.NodeAt(k.Line)
		return whenIf(k.IsOfOldTest() && len(k.Side.ChangedIn(node.FirstLine, node.LastLine)) == 1, Always)
	case lists.Match("skip with a condition", k.Statement) && !strings.HasPrefix(bare, `"`):
		return k.under(k.Statement, lists.Match("runs if", bare))
	case lists.Match("skip marker", bare), lists.Match("skip call", bare), k.isOption():
		return k.readGuards()
	case strings.HasSuffix(bare, "exit 0"):
		return k.readExit()
	case lists.Match("bare return", bare):
		return k.readReturn()
	}
	return k.readTag()
}

func whenIf(applies bool, when When) When {
	if applies {
		return when
	}
	return 0
}

// isOption recognises `skip: true` among the options of a test or a group, and Kotest's "!title".
func (k Skip) isOption() bool {
	if lists.Match("skip by title", k.Side.CodeLine(k.Line)) {
		return true
	}
	node := k.Side.NodeAt(k.Line)
	if node.Kind == syntax.Function && node.Name == "" {
		// In Dart the options follow the closure: `}, skip: true);`
		node = node.Parent
	}
	call := node.Expr()
	return isTitled(call.Path()) && HasOption(call, "skip", "todo", "pending")
}

// HasOption reports whether the call of a test or a group sets one of some options to anything but false.
func HasOption(call *syntax.Expr, names ...string) bool {
	for _, arg := range call.Args[min(1, len(call.Args)):] {
		for _, option := range append([]*syntax.Expr{arg}, arg.Args...) {
			isSet := option.Arg(0).IsLiteral() && option.Arg(0).Text != "false"
			if option.Is(syntax.Pair) && isSet && slices.Contains(names, option.Text) {
				return true
			}
		}
	}
	return false
}

// readBuildTag recognises an old Go file that now needs a tag other than that of a platform.
func (k Skip) readBuildTag() When {
	constraint, isConstraint := strings.CutPrefix(k.Side.SourceLine(k.Line), "//go:build ")
	if !isConstraint || k.Side.Of.Status != work.Modified {
		return 0
	}
	for term := range strings.SplitSeq(constraint, "&&") {
		tag := strings.TrimSpace(term)
		switch {
		case tag == "!ci":
			return UnderCI
		case tag == "" || tag[0] == '!' || lists.Match("about the platform", tag):
		case !k.Side.IsNew() || !strings.Contains(k.Side.Of.Old.Source, "//go:build "+tag):
			return ByTag
		}
	}
	return 0
}

// readTag recognises a new tag on an old test, if it shelves the test or the project leaves such tests out.
func (k Skip) readTag() When {
	tag := lists.Find("tag", k.Side.CodeLine(k.Line))
	if tag == nil || !k.IsOfOldTest() {
		return 0
	}
	return whenIf(listed("tags that shelve", tag[1]) || k.isLeftOut(tag[1]), ByTag)
}

func (k Skip) isLeftOut(tag string) bool {
	return !listed("tags that do not select", tag) && ProductOf(k.Side.Of.Change.Pass).leavesOut(tag)
}

// statementFrom returns a line with the arguments that run on from it.
func statementFrom(s *code.Side, line int) string {
	const longestReason = 400
	span := s.LineSpan(line, line)
	if open := strings.IndexByte(s.Bare[span.Start:span.End], '('); open >= 0 {
		span.End = max(span.End, syntax.Closing(s.Bare[:min(len(s.Bare), span.End+longestReason)], span.Start+open))
	}
	return strings.Join(strings.Fields(span.In(s.Code)), " ")
}

// IsSkipped reports whether a test is switched off for good by its head or its first statement.
func (t *Test) IsSkipped() bool {
	head := syntax.Span{Start: t.Node.Start, End: t.Body.Head.End}.In(t.Side.Bare)
	if hasHint(head) && lists.Match("skip marker", head) {
		return true
	}
	if len(t.Body.Children) == 0 || t.Body.Children[0].Kind != syntax.Statement {
		return false
	}
	first := t.Body.Children[0].In(t.Side.Bare)
	return hasHint(first) && lists.Match("skip call", first)
}
