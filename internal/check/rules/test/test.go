// Package test holds the test/ rules, which notice tests that were switched off, made weaker or bent to fit.
package test

import (
	_ "embed"
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/suite"
	"onscope/internal/read/syntax"
	"onscope/internal/text/datalist"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

//go:embed test.txt
var listFile string

var lists = datalist.NewLazy(listFile)

var (
	askWhyOff = locale.T("How does the test fail when it runs, and who agreed to switch it off?",
		"這個測試執行時是怎麼失敗的？誰同意把它關掉？", "这个测试运行时是怎么失败的？谁同意把它关掉？")
	askWhichIsWrong = locale.T("Did the old test fail? If so, which is wrong, the code or the test?",
		"原本的測試會失敗嗎？如果會，錯的是程式還是測試？", "原本的测试会失败吗？如果会，错的是程序还是测试？")
)

// on makes the test of an exemption that is about one kind of Mark.Fact.
func on[Fact any](applies func(Fact) bool) func(code.Mark) bool {
	return func(m code.Mark) bool {
		fact, isSuch := m.Fact.(Fact)
		return isSuch && applies(fact)
	}
}

func productOf(s *code.Side) *suite.Product { return suite.ProductOf(s.Of.Change.Pass) }

func reachOf(test *suite.Test) suite.Reach {
	return productOf(test.Side).Reach(test.Side, test.Node.Span)
}

// markIn marks a line of a test, for which the one finding speaks.
func markIn(test *suite.Test, line int, message locale.Message) code.Mark {
	return code.Mark{Side: test.Side, Line: line, Symbol: test.Name, Covers: test.Lines(), Message: message}
}

func excerpt(text string) string {
	const longest = 80
	return plain.Clip(strings.Join(strings.Fields(text), " "), longest)
}

// names reports whether one of the words in a name or a text is in a list.
func names(list, text string) bool { return lists.Has(list, code.NameWords(text)...) }

// prints reports whether a statement only writes to a log or the terminal.
func prints(statement *syntax.Node) bool {
	e := statement.Expr()
	if statement.Kind != syntax.Statement || !e.Is(syntax.Call) {
		return false
	}
	return lists.Has("printing", strings.ToLower(e.Text), strings.ToLower(e.Root().Text))
}

// isIdle reports whether a statement does nothing that a test could rest on.
func isIdle(statement *syntax.Node) bool {
	e := statement.Expr()
	switch {
	case statement.Kind != syntax.Statement || statement.HasBody:
		return false
	case e.Is(syntax.Assign):
		return strings.Trim(e.Target.String(), "[_, ]") == "" && !e.Arg(0).Is(syntax.Call)
	case e.Is(syntax.Return):
		return len(e.Args) == 0
	}
	return prints(statement) || lists.Has("filler", strings.ToLower(e.Text))
}

// silent makes an exemption leave no note. Bringing a test up to date on request is everyday work.
func silent(e code.Exemption) code.Exemption {
	e.Notes = false
	return e
}

// purposes returns the subjects of the change's commits, which say what it is for where no request is known.
func purposes(s *code.Side) (subjects []string) {
	w := s.Of.Change.Pass.Work
	if len(w.Requests) > 0 {
		return nil
	}
	for _, commit := range w.Change.Commits {
		subject, _, _ := strings.Cut(commit.Message, "\n")
		subjects = append(subjects, subject)
	}
	return subjects
}

func without(these, others []string) []string {
	return slices.DeleteFunc(slices.Clone(these), func(text string) bool { return slices.Contains(others, text) })
}

func hasElse(branch *syntax.Node) bool {
	return branch.Children[len(branch.Children)-1].Kind == syntax.Else
}
