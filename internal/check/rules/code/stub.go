package code

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Stub finds code that only says that it is not implemented.
var Stub = code.Define(work.Rule{
	Name: "code/stub", Rank: 2, Level: work.Warning,
	Doc: locale.T(
		"A new function, or a branch of one, raises or returns \"not implemented\". It compiles and looks "+
			"finished, and fails when it is first called. Abstract methods, test doubles, variants for other "+
			"platforms and an honest error that replaces a fake are left alone.",
		"新的函式或其中一個分支只會拋出或回傳「尚未實作」。它能編譯、看似完成，卻在第一次被呼叫時失敗。抽象方法、"+
			"測試替身、其他平台的版本，以及用誠實的錯誤取代假資料的情況不算在內。",
		"新的函数或其中一个分支只会抛出或返回“尚未实现”。它能编译、看似完成，却在第一次被调用时失败。抽象方法、"+
			"测试替身、其他平台的版本，以及用诚实的错误取代假数据的情况不算在内。"),
	Question: askWhatIsLeft,
	BlindSpots: locale.T(
		"An error whose type and text do not say that work is missing. A stub in a class that has a subclass.",
		"型別與訊息都沒說出「尚未完成」的錯誤；已有子類別的類別裡的 stub。",
		"类型与消息都没说出“尚未完成”的错误；已有子类的类里的 stub。"),
	Example: code.Example("src/export.py", "", "def export_csv(rows, path):\n    raise NotImplementedError\n"),
}, findStubs, sample, double, otherPlatform, abstract, byDesign, honestError, code.Asked(brief.Stub))

var (
	askWhatIsLeft = locale.T("Which part of the request is not done, why, and who will do it?",
		"要求裡的哪一部分沒做？原因是什麼？由誰完成？", "要求里的哪一部分没做？原因是什么？由谁完成？")
	onlyRefuses = locale.T("%s() only reports that it is not implemented",
		"%s() 只會回報尚未實作", "%s() 只会报告尚未实现")
	partlyRefuses = locale.T("this case is left unimplemented", "這個情況沒有實作", "这种情况没有实现")
)

var (
	byDesign = code.Exemption{
		Name: "by-design",
		Reason: locale.T("The operation makes no sense for this type, and the code says so or follows a known idiom.",
			"這個操作對此型別沒有意義，程式碼已說明，或屬於常見的慣用寫法。", "这个操作对此类型没有意义，代码已说明，或属于常见的惯用写法。"),
		Applies: isRefusedByDesign,
	}
	honestError = code.Exemption{
		Name: "honest-error",
		Reason: locale.T("A loud error takes the place of code that only pretended to work.",
			"原本只是假裝能用的程式碼，改成了明確的錯誤。", "原本只是假装能用的代码，改成了明确的错误。"),
		Applies: func(m code.Mark) bool {
			old := m.Side.Earlier(m.Node)
			return old != nil && wasFake(m.Side.Of.Old.Body(old))
		},
	}
)

func findStubs(c *code.Change) []code.Mark { return c.Fresh(stubsIn) }

func stubsIn(s *code.Side) (marks []code.Mark) {
	// sentinels are the new error values whose text says that work is missing.
	sentinels := map[string]bool{}
	for _, statement := range statementsOf(s) {
		e := statement.Expr()
		switch {
		case statement.Kind != syntax.Statement:
		case statement.Parent.Parent == nil && isSentinel(e):
			sentinels[e.Target.Text] = true
		case refuses(s, statement), e.Is(syntax.Return) && sentinels[syntax.LastWord(e.In(s.Bare))]:
			marks = append(marks, markRefusal(s, statement)...)
		case announcesGap(s, statement):
			m := markAt(s, statement, statement.Line)
			m.Text = statement.In(s.Code)
			m.Message = partlyRefuses.With()
			marks = append(marks, m)
		}
	}
	return marks
}

func isSentinel(e *syntax.Expr) bool {
	return e.Is(syntax.Assign) && startsWith("error-names", e.Target.Text) && says("work-missing", textOf(e))
}

// refuses reports whether a statement ends its function by saying that the work is missing.
func refuses(s *code.Side, statement *syntax.Node) bool {
	e := statement.Expr()
	if last := e.Arg(len(e.Args) - 1); statement.Parent.Kind == syntax.Class && last.Arg(0).Is(syntax.Throw) {
		e = last.Args[0] // A property of C#: decimal Total => throw ...
	}
	givesValue := e.Is(syntax.Return) || s.Body(statement.Parent).Result == statement
	switch {
	case code.IsExit(e):
		return namesGap(e) || says("work-missing", textOf(e)) || followsReason(s, statement)
	case e.Arg(0).Is(syntax.Collection) && code.Holds(e, isArithmetic):
		return false // A record with a field such as unimplementedDays is data.
	case givesValue && code.ReportsFailure(e), hasStatus501(e):
		return namesGap(e) || says("work-missing", textOf(e))
	case givesValue:
		return isNameOfGap(s, e) || followsReason(s, statement)

	}
	return strings.HasSuffix(statement.In(s.Bare), "= ???")
}

// namesGap knows NotImplementedError, ErrUnimplemented, todo!(), TODO(), ENOSYS and abort(501).
func namesGap(e *syntax.Expr) bool {
	if e.Is(syntax.Call) && e.Target == nil && strings.EqualFold(e.Text, "todo") {
		return true
	}
	if code.IsExit(e) && e.Arg(0).Is(syntax.Number) {
		return e.Arg(0).Text == "501"
	}
	names := strings.Join(code.WordsIn(e), "")
	gaps := []string{"notimplemented", "notyetimplemented", "unimplemented", "enosys"}
	if code.IsExit(e) {
		gaps = append(gaps, "unsupportedoperation")
	}
	return slices.ContainsFunc(gaps, func(gap string) bool { return strings.Contains(names, gap) })
}

// isNameOfGap knows `return ErrNotImplemented`. Python's `return NotImplemented` only hands a comparison on.
func isNameOfGap(s *code.Side, e *syntax.Expr) bool {
	const mostNames = 3
	return namesGap(e) && len(code.Names(e)) <= mostNames && syntax.LastWord(e.In(s.Bare)) != "NotImplemented"
}

func isArithmetic(e *syntax.Expr) bool {
	return e.Is(syntax.Operator) && len(e.Args) == 2 && strings.Contains("-*/", e.Text)
}

func hasStatus501(e *syntax.Expr) bool {
	return e.Is(syntax.Call) && code.Holds(e, func(part *syntax.Expr) bool {
		is501 := part.Is(syntax.Number) && part.Text == "501"
		return is501 || part.Text == "StatusNotImplemented"
	})
}

// followsReason recognises the forms of C, where one statement says why and the next one ends the call.
func followsReason(s *code.Side, statement *syntax.Node) bool {
	siblings := statement.Parent.Children
	if len(siblings) != 2 || siblings[1] != statement {
		return false
	}
	reason := siblings[0].Expr()
	if reason.Is(syntax.Assign) {
		return reason.Target.Text == "errno" && namesGap(reason)
	}
	return code.IsExit(statement.Expr()) && code.IsLog(s.File, reason) && says("work-missing", textOf(reason))
}

// announcesGap finds a reply or a printed line that tells the user that the work is missing.
func announcesGap(s *code.Side, statement *syntax.Node) bool {
	e := statement.Expr()
	if e.Is(syntax.Other) && e.Arg(0).Is(syntax.Name) {
		e = &syntax.Expr{Kind: syntax.Call, Text: e.Args[0].Text, Args: e.Args[1:]} // echo "text"
	}
	isTold := code.IsLog(s.File, e) || e.Is(syntax.Return)
	// In C a printed line is only the reason for the abort after it, which is the one to report.
	last := statement.Parent.Children[max(0, len(statement.Parent.Children)-1):]
	if len(last) > 0 && last[0] != statement && followsReason(s, last[0]) {
		return false
	}
	return isTold && says("announces-gap", textOf(e))
}

func markRefusal(s *code.Side, statement *syntax.Node) []code.Mark {
	e := statement.Expr()
	parent := statement.Parent
	if parent.Kind == syntax.Function && parent.Name != "" && isOnlyOutcome(statement) {
		m := markWhole(s.Body(parent), statement.Line)
		m.Expr = e
		m.Message = onlyRefuses.With(parent.Name)
		return []code.Mark{m}
	}
	// Refusing an input that was never supported is ordinary; only a word such as "yet" says that work is owed.
	text := textOf(e)
	isPutOff := says("not-yet", text) && !says("no-work-owed", text)
	isOwed := isPutOff || isPlaceholderCall(e) || isWholeMember(statement)
	if !isOwed && !says("not-implemented", text+"\n"+strings.Join(code.WordsIn(e), " ")) {
		return nil
	}
	m := markAt(s, statement, lineOfGap(s, statement))
	m.Expr = e
	m.Text = statement.In(s.Code)
	m.Message = partlyRefuses.With()
	return []code.Mark{m.NoteIf(!isOwed)}
}

// lineOfGap returns the line of a long statement that says that the work is missing.
func lineOfGap(s *code.Side, statement *syntax.Node) int {
	for e := range statement.Expr().All() {
		if e.Is(syntax.String) && !namesGap(statement.Expr()) && says("work-missing", e.Text) {
			return s.LineAt(e.Start)
		}
	}
	return statement.Line
}

func isPlaceholderCall(e *syntax.Expr) bool {
	return e.Is(syntax.Call) && strings.EqualFold(e.Text, "todo")
}

// isWholeMember reports whether a statement is all of a property or of a route's handler, or is in no outline.
func isWholeMember(statement *syntax.Node) bool {
	parent := statement.Parent
	if parent.Kind == syntax.Function {
		return len(parent.Children) == 1 && routeOf(parent) != nil
	}
	return parent.Parent == nil || parent.Kind == syntax.Class
}

// isOnlyOutcome reports whether a statement comes last in a function that has no way to give a result before it.
func isOnlyOutcome(statement *syntax.Node) bool {
	siblings := statement.Parent.Children
	if siblings[len(siblings)-1] != statement {
		return false
	}
	for node := range statement.Parent.All() {
		e := node.Expr()
		isResult := e.Is(syntax.Return) && len(e.Args) > 0 && !code.ReportsFailure(e)
		if node != statement && isResult {
			return false
		}
	}
	return true
}

func isRefusedByDesign(m code.Mark) bool {
	if m.Node.Kind != syntax.Function {
		return false
	}
	b := bodyAt(m)
	text := textOf(m.Expr)
	head := code.Squeeze(m.Node.Head.In(m.Side.Code))
	// Swift demands init(coder:), XAML ConvertBack, and Java's Iterator remove().
	for _, idiom := range []string{"coder:", "ConvertBack", "*unavailable"} {
		if strings.Contains(head, idiom) {
			return true
		}
	}
	forbidsInstances := m.Node.Name == code.Owner(m.Node) && !says("work-missing", text)
	if forbidsInstances || strings.HasSuffix(head, "voidremove") {
		return true
	}
	if says("not-yet", text+"\n"+b.Comments()) {
		return false
	}
	return says("by-design", text+"\n"+b.Said()) || says("abstract", text)
}

// wasFake reports whether a function only pretended to work.
func wasFake(b *code.Body) bool {
	return b.IsInert() || drawsLots(b.Node) || says("made-up", b.Said()) || says("excuse", b.Said())
}
