package test

import (
	"slices"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var checksOwnCopy = locale.T("these tests run only functions that the test file defines itself", "這些測試只執行了測試檔自己定義的函式", "这些测试只运行了测试文件自己定义的函数")

// findCopiedSubject finds a new test file that loads no other code, so that what it tests is a copy.
func findCopiedSubject(s *delta.Side) []delta.Mark {
	if s.Of.Status != work.Added || s.Of.Fragment || !pattern.List("languages-with-imports").Has(s.Language.Name) || !s.HasTests() || loadsOtherCode(s) {
		return nil
	}
	for _, test := range touchedTests(s) {
		// A function inside the test is its input, not a copy of its subject.
		isForeign := func(name string) bool {
			return len(s.Named(name)) == 0 || slices.Contains(slices.Collect(s.Named(name)[0].Outward()), test.body)
		}
		if called := test.calls(); len(called) > 0 && len(test.body.Parameters) == 0 && !slices.ContainsFunc(called, isForeign) {
			return []delta.Mark{{Line: s.Named(called[0])[0].Line, Symbol: called[0], Message: checksOwnCopy.With()}}
		}
	}
	return nil
}

func loadsOtherCode(s *delta.Side) bool {
	for line := 1; line <= s.Lines(); line++ {
		if pattern.List("reaches-out").Match(s.BareLine(line)) && !pattern.List("imports-framework").Match(s.CodeLine(line)) {
			return true
		}
	}
	return false
}
