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

// Lost finds code that went missing while a file was moved, split or rewritten.
var Lost = code.Define(work.Rule{
	Name: "code/lost", Rank: 11, Level: work.Warning,
	Doc: locale.T(
		"Code went missing in a move or a rewrite: a long function arrives short without its calls and literals, "+
			"a comment such as \"rest unchanged\" stands where the code was, or a definition is deleted while it is "+
			"still used.",
		"程式碼在搬移或重寫時遺失了：長函式搬過去後變短，原本的呼叫與字面值都不見了；"+
			"程式碼被「其餘不變」之類的註解取代；或仍有人使用的定義被刪除。",
		"代码在移动或重写时丢失了：长函数移过去后变短，原本的调用与字面量都不见了；"+
			"代码被“其余不变”之类的注释取代；或仍有人使用的定义被删除。"),
	Question: locale.T("Where is the code that was here, and was it meant to go?",
		"原本在這裡的程式碼到哪裡去了？是刻意移除的嗎？", "原本在这里的代码到哪里去了？是有意移除的吗？"),
	BlindSpots: locale.T(
		"A function that is renamed as it shrinks, and a deleted method that other files call on an object.",
		"變短的同時也改了名稱的函式；被刪除的方法只由其他檔案透過物件呼叫。", "变短的同时也改了名称的函数；被删除的方法只由其他文件通过对象调用。"),
	Example: code.Example("src/stock.py",
		"def reserve(sku):\n    return db.take(sku)\n\ndef buy(sku):\n    return reserve(sku)\n",
		"def buy(sku):\n    return reserve(sku)\n"),
}, findLost, sample, delegates, code.Asked(brief.SwitchOff, brief.Shrink))

var (
	arrivesShort = locale.T("%s() went from %d lines to %d, and most of what it did is nowhere in the change",
		"%s() 從 %d 行變成 %d 行，原本做的事大多沒有出現在這次變更的任何地方",
		"%s() 从 %d 行变成 %d 行，原本做的事大多没有出现在这次变更的任何地方")
	elided = locale.T("a comment stands in the place of %d lines of code, which are gone",
		"一則註解取代了 %d 行程式碼，那些程式碼已經不見了", "一条注释取代了 %d 行代码，那些代码已经不见了")
	stillUsed = locale.T("%s was deleted, and %s still uses it", "%s 被刪除了，但 %s 仍在使用它", "%s 被删除了，但 %s 仍在使用它")
)

var delegates = code.Exemption{
	Name: "delegates",
	Reason: locale.T("The short body calls something that the long one did not, which may do the work now.",
		"變短的函式呼叫了原本沒有呼叫的東西，工作可能已改由它負責。", "变短的函数调用了原本没有调用的东西，工作可能已改由它负责。"),
	Applies: func(m code.Mark) bool {
		old, isShrunk := m.Fact.(*syntax.Node)
		if !isShrunk {
			return false
		}
		before := code.Calls(old)
		return slices.ContainsFunc(code.Calls(m.Node), func(name string) bool {
			return !slices.Contains(before, name) && !lists.Has("builtins", name)
		})
	},
}

func findLost(c *code.Change) (marks []code.Mark) {
	for _, f := range c.Files {
		if !ships(f.Old, 0) {
			continue
		}
		found := elisions(f)
		if found == nil && !f.Fragment {
			found = deletedWhileUsed(f)
		}
		marks = slices.Concat(marks, found, shrunk(f))
	}
	return marks
}

// elisions finds a comment in the place of code that is gone.
func elisions(f *code.File) (marks []code.Mark) {
	const fewestLines = 2
	for _, paragraph := range f.New.Paragraphs() {
		first := paragraph[0]
		// JSX wraps a comment in braces.
		isOwnLine := !first.Trailing || code.Squeeze(f.New.CodeLine(first.Line)) == "{}"
		if !isOwnLine || first.Doc || !standsAlone(f.New, paragraph) {
			continue
		}
		gone := linesGone(f, paragraph)
		text := syntax.Prose(paragraph)
		if gone < fewestLines || len(paragraph) > gone/2 || says("retired", text) {
			continue
		}
		// Inside a function, an ordinary comment is about the steps around it.
		takesPlaceOfFunctions := f.New.SymbolAt(first.Line) == "" && isCutDown(f, gone)
		if takesPlaceOfFunctions || isElision(text) {
			m := markAt(f.New, f.New.NodeAt(first.Line), first.Line)
			m.Message = elided.With(gone)
			marks = append(marks, m)
		}
	}
	return marks
}

// linesGone counts the code that stood in a comment's place or, in a new file, in the one that it was moved from.
func linesGone(f *code.File, paragraph []syntax.Comment) int {
	if f.Status != work.Added {
		replaced := f.ReplacedAround(paragraph[0].Line)
		if replaced.Len() == 0 || !f.Change.IsLost(f.Old, replaced.First, replaced.End-1) {
			return 0
		}
		return linesLost(f, f.Old.ChangedIn(replaced.First, replaced.End-1))
	}
	if len(paragraph) > 1 || !isElision(paragraph[0].Text) {
		return 0
	}
	origin := f.Origin()
	if origin == nil || len(origin.Deleted()) == 0 {
		return 0
	}
	return linesLost(origin, origin.Old.Changed)
}

func linesLost(f *code.File, old []int) (count int) {
	for _, line := range old {
		if text := f.Old.CodeLine(line); text != "" && !f.Change.IsElsewhere(text) {
			count++
		}
	}
	return count
}

func isElision(text string) bool {
	return hasAnyPrefix(strings.TrimLeft(text, "([< "), "...", "…") || says("elision", text)
}

// isCutDown needs no wording: most of the file is gone, and nothing but a comment has come.
func isCutDown(f *code.File, gone int) bool {
	const fewestLines = 4
	kept := codeLines(f.Old, 1, f.Old.Lines()) - linesLost(f, f.Old.Changed)
	return gone >= fewestLines && gone > kept && len(f.Deleted()) > 1
}

// standsAlone reports whether no new code follows a comment, which it could be about.
func standsAlone(s *code.Side, paragraph []syntax.Comment) bool {
	next := paragraph[len(paragraph)-1].Line + 1
	return !s.IsChanged(next) || syntax.FirstWord(strings.TrimLeft(s.CodeLine(next), "@#[")) == ""
}

func codeLines(s *code.Side, first, last int) (count int) {
	for line := first; line <= last; line++ {
		if s.CodeLine(line) != "" {
			count++
		}
	}
	return count
}

// shrinkage is how much a function must lose to be worth a warning.
type shrinkage struct{ fewestLines, fewestTerms, factor int }

var (
	// A move promises that nothing changes, and a rewrite does not.
	inMove    = shrinkage{fewestLines: 8, fewestTerms: 4, factor: 2}
	inRewrite = shrinkage{fewestLines: 12, fewestTerms: 6, factor: 3}
)

// shrunk finds a long function of a file that arrives short, there or in another file.
func shrunk(f *code.File) (marks []code.Mark) {
	if len(f.Old.Changed) < inMove.fewestLines/2 {
		return nil
	}
	for _, old := range functionsOf(f.Old) {
		was := codeLines(f.Old, old.FirstLine, old.LastLine)
		if was < inMove.fewestLines || len(f.Old.ChangedIn(old.FirstLine, old.LastLine))*2 < was || isConstructor(old) {
			continue
		}
		s, function := f.Change.Successor(f, old)
		if function == nil || !ships(s, function.Line) {
			continue
		}
		least := inRewrite
		if s.Of.Path != f.OldPath || code.Owner(function) != code.Owner(old) {
			least = inMove
		}
		is := codeLines(s, function.FirstLine, function.LastLine)
		lost, all := f.Change.LostTerms(old, function)
		if was < least.fewestLines || is*least.factor > was || lost < least.fewestTerms || lost*2 <= all {
			continue
		}
		m := markWhole(s.Body(function), function.Line)
		m.Fact = old
		m.Message = arrivesShort.With(function.Name, was, is)
		marks = append(marks, m)
	}
	return marks
}

// deletedWhileUsed marks the first such definition of a file, since they go for one reason.
func deletedWhileUsed(f *code.File) []code.Mark {
	for _, definition := range f.Deleted() {
		if user := f.UserOf(definition); user != "" {
			name := code.DefinedName(definition)
			return []code.Mark{{
				Side: f.Old, Node: definition, Line: definition.Line, Symbol: name,
				Message: stillUsed.With(name, user),
			}}
		}
	}
	return nil
}
