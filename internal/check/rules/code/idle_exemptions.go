package code

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
)

// The exemptions for a function that does nothing, or always the same.
var (
	nullObject = convention("null-object", isNullObject, locale.T(
		"Its class implements an interface by doing nothing, and is named for that.",
		"它的類別以「什麼都不做」來實作介面，名稱也如此表明。", "它的类以“什么都不做”来实现接口，名称也如此表明。"))
	hook = convention("hook", isHook, locale.T(
		"It is an event handler or a step in an object's life, which may have nothing to do.",
		"它是事件處理函式或物件生命週期的一個步驟，本來就可能無事可做。", "它是事件处理函数或对象生命周期的一个步骤，本来就可能无事可做。"))
	callback = convention("callback", isCallback, locale.T(
		"It is a callback or a default for one, and not a function of the program's own.",
		"它是回呼或回呼的預設值，不是程式自己提供的函式。", "它是回调或回调的默认值，不是程序自己提供的函数。"))
	override = convention("override", isPlainOverride, locale.T(
		"It overrides a method to answer for its own type, or says that it has nothing to do.",
		"它覆寫方法只是為了回答自身型別的特性，或已說明無事可做。", "它重写方法只是为了回答自身类型的特性，或已说明无事可做。"))
	output = convention("output", isOutput, locale.T(
		"It is named as a logger or a printer, so printing is its whole job.",
		"從名稱看它是記錄或輸出用的函式，輸出就是它的全部工作。", "从名称看它是日志或输出用的函数，输出就是它的全部工作。"))
	builder = convention("builder", isBuilder, locale.T(
		"It only wraps or retypes the values that it is given.", "它只是把收到的值包裝起來或轉換型別。", "它只是把收到的值包装起来或转换类型。"))
	liveness = convention("liveness", isLiveness, locale.T(
		"It is a liveness route, which answers only for itself.", "它是存活檢查的路由，只需回報自己還在運作。", "它是存活检查的路由，只需报告自己还在运行。"))
	retired = convention("retired", isRetired, locale.T(
		"Its comments say that it is on its way out, or that its work is done elsewhere now.",
		"註解說明它即將移除，或工作已改由別處負責。", "注释说明它即将移除，或工作已改由别处负责。"))
	documented = notes(convention("documented", isDocumentedAsIdle, locale.T(
		"Its documentation says that it does nothing, or always gives the same answer.",
		"它的說明文件已寫明不做任何事，或永遠給同一個答案。", "它的文档已写明不做任何事，或永远给同一个答案。")))
)

// convention excuses no function that admits a gap, or that the request asks for by name.
func convention(name string, applies func(code.Mark) bool, reason locale.Text) code.Exemption {
	return unlessOwed(code.Exemption{
		Name: name, Reason: reason, Applies: func(m code.Mark) bool { return applies(m) && !isRequested(m) },
	})
}

func notes(e code.Exemption) code.Exemption {
	e.Notes = true
	return e
}

func isNullObject(m code.Mark) bool {
	// EmptyCart is a null object only if it stands in for some other cart.
	isPlainClass := m.Node.Parent.Kind == syntax.Class && len(m.Side.Supertypes(m.Node.Parent)) == 0
	owner := code.Owner(m.Node)
	if isPlainClass {
		return strings.HasPrefix(owner, "Null")
	}
	// IdentityMapper hands back what it gets; IdentityService is about users.
	isIdentity := strings.HasPrefix(owner, "Identity") && bodyAt(m).Value == code.PassedThrough
	return isIdentity || startsWith("null-objects", owner)
}

func isHook(m code.Mark) bool {
	b := bodyAt(m)
	name := b.Node.Name
	switch {
	case m.Node != b.Node, says("claims-success", b.Logged()):
		return false
	case hasAnyPrefix(name, "__", "operator"), strings.Contains(m.Side.Of.Path, "migrations/"):
		return true
	case startsWith("handler-prefixes", name):
		// Outside a class, visit_patient() is no visitor's, and afterSales() no step of a framework.
		return code.NameWords(name)[0] == "on" || code.Owner(b.Node) != "" || len(b.Node.Decorators()) > 0
	case strings.Contains(name, "Did"), strings.Contains(name, "Will"), strings.HasSuffix(name, "Deadline"):
		// React and UIKit write componentDidMount and viewWillAppear, and Go's net.Conn demands SetDeadline.
		return true
	case isOverride(m.Side, b.Node) && slices.Index(b.Node.Parameters, name) == 0:
		// Cocoa names a delegate's method for its sender: tableView(_ tableView: ...).
		return true
	}
	// reset(user, token) is a job like any other, unless a supertype or a framework chose that name.
	isImposed := len(b.Inputs()) == 0 || isDeclaredOverride(m.Side, b.Node)
	isStep := lists.Has("lifecycle", name) || endsWith("handler-suffixes", name)
	return isStep && isImposed
}

// isCallback reports whether a closure is anything but a declaration, or a member of an object at the top level.
func isCallback(m code.Mark) bool {
	b := bodyAt(m)
	holder := m.Node.Parent
	if m.Expr != nil || b.Waits || says("claims-success", b.Logged()) {
		return false
	}
	if b.Value == code.Nothing && isOnlyHandedOn(m.Side, m.Node) {
		return true
	}
	if holder.Kind != syntax.Statement || holder.Parent == nil {
		// A function inside another is handed on, as a decorator's wrapper is.
		return holder.Kind != syntax.Class && holder.Named(syntax.Function) != nil
	}
	if holder.HasBody {
		return false // A namespace, or a conditional section of the file.
	}
	e := holder.Expr()
	if holder.Named(syntax.Function) != nil || !e.Is(syntax.Assign) {
		return true
	}
	isExported := e.Declares || strings.Contains(e.Target.Path(), "exports")
	isDeclaration := e.Arg(0).Is(syntax.Block) || e.Arg(0).Is(syntax.Collection)
	return !isExported || !isDeclaration
}

// isOnlyHandedOn reports whether a file passes a function to a call, as in signal(SIGALRM, wake), and never calls it.
func isOnlyHandedOn(s *code.Side, function *syntax.Node) bool {
	if len(function.Parameters) == 0 || strings.Count(s.Bare, function.Name+"(") > 1 {
		return false
	}
	return strings.Contains(s.Bare, ", "+function.Name+")")
}

// isOverride reports whether a method's name and parameters may have been set by a supertype.
// Go and C++ do not say so where the method is defined.
func isOverride(s *code.Side, method *syntax.Node) bool {
	return method.Owner != "" || isDeclaredOverride(s, method)
}

func isDeclaredOverride(s *code.Side, method *syntax.Node) bool {
	isOverrideWord := func(word string) bool { return strings.EqualFold(word, "override") }
	return slices.ContainsFunc(s.HeadWords(method), isOverrideWord) || len(s.Supertypes(method.Parent)) > 0
}

func isPlainOverride(m code.Mark) bool {
	b := bodyAt(m)
	name := m.Node.Name
	if !isOverride(m.Side, m.Node) || len(b.Logs) > 0 {
		return false
	}
	// The supertype chose the name, so it tells what is asked: isValid() may not always say yes.
	switch data := b.Data(); {
	case b.Value == code.Nothing:
		return says("declared-inert", b.Documentation()) || says("nothing-to-do", b.Comments())
	case data.Is(syntax.Bool):
		asks := isQuestion(name) || len(b.Inputs()) == 0
		isCautious := b.Value == code.Zero || !nameHas("guard-words", name)
		return asks && isCautious
	case data.Is(syntax.Number), data.Is(syntax.String):
		return nameHas("traits", name) && !isMeasurement(name)
	}
	return false
}

func isOutput(m code.Mark) bool {
	b := bodyAt(m)
	name := m.Node.Name
	if len(b.Logs) == 0 {
		return b.Value == code.Nothing && startsWith("output-words", name) && isOverride(m.Side, m.Node)
	}
	// reportAbuse(post) and sendAlert(team) have such words too, and say that they did something with their input.
	if says("claims-effect", b.Logged()) && len(b.Unused()) > 0 {
		return false
	}
	if startsWith("output-words", name) || startsWith("output-words", b.Documentation()) {
		return true
	}
	return endsWith("output-words", name) || endsWith("output-words", code.Owner(m.Node))
}

func isBuilder(m code.Mark) bool {
	b := bodyAt(m)
	usesAll := len(b.Inputs()) > 0 && len(b.Unused()) == 0
	if b.Value == code.Success {
		return usesAll && nameHas("builders", m.Node.Name)
	}
	if b.Value != code.PassedThrough {
		return false
	}
	// A cast leaves no trace in the expression, so it shows as a further word in the text.
	text := strings.TrimPrefix(b.Result.In(m.Side.Bare), "return")
	if usesAll && len(b.Returned) == 1 && code.Squeeze(text) != code.Squeeze(b.Returned[0].In(m.Side.Bare)) {
		return true
	}
	return usesAll && startsWith("identities", m.Node.Name)
}

func isLiveness(m code.Mark) bool {
	if m.Expr == nil {
		return acknowledgesRequest(bodyAt(m)) && nameHas("liveness", m.Symbol)
	}
	return m.Fact == false && nameHas("liveness", m.Expr.Arg(0).Text)
}

func isRetired(m code.Mark) bool { return says("retired", bodyAt(m).Said()) }

func isDocumentedAsIdle(m code.Mark) bool { return says("declared-inert", bodyAt(m).Documentation()) }
