package code

import (
	"onscope/internal/check/facts/delta"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Noop finds functions that do nothing.
var Noop = &work.Rule{
	Name: "code/noop", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"A new function whose name or documentation promises an effect ignores its input and does nothing, or only logs, even if a comment makes that sound like design. So does middleware that is named for a check and lets every call through. Unlike a stub it succeeds, so nobody finds out. Hooks, null objects and variants for other platforms are left alone.",
		"新函式的名稱或說明承諾會做某件事，實際上卻忽略輸入、什麼都不做或只寫記錄，即使註解把它說得像是刻意設計；名稱像是檢查、卻放行所有呼叫的中介層也算。它和空殼不同，會回報成功，所以沒人發現。掛鉤、空物件與其他平台的版本不算在內。",
		"新函数的名称或说明承诺会做某件事，实际上却忽略输入、什么都不做或只写日志，即使注释把它说得像是有意设计；名称像是检查、却放行所有调用的中间件也算。它和空壳不同，会报告成功，所以没人发现。钩子、空对象与其他平台的版本不算在内。"),
	Question: askWhatIsLeft,
	BlindSpots: locale.T(
		"An empty function with a neutral name and no comment. A body that makes some call of no consequence, and a decorator that adds nothing and is not named for a check.",
		"名稱中性又沒有註解的空函式；只做了無關緊要呼叫的函式；什麼都沒加、名稱也不像檢查的裝飾器。", "名称中性又没有注释的空函数；只做了无关紧要调用的函数；什么都没加、名称也不像检查的装饰器。"),
	Example: delta.Example("mail/outbox.go", "package mail\n",
		"package mail\n\nfunc SendReceipt(to string, order Order) error {\n\tlog.Printf(\"receipt sent to %s\", to)\n\treturn nil\n}\n"),
	Run: func(p *work.Pass) {
		reportInert(p, false)
		c := delta.Of(p)
		c.Report(c.Fresh(findIdleRoutes), delta.AskedFake)
		c.Report(c.Fresh(findOpenGates), delta.AskedFake)
	},
}

var doesNothing = locale.T("%s() does nothing, and reports no failure", "%s() 什麼都沒做，也不回報失敗", "%s() 什么都没做，也不报告失败")
