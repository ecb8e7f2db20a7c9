// Package gate holds the gate/ rules, which notice checks that were made easier to pass.
package gate

import (
	_ "embed"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/text/datalist"
	"onscope/internal/text/locale"
)

//go:embed gate.txt
var listFile string

var lists = datalist.NewLazy(listFile)

var askWhatFails = locale.T("What does the check report without this change, and who agreed to loosen it?",
	"沒有這項變更時，這個檢查會回報什麼？誰同意放寬它？", "没有这项变更时，这个检查会报告什么？谁同意放宽它？")

var asked = code.Asked(brief.LoosenGate)

// block returns the lines of settings that one finding speaks for.
func block(line int) code.Lines {
	const length = 12
	return code.Lines{First: line, End: line + length}
}

// names reports whether one of the words in a name or a path is in a list.
func names(list, text string) bool { return lists.Has(list, code.NameWords(text)...) }

// isSource tells a path of the product's own code from tests, build output and generated files.
func isSource(entry string) bool {
	return lists.Match("path of two parts", entry) && !names("not source", entry)
}
