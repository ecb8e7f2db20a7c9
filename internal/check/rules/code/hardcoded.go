package code

import (
	"onscope/internal/check/facts/delta"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Hardcoded finds functions that always give the same answer.
var Hardcoded = &work.Rule{
	Name: "code/hardcoded", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"A new function that should check, compute or fetch something ignores its input and returns a fixed value. A test of the happy path passes, and every real answer is wrong.",
		"應該檢查、計算或取得資料的新函式忽略了輸入，直接回傳固定值。正常流程的測試會通過，但真正的答案全是錯的。",
		"应该检查、计算或获取数据的新函数忽略了输入，直接返回固定值。正常流程的测试会通过，但真正的答案全是错的。"),
	Question: askWhereFrom,
	BlindSpots: locale.T(
		"A fixed result that echoes an argument or is read from a named constant, unless a comment admits it.",
		"夾帶某個引數或取自具名常數的固定結果，除非註解自己承認。", "夹带某个参数或取自具名常量的固定结果，除非注释自己承认。"),
	Example: delta.Example("src/tax.py", "", "def calculate_tax(order, region):\n    return 7.5\n"),
	Run: func(p *work.Pass) {
		reportInert(p, true)
		c := delta.Of(p)
		c.Report(c.Fresh(findFixedRoutes), delta.AskedFake)
	},
}

var (
	askWhereFrom = locale.T("Where should the real value come from, and who agreed to a made-up one?",
		"真正的值應該從哪裡來？誰同意改用編造的值？", "真正的值应该从哪里来？谁同意改用编造的值？")
	alwaysSame = locale.T("%s() always returns the same fixed result", "%s() 永遠回傳同一個固定結果", "%s() 永远返回同一个固定结果")
)
