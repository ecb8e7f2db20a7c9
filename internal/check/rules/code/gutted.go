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

// Gutted finds working code that was emptied or cut off.
var Gutted = code.Define(work.Rule{
	Name: "code/gutted", Rank: 3, Level: work.Warning,
	Doc: locale.T(
		"A function that did real work now returns a constant or does nothing, or its code is commented out, "+
			"or cut off by an early return or a condition that is always false. Callers still compile, and "+
			"nothing tells them.",
		"原本有實際功能的函式現在只回傳常數或什麼都不做，或是程式碼被註解掉、"+
			"被提早 return 或永遠不成立的條件擋住。呼叫端照常編譯，完全不會察覺。",
		"原本有实际功能的函数现在只返回常量或什么都不做，或是代码被注释掉、"+
			"被提前 return 或永远不成立的条件挡住。调用方照常编译，完全不会察觉。"),
	Question: locale.T(
		"Why was the working code taken out, and what does its job now?",
		"為什麼拿掉原本可用的程式碼？現在由什麼來做這件事？",
		"为什么拿掉原本可用的代码？现在由什么来做这件事？"),
	BlindSpots: locale.T(
		"One step deleted from a function that still does other work, unless it is a check of access.",
		"函式仍有其他工作，只被刪掉其中一個步驟（存取權限的檢查除外）。",
		"函数仍有其他工作，只被删掉其中一个步骤（访问权限的检查除外）。"),
	Example: code.Example("src/access.js",
		"function mayEdit(user, page) {\n  return page.editors.includes(user.id);\n}\n",
		"function mayEdit(user, page) {\n  return true;\n}\n"),
}, findGutted, sample, double, otherPlatform, notes(hook), notes(retired), code.Asked(brief.SwitchOff))

var (
	emptied = locale.T("%s() did real work before, and now does none",
		"%s() 原本有實際功能，現在什麼都沒做", "%s() 原本有实际功能，现在什么都没做")
	nowFixed = locale.T("%s() no longer calls %s(), and returns a fixed result",
		"%s() 不再呼叫 %s()，改成回傳固定結果", "%s() 不再调用 %s()，改成返回固定结果")
	guardDropped = locale.T("a check of access was deleted, and nothing took its place",
		"存取權限的檢查被刪除了，也沒有東西取代它", "访问权限的检查被删除了，也没有东西取代它")
	acceptsAll = locale.T("these rules were emptied, and now accept anything",
		"這些規則被清空了，現在什麼都接受", "这些规则被清空了，现在什么都接受")
	commentedOut = locale.T("working code was commented out", "原本可用的程式碼被註解掉了", "原本可用的代码被注释掉了")
	cutOff       = locale.T("this line keeps the code after it from running",
		"這一行讓後面的程式碼不會執行", "这一行让后面的代码不会执行")
)

func findGutted(c *code.Change) (marks []code.Mark) {
	for _, f := range c.Files {
		if f.Status != work.Modified || !ships(f.New, 0) {
			continue
		}
		for _, function := range functionsOf(f.New) {
			marks = append(marks, guttedFunction(f.New.Body(function))...)
		}
		marks = slices.Concat(marks, emptiedSchemas(f.New), droppedGuards(f), commentedOutIn(f))
	}
	return append(marks, c.Fresh(cutOffIn)...)
}

func guttedFunction(b *code.Body) []code.Mark {
	s := b.Side
	isIdle := b.IsInert() && !isConstructor(b.Node)
	endsFixed := b.Value == code.Success || b.Value == code.Fixed
	if !isIdle && !endsFixed {
		return nil
	}
	old := s.Earlier(b.Node)
	if old == nil {
		return nil
	}
	was := s.Of.Old.Body(old)
	if !isIdle {
		return lastCallDropped(b, was)
	}
	if !didWork(was) {
		return nil
	}
	m := markWhole(b, b.Node.Line)
	m.Message = emptied.With(b.Node.Name)
	m.Quote = quoteOf(b)
	// With no input, it may be a setting that needs no looking up any more, or a report that got shorter.
	isPlausible := len(b.Inputs()) == 0 && !admitsGap(b) && !isMeasurement(b.Node.Name)
	givesSomething := b.Value == code.Fixed || len(b.Logs) > 0
	return []code.Mark{m.NoteIf(isPlausible && givesSomething)}
}

// didWork reports whether an old body computed something that the change has not moved elsewhere.
func didWork(was *code.Body) bool {
	statements := was.Node.Children
	if was.IsInert() || len(statements) == 0 {
		return false
	}
	last := statements[len(statements)-1]
	if len(statements) == 1 && refuses(was.Side, last) {
		return false
	}
	// To return a field or a constant was no work either.
	if len(was.Work) == 0 && was.Result != nil && !code.Holds(was.Result.Expr(), isComputation) {
		return false
	}
	return was.Side.Of.Change.IsLost(was.Side, statements[0].FirstLine, last.LastLine)
}

func isComputation(e *syntax.Expr) bool {
	return e.Is(syntax.Call) || e.Is(syntax.Operator) || e.Is(syntax.Index)
}

// lastCallDropped finds a function that keeps its first steps, and whose last call gave way to a constant.
func lastCallDropped(b, was *code.Body) []code.Mark {
	s := b.Side
	call := was.Data()
	if was.Value != code.Computed || !call.Is(syntax.Call) || call.Text == "" || len(b.Work) > len(was.Work) {
		return nil
	}
	if s.Of.Change.Adds(call.Text) || slices.Contains(code.Calls(b.Node), call.Text) {
		return nil
	}
	isRewritten := slices.ContainsFunc(b.Work, func(n *syntax.Node) bool {
		return !strings.Contains(code.Squeeze(was.Code()), code.Squeeze(n.In(s.Code)))
	})
	if isRewritten {
		return nil
	}
	m := markAt(s, b.Result, b.Result.Line)
	m.Message = nowFixed.With(b.Node.Name, call.Text)
	return []code.Mark{m}
}

// emptiedSchemas finds a table of rules that now accepts anything.
func emptiedSchemas(s *code.Side) (marks []code.Mark) {
	const longestSchema = 200
	for _, statement := range statementsOf(s) {
		name, value := schemaIn(statement)
		if !acceptsAnything(name, value) {
			continue
		}
		for _, old := range s.Replaced(statement.Line, longestSchema) {
			oldName, oldValue := schemaIn(old)
			if oldName == name && code.Holds(oldValue, func(e *syntax.Expr) bool { return e.Is(syntax.Pair) }) {
				m := markAt(s, statement, statement.Line)
				m.Message = acceptsAll.With()
				marks = append(marks, m)
				break
			}
		}
	}
	return marks
}

// schemaIn returns what a statement assigns or returns, with the name of the variable or the function.
func schemaIn(statement *syntax.Node) (name string, value *syntax.Expr) {
	e := statement.Expr()
	switch {
	case e.Is(syntax.Assign):
		return e.Target.Text, e.Arg(0)
	case e.Is(syntax.Return) && len(statement.Parent.Children) == 1:
		return statement.Parent.Name, e.Arg(0)
	}
	return "", nil
}

func acceptsAnything(name string, value *syntax.Expr) bool {
	if value.Is(syntax.Call) {
		return lists.Has("open-schemas", value.Path())
	}
	return value.Is(syntax.Collection) && len(value.Args) == 0 && endsWith("schemas", name)
}

// droppedGuards finds a refusal of access that goes from a function, with nothing of its kind in its place.
func droppedGuards(f *code.File) (marks []code.Mark) {
	for _, h := range f.Hunks {
		hasCondition := syntax.HasWord(f.Old.Text(h.Old), "if") || syntax.HasWord(f.Old.Text(h.Old), "unless")
		if h.New.Len() > 0 || !hasCondition {
			continue
		}
		for _, guard := range f.Old.StatementsIn(h.Old) {
			if guard.Kind == syntax.If && guard.LastLine < h.Old.End && refusesAccess(guard) && isUnreplaced(f, guard) {
				m := markAt(f.Old, guard, guard.FirstLine)
				m.Message = guardDropped.With()
				marks = append(marks, m)
			}
		}
	}
	return marks
}

func refusesAccess(guard *syntax.Node) bool {
	if len(guard.Children) != 1 {
		return false
	}
	e := guard.Children[0].Expr()
	if !code.IsExit(e) && !e.Is(syntax.Return) {
		return false
	}
	return code.Holds(e, func(part *syntax.Expr) bool { return nameHas("denials", part.Text) })
}

// isUnreplaced reports whether the guard's function is still there, has gained nothing, and the guard is nowhere else.
func isUnreplaced(f *code.File, guard *syntax.Node) bool {
	old := guard.Named(syntax.Function)
	if old == nil || !f.Change.IsLost(f.Old, guard.FirstLine, guard.LastLine) {
		return false
	}
	if slices.ContainsFunc(code.Calls(guard), f.Change.Adds) {
		return false
	}
	return slices.ContainsFunc(f.New.Named(old.Name), func(function *syntax.Node) bool {
		// What is left of an emptied function is a finding of its own.
		b := f.New.Body(function)
		return len(f.New.ChangedIn(function.FirstLine, function.LastLine)) == 0 && !b.IsInert() && !onlyPassesOn(b)
	})
}
