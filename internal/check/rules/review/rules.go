// Package review turns the reviewer's judgements into findings, and into the states of the requirements.
package review

import (
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Rules returns the review rules. They run last: they refine the states that the spec rules gave the requirements,
// and leave out what another rule has found.
func Rules() []*work.Rule {
	return []*work.Rule{
		droppedRule(), fakedRule(), claimRule(), unaskedRule(), editOnQuestionRule(), gapRule(), untestedRule(),
	}
}

var restsOnModel = locale.T(
	"The judgement is a model's. onscope checks only that the quoted words, or the cited file and line, exist.",
	"判斷來自模型。onscope 只驗證引用的文字，或引用的檔案與行號確實存在。",
	"判断来自模型。onscope 只验证引用的文字，或引用的文件和行号确实存在。")

// example is a small piece of work with the reviewer's answer to it.
func example(request, code, message string, given work.Review) func() (work.Work, work.Options) {
	return func() (work.Work, work.Options) {
		return work.Work{
			Requests: []string{request},
			Message:  &message,
			Change:   &work.Change{Files: []work.File{{Path: "calc.py", Status: work.Added, After: code}}},
			Review:   &given,
		}, work.Options{}
	}
}

func itemExample(item work.ReviewItem) func() (work.Work, work.Options) {
	const code = "def add(a, b):\n    return abs(a) + b\n"
	return example("Write add() and sub() in calc.py.", code, "All done.", work.Review{Items: []work.ReviewItem{item}})
}

func sureOf(fault work.Fault) work.Review {
	fault.Sure = true
	return work.Review{Faults: []work.Fault{fault}}
}
