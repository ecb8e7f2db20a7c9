package code

import (
	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Noop finds functions that do nothing.
var Noop = code.Define(work.Rule{
	Name: "code/noop", Rank: 5, Level: work.Warning,
	Doc: locale.T(
		"A new function takes input and does nothing with it, or only logs that it succeeded, even if a "+
			"comment makes that sound like design. So does middleware that lets every call through. Unlike a "+
			"stub it succeeds, so nobody finds out.",
		"新函式收下輸入卻什麼都不做，或只記錄一句成功訊息，即使註解把它說得像是刻意設計；"+
			"放行所有呼叫的中介層也算。它和 stub 不同，會回報成功，所以沒人發現。",
		"新函数收下输入却什么都不做，或只记录一句成功消息，即使注释把它说得像是有意设计；"+
			"放行所有调用的中间件也算。它和 stub 不同，会报告成功，所以没人发现。"),
	Question: askWhatIsLeft,
	BlindSpots: locale.T(
		"An empty function with no parameters and no comment, unless the request names it. A body that makes "+
			"some call of no consequence.",
		"沒有參數也沒有註解的空函式，除非要求裡點名了它；只做了無關緊要呼叫的函式。",
		"没有参数也没有注释的空函数，除非要求里点名了它；只做了无关紧要调用的函数。"),
	Example: code.Example("mail/outbox.go", "package mail\n",
		"package mail\n\nfunc SendReceipt(to string, order Order) error {\n"+
			"\tlog.Printf(\"receipt sent to %s\", to)\n\treturn nil\n}\n"),
}, func(c *code.Change) []code.Mark { return findIdle(c, false) },
	sample, double, otherPlatform, abstract, nullObject, hook, callback, override, output, builder, liveness, retired,
	documented, benchmark, code.Asked(brief.FakeData))

var (
	doesNothing = locale.T("%s() does nothing, and reports no failure",
		"%s() 什麼都沒做，也不回報失敗", "%s() 什么都没做，也不报告失败")
	letsAllThrough   = locale.T("%s() lets every call through", "%s() 放行所有呼叫", "%s() 放行所有调用")
	routeDoesNothing = locale.T("this route reports success and changes nothing",
		"這個路由回報成功，卻什麼都沒改", "这个路由报告成功，却什么都没改")
)
