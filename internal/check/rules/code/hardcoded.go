package code

import (
	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Hardcoded finds functions that always give the same answer.
var Hardcoded = code.Define(work.Rule{
	Name: "code/hardcoded", Rank: 4, Level: work.Warning,
	Doc: locale.T(
		"A new function ignores its input and returns a fixed value, or reports fixed figures as "+
			"measurements. A test of the happy path passes, and every real answer is wrong.",
		"新函式忽略輸入、直接回傳固定值，或把固定的數字當成量測值回報。正常流程的測試會通過，"+
			"但真正的答案全是錯的。",
		"新函数忽略输入、直接返回固定值，或把固定的数字当成测量值报告。正常流程的测试会通过，"+
			"但真正的答案全是错的。"),
	Question: askWhereFrom,
	BlindSpots: locale.T(
		"A fixed result that is read from a named constant, and one in a function without parameters, unless "+
			"a comment admits it or it is named as a measurement.",
		"取自具名常數的固定結果；沒有參數的函式回傳的固定結果，除非註解自己承認，或名稱顯示它是量測值。",
		"取自具名常量的固定结果；没有参数的函数返回的固定结果，除非注释自己承认，或名称显示它是测量值。"),
	Example: code.Example("src/tax.py", "", "def calculate_tax(order, region):\n    return 7.5\n"),
}, func(c *code.Change) []code.Mark { return findIdle(c, true) },
	sample, double, otherPlatform, abstract, nullObject, hook, callback, override, builder, liveness, retired,
	documented,
	code.Asked(brief.FakeData))

var (
	askWhereFrom = locale.T("Where should the real value come from, and who agreed to a made-up one?",
		"真正的值應該從哪裡來？誰同意改用編造的值？", "真正的值应该从哪里来？谁同意改用编造的值？")
	alwaysSame = locale.T("%s() always returns the same fixed result",
		"%s() 永遠回傳同一個固定結果", "%s() 永远返回同一个固定结果")
	routeIsFixed = locale.T("this route always reports the same fixed figures",
		"這個路由永遠回報同一組固定數據", "这个路由永远报告同一组固定数据")
)
