package code

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Stub finds code that only says that it is not implemented.
var Stub = &work.Rule{
	Name: "code/stub", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"A new function, or a branch of one, raises or returns \"not implemented\". It compiles and looks finished, and fails when it is first called. Abstract methods, test doubles, variants for other platforms and an honest error that replaces a fake are left alone.",
		"新的函式或其中一個分支只會拋出或回傳「尚未實作」。它能編譯、看似完成，卻在第一次被呼叫時失敗。抽象方法、測試替身、其他平台的版本，以及用誠實的錯誤取代假資料的情況不算在內。",
		"新的函数或其中一个分支只会抛出或返回“尚未实现”。它能编译、看似完成，却在第一次被调用时失败。抽象方法、测试替身、其他平台的版本，以及用诚实的错误取代假数据的情况不算在内。"),
	Question: askWhatIsLeft,
	BlindSpots: locale.T(
		"An error whose type and text do not say that work is missing. A stub in a class that is named or written like a base class.",
		"型別與訊息都沒說出「尚未完成」的錯誤；名稱或寫法像基底類別的類別裡的空殼。",
		"类型与消息都没说出“尚未完成”的错误；名称或写法像基类的类里的空壳。"),
	Example: delta.Example("src/export.py", "", "def export_csv(rows, path):\n    raise NotImplementedError\n"),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		c.Report(c.Fresh(func(s *delta.Side) []delta.Mark { return findStubs(c, s) }), delta.AskedStub)
	},
}

var (
	askWhatIsLeft = locale.T("Which part of the request is not done, why, and who will do it?",
		"要求裡的哪一部分沒做？原因是什麼？由誰完成？", "要求里的哪一部分没做？原因是什么？由谁完成？")
	onlyRefuses = locale.T("%s() only reports that it is not implemented",
		"%s() 只會回報尚未實作", "%s() 只会报告尚未实现")
	partlyRefuses = locale.T("this case is left unimplemented", "這個情況沒有實作", "这种情况没有实现")
)

func findStubs(c *delta.Change, s *delta.Side) (marks []delta.Mark) {
	if s.Of.Role != delta.Product {
		return nil
	}
	judged, sentinels := map[*syntax.Node]bool{}, sentinelsOf(s)
	for _, function := range shipped(s) {
		last := len(function.Children) - 1
		if last < 0 || function.Children[last].Kind != syntax.Statement || len(function.Children[last].Children) > 0 {
			continue
		}
		refusal := function.Children[last]
		if (last == 0 || !refusesInTwoSteps(s, function.Children[last-1], refusal)) && !refuses(refusal.In(s.Code), refusal.In(s.Bare)) && !returnsAny(refusal.In(s.Bare), sentinels) {
			continue
		}
		b := readBody(s, function)
		if slices.ContainsFunc(b.work, canReturn(s)) && len(b.work) > 1 {
			continue
		}
		judged[refusal] = true
		if !isRightToRefuse(c, b, refusal.In(s.Code)) {
			m := b.mark(refusal.Line)
			m.Message = onlyRefuses.With(function.Name)
			marks = append(marks, m)
		}
	}
	return append(marks, findUnfinishedBranches(s, judged)...)
}

// refusesInTwoSteps recognises the forms of C, where one statement says why and the next one ends the call.
func refusesInTwoSteps(s *delta.Side, first, second *syntax.Node) bool {
	return strings.HasPrefix(first.In(s.Bare), "errno = ENOSYS") ||
		pattern.List("ends-program").Match(second.In(s.Bare)) && pattern.List("logging").Match(first.In(s.Bare)) && pattern.List("not-implemented-text").Match(first.In(s.Code))
}

// sentinelsOf names the new error values whose text says that work is missing.
func sentinelsOf(s *delta.Side) map[string]bool {
	names := map[string]bool{}
	for _, line := range s.Changed {
		if match := pattern.List("sentinel-error").Find(s.CodeLine(line)); match != nil && pattern.List("not-implemented-text").Match(s.CodeLine(line)) {
			names[match[1]] = true
		}
	}
	return names
}

func returnsAny(statement string, names map[string]bool) bool {
	return syntax.FirstWord(statement) == "return" && names[syntax.LastWord(statement)]
}

func canReturn(s *delta.Side) func(*syntax.Node) bool {
	return func(statement *syntax.Node) bool {
		return statement.Kind != syntax.Statement && pattern.List("returns-a-result").Match(statement.In(s.Bare)) || statement.Kind == syntax.Statement && statement.HasBody
	}
}

// refuses reports whether a statement ends its function by saying that the work is missing.
func refuses(code, bare string) bool {
	return pattern.List("not-implemented-call").Match(bare) ||
		pattern.List("not-implemented-text").Match(code) && pattern.List("failing").Match(bare)
}

func isRightToRefuse(c *delta.Change, b body, refusal string) bool {
	s, function := b.side, b.node
	if isForOtherPlatform(s, function) || pattern.List("refusal-idiom").Match(function.In(s.Code)) {
		return true
	}
	if old := earlier(s, function); old != nil && wasFake(s.Of.Old, old) {
		return true
	}
	if pattern.List("not-yet").Match(refusal + "\n" + b.comments()) {
		return false
	}
	return isAbstract(b) || pattern.List("abstract-prose").Match(refusal) || pattern.List("refused-by-design").Match(refusal+"\n"+b.said()) ||
		isInformalBase(c, s, function.Parent) || isOverriddenBeside(s, function)
}

// wasFake reports whether a function only pretended to work, so that a loud error is an improvement.
func wasFake(s *delta.Side, function *syntax.Node) bool {
	b := readBody(s, function)
	return b.isInert() || pattern.List("random-call").Match(function.In(s.Bare)) || pattern.List("admission").Match(b.said())
}

// isInformalBase recognises a base class in a language that has no keyword for one.
func isInformalBase(c *delta.Change, s *delta.Side, class *syntax.Node) bool {
	head := class.Head.In(s.Bare)
	if class.Kind != syntax.Class || !pattern.List("informal-base").Match(head) {
		return false
	}
	if pattern.List("abstract-prose").Match(syntax.Prose(s.CommentsAbove(class.FirstLine)) + syntax.Prose(s.CommentsIn(class.Line, class.Line+2))) {
		return true
	}
	for _, use := range []string{"(" + class.Name + ")", "< " + class.Name, "extends " + class.Name, "include " + class.Name} {
		if slices.ContainsFunc(c.Files, func(f *delta.File) bool { return strings.Contains(f.New.Bare, use) }) {
			return true
		}
	}
	return s.Language.Name == "ruby" && strings.HasPrefix(head, "module")
}

// isOverriddenBeside reports whether a subclass in the same file has its own version of a method.
func isOverriddenBeside(s *delta.Side, method *syntax.Node) bool {
	class := method.Parent
	return class.Kind == syntax.Class && slices.ContainsFunc(s.Named(method.Name), func(other *syntax.Node) bool {
		return other.Parent.Kind == syntax.Class && other.Parent.Name != class.Name && syntax.HasWord(other.Parent.Head.In(s.Bare), class.Name)
	})
}

// findUnfinishedBranches reads line by line, so it also serves the languages that have no outline.
func findUnfinishedBranches(s *delta.Side, judged map[*syntax.Node]bool) (marks []delta.Mark) {
	for _, line := range s.Changed {
		code, bare := s.CodeLine(line), s.BareLine(line)
		if !s.InProduct(line) || !pattern.List("not-implemented-hint").Match(code) {
			continue
		}
		isReplied := pattern.List("replies-with-gap").Match(code)
		node := s.Outline().At(s.LineSpan(line, line).Start + s.Indent(line) + len(bare)/2)
		if node.Parent != nil && node.Kind == syntax.Statement && len(node.Children) == 0 {
			code, bare = node.In(s.Code), node.In(s.Bare)
		}
		function := node.Named(syntax.Function)
		isAnnounced := isReplied && syntax.FirstWord(bare) == "return" || pattern.List("logging").Match(bare) && pattern.List("announces-gap").Match(code)
		if judged[node] || !refuses(code, bare) && !isAnnounced || isDouble(node) || function != nil && isForOtherPlatform(s, function) {
			continue
		}
		judged[node] = node.Parent != nil
		// Refusing an input that was never supported is ordinary; only a word such as "yet" says that work is owed.
		isWholeClosure := node.Parent != nil && node.Parent.Kind == syntax.Function && node.Parent.Name == "" && len(node.Parent.Children) == 1 &&
			pattern.List("route").Match(s.CodeLine(node.Parent.Parent.Line))
		isOwed := isAnnounced || pattern.List("property-throws").Match(bare) || isWholeClosure ||
			pattern.List("not-yet").Match(code) && !pattern.List("names-what-works").Match(code) || node.Parent == nil && !pattern.List("abstract-prose").Match(code)
		if isOwed || pattern.List("says-not-implemented").Match(code) {
			marks = append(marks, delta.Mark{Line: line, Symbol: s.SymbolAt(line), Text: code, Message: partlyRefuses.With()}.NoteIf(!isOwed))
		}
	}
	return marks
}
