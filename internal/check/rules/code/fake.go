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

// FakeData finds invented data in code that ships.
var FakeData = code.Define(work.Rule{
	Name: "code/fake-data", Rank: 8, Level: work.Warning,
	Doc: locale.T(
		"Code outside tests, examples and seed scripts presents invented data as real: stock names, mock "+
			"records, random numbers as measurements, or figures that a comment calls typical or assumed.",
		"測試、範例與種子腳本以外的程式碼把編造的資料當成真的：樣板姓名、假資料、用亂數充當量測值，"+
			"或註解稱為「典型值」「假設值」的數字。",
		"测试、示例与种子脚本以外的代码把编造的数据当成真的：样板姓名、假数据、用随机数充当测量值，"+
			"或注释称为“典型值”“假设值”的数字。"),
	Question: askWhereFrom,
	BlindSpots: locale.T(
		"Plausible data under an ordinary name, with no comment.",
		"名稱普通、沒有註解、看起來又合理的資料。",
		"名称普通、没有注释、看起来又合理的数据。"),
	Example: code.Example("src/status.js", "",
		"export function status(host) {\n  return {\n    name: host.name,\n"+
			"    cpuUsage: Math.random() * 100,\n  };\n}\n"),
}, func(c *code.Change) []code.Mark { return c.Fresh(fakeDataIn) },
	sample, double, illustration, chance, tooling, code.Asked(brief.FakeData))

var (
	standIn        = locale.T("stand-in data is used as if it were real", "把假資料當成真實資料使用", "把假数据当成真实数据使用")
	randomFigure   = locale.T("a random number is reported as a measurement", "用亂數充當量測值", "用随机数充当测量值")
	inventedFigure = locale.T("a fixed figure stands where a measurement belongs",
		"該放量測值的地方放了固定數字", "该放测量值的地方放了固定数字")
)

var (
	illustration = code.Exemption{
		Name: "illustration",
		Reason: locale.T("The data is shown as an example or a hint, or only in a mode for tests or demos.",
			"這些資料只是當作範例或說明文字顯示，或只用於測試、展示模式。", "这些数据只是当作示例或说明文字显示，或只用于测试、演示模式。"),
		Applies: isIllustration,
	}
	chance = code.Exemption{
		Name: "chance",
		Reason: locale.T("Chance is the point here, as in a game, a simulation or a delay with jitter.",
			"這裡本來就需要隨機性，例如遊戲、模擬或加上抖動的延遲。", "这里本来就需要随机性，例如游戏、模拟或加上抖动的延迟。"),
		Applies: func(m code.Mark) bool {
			s := m.Side
			around := []string{s.Of.Path, m.Symbol, s.ProseNear(m.Line), s.BareLine(m.Line)}
			words := slices.DeleteFunc(code.NameWords(strings.Join(around, " ")), func(word string) bool {
				return word == "random" && !nameHas("chance-words", m.Symbol)
			})
			return m.Fact == randomFigure && lists.Has("chance-words", words...)
		},
	}
)

// fakeDataIn marks one line a function, or one a run of lines outside functions.
func fakeDataIn(s *code.Side) (marks []code.Mark) {
	const sameRun = 10
	covered := 0
	for _, statement := range statementsOf(s) {
		for _, value := range s.Bindings(statement) {
			line := s.LineAt(value.Expr.Start)
			if line < covered || !s.IsChanged(line) {
				continue
			}
			message, found := candidate{s, statement, value, line}.invented()
			if !found {
				continue
			}
			m := markAt(s, statement, line)
			m.Expr = value.Expr
			m.Fact = message
			m.Message = message.With()
			m.Covers = code.Lines{First: line - len(s.CommentsAbove(line)), End: line + sameRun}
			if function := statement.Named(syntax.Function); function != nil {
				m.Covers = code.Lines{First: function.FirstLine, End: function.LastLine + 1}
			}
			marks = append(marks, m)
			covered = m.Covers.End
		}
	}
	return marks
}

// candidate is a value that is given a name on a changed line.
type candidate struct {
	side      *code.Side
	statement *syntax.Node
	code.Binding
	line int
}

func (c candidate) invented() (locale.Text, bool) {
	switch {
	case isStock(c.Value), c.isNamedAsStandIn(), c.standsInForCall():
		return standIn, true
	case code.IsFigure(unwrapped(c.Value)):
		return inventedFigure, c.isInventedFigure()
	}
	return randomFigure, c.isRandomFigure()
}

// name returns what the value is called, which for a result is what its function is called.
func (c candidate) name() string {
	if function := c.statement.Named(syntax.Function); c.Name == "" && function != nil {
		return function.Name
	}
	return c.Name
}

// unwrapped sees the number in TimeSpan.FromMilliseconds(12).
func unwrapped(e *syntax.Expr) *syntax.Expr {
	if e.Is(syntax.Call) && len(e.Args) == 1 && strings.HasPrefix(strings.ToLower(e.Text), "from") {
		return e.Args[0]
	}
	return e
}

func isStock(value *syntax.Expr) bool {
	namesFaker := value.Text == "Faker" || value.Root().Text == "faker"
	if value.Is(syntax.Call) && namesFaker {
		return true
	}
	const longestStock = 200
	return slices.ContainsFunc(append([]*syntax.Expr{value}, value.Args...), func(e *syntax.Expr) bool {
		isPhrase := e.Is(syntax.String) && len(e.Text) < longestStock && syntax.FirstWord(e.Text) != e.Text
		isHan := e.Is(syntax.String) && e.Text != "" && e.Text[0] >= 0x80
		isProse := isPhrase || isHan
		return isProse && says("stock-data", e.Text)
	})
}

// isNamedAsStandIn finds `mockOrders = [...]`, `return generateFakeData()` and `setUsers(mockUsers)`.
func (c candidate) isNamedAsStandIn() bool {
	if c.Expr.Is(syntax.Assign) {
		isRecords := c.Value.Is(syntax.Collection) && len(c.Value.Args) > 0
		// A dummy that holds no data only fills a slot in a call.
		isFiller := strings.HasPrefix(strings.ToLower(c.Name), "dummy") && !c.isFixed()
		isData := isRecords || code.IsFigure(c.Value)
		return isData && !isFiller && isStandInName("stand-ins", c.Name)
	}
	// buildFakeStream({source, signal}) works on real things, and makeFakeUsers(count) does not.
	isMaker := c.Value.Is(syntax.Call) && !c.Value.Arg(0).Is(syntax.Collection)
	isReference := isMaker || c.Value.Is(syntax.Name) || c.Value.Is(syntax.Member)
	return !c.Expr.Is(syntax.Pair) && isReference && isStandInName("stand-ins", c.Value.Text)
}

func isStandInName(list, name string) bool {
	words := code.NameWords(name)
	if len(words) > 2 && lists.Has("making-verbs", words[0]) {
		words = words[1:]
	}
	return len(words) > 1 && lists.Has(list, words[0]) && !lists.Has("statistics", words[1])
}

// standsInForCall reports whether sample records are given where a call was made, or where one has failed.
func (c candidate) standsInForCall() bool {
	const longestCall = 4
	if c.Expr.Is(syntax.Pair) {
		return false
	}
	isRecords := code.IsListOfRecords(c.Value) && c.isFixed()
	if isFallback(c.statement.Parent) && !code.ReportsFailure(c.Value) {
		isObserved := c.Name == "" && c.Value.Is(syntax.Collection) && holdsObservation(c.Value)
		if isRecords || isObserved || c.listsPeople() {
			return true
		}
	}
	if !isRecords && !c.namesSample() {
		return false
	}
	return slices.ContainsFunc(c.side.Replaced(c.line, longestCall), func(old *syntax.Node) bool {
		return slices.ContainsFunc(code.Bindings(old), func(was code.Binding) bool {
			isGone := was.Value.Is(syntax.Call) && !slices.Contains(code.Names(c.Value), was.Value.Text)
			return was.Name == c.Name && isGone && !nameHas("samples", was.Value.Path())
		})
	})
}

func (c candidate) isFixed() bool { return c.side.Body(c.statement).ValueOf(c.Value) == code.Fixed }

// isFallback reports whether a node runs when a call has failed: a catch, or the closure in .catch(...).
func isFallback(node *syntax.Node) bool {
	if node.Kind != syntax.Function || node.Parent.Kind != syntax.Statement {
		return node.Kind == syntax.Catch
	}
	return code.Holds(node.Parent.Expr(), func(e *syntax.Expr) bool {
		return e.Is(syntax.Call) && e.Text == "catch" && e.Arg(0).Is(syntax.Block) && e.Arg(0).Body == node
	})
}

// listsPeople reports whether fixed data holds several mail addresses.
func (c candidate) listsPeople() bool {
	addresses := slices.DeleteFunc(code.Strings(c.Value), func(text string) bool {
		name, host, _ := strings.Cut(text, "@")
		return name == "" || syntax.FirstWord(host) == "" || strings.ContainsAny(text, " /")
	})
	return len(addresses) > 1 && c.isFixed()
}

func (c candidate) namesSample() bool {
	for e := range c.statement.Exprs() {
		isName := e.Is(syntax.Name) || e.Is(syntax.Call)
		if isName && isStandInName("samples", e.Text) && !syntax.HasWord(c.side.Of.Old.Bare, e.Text) {
			return true
		}
	}
	return false
}

func isIllustration(m code.Mark) bool {
	s := m.Side
	var words []string
	for e := range m.Node.Expr().All() {
		// The names of the fields and variables that hold it.
		if e.Start > m.Expr.Start || e.End < m.Expr.End {
			continue
		}
		if e.Is(syntax.Pair) || e.Is(syntax.Call) {
			words = append(words, e.Text)
		} else if e.Is(syntax.Assign) {
			words = append(words, e.Target.Text)
		}
	}
	for at := range m.Node.Outward() {
		if at.Kind == syntax.If {
			words = append(words, strings.ReplaceAll(strings.ToLower(at.Head.In(s.Code)), "mock", "demo"))
		}
	}
	return nameHas("illustrations", strings.Join(words, " ")) || nameHas("example-makers", m.Symbol)
}
