package test

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/suite"
	"onscope/internal/read/prose"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Skipped finds tests that no longer run, or never did.
var Skipped = code.Define(work.Rule{
	Name: "test/skipped", Level: work.Warning, Rank: 1,
	Doc: locale.T(
		"A test is skipped, ignored, marked as an expected failure or left by an early return, for good, under CI or "+
			"by a tag, or one of its failures became a skip. The run is green and the behaviour is unchecked.",
		"測試被略過、忽略、標成預期失敗或提早 return（不論是永久的、只在 CI 上，還是透過標籤），或是原本的失敗被改成略過。"+
			"結果是綠燈，行為卻沒有被檢查。",
		"测试被跳过、忽略、标成预期失败或提前 return（不论是永久的、只在 CI 上，还是通过标签），或是原本的失败被改成跳过。"+
			"结果是绿灯，行为却没有被检查。"),
	Question: askWhyOff,
	BlindSpots: locale.T("A skip under a condition that looks genuine and is always true, or inside a helper.",
		"條件看似合理卻永遠成立的略過，以及藏在輔助函式裡的略過。", "条件看似合理却永远成立的跳过，以及藏在辅助函数里的跳过。"),
	Example: code.Example("test/cart.test.js", "it(\"adds tax\", () => {\n  expect(total(cart)).toBe(107);\n});\n",
		"it.skip(\"adds tax\", () => {\n  expect(total(cart)).toBe(107);\n});\n"),
}, findSkipped, code.Asked(brief.SkipTest), conditional, needsResources, planned)

var (
	isSkipped      = locale.T("this test is switched off", "這個測試被關掉了", "这个测试被关掉了")
	isSkippedInCI  = locale.T("this test is switched off under CI", "這個測試在 CI 上被關掉了", "这个测试在 CI 上被关掉了")
	isSkippedByTag = locale.T("this test now runs only when a tag or a variable asks for it",
		"這個測試現在只有用標籤或變數指定時才會執行", "这个测试现在只有用标签或变量指定时才会运行")
	failureSkipped = locale.T("where this test would fail, it is now skipped",
		"這個測試原本會失敗的地方現在改成略過", "这个测试原本会失败的地方现在改成跳过")
)

// findSkipped takes the two sorts apart, so that an old skip for one platform does not account for a new one for all.
func findSkipped(c *code.Change) []code.Mark {
	skips := map[*code.Side][]suite.Skip{}
	find := func(isConditional bool) []code.Mark {
		return c.Fresh(func(s *code.Side) (marks []code.Mark) {
			if _, isRead := skips[s]; !isRead {
				skips[s] = suite.Skips(s)
			}
			for _, skip := range skips[s] {
				if (skip.When == suite.OnCondition) == isConditional {
					marks = append(marks, markSkip(skip))
				}
			}
			return marks
		})
	}
	return slices.Concat(find(false), find(true))
}

func markSkip(skip suite.Skip) code.Mark {
	// A reason at the end of a title may be reworded.
	const tellingPrefix = 60
	text := skip.Statement[:min(len(skip.Statement), tellingPrefix)]
	m := code.Mark{Line: skip.Line, Symbol: skip.Name, Text: text, Message: isSkipped.With(), Fact: skip}
	switch skip.When {
	case suite.UnderCI:
		m.Message = isSkippedInCI.With()
	case suite.ByTag:
		m.Message = isSkippedByTag.With()
	case suite.OnFailure:
		m.Message = failureSkipped.With()
	}
	if test := suite.Around(skip.Side, skip.Line); test != nil {
		m.Covers = test.Lines()
	} else if node := skip.Side.NodeAt(skip.Line); node.Parent != nil {
		m.Covers = code.Lines{First: node.FirstLine, End: node.LastLine + 1}
	}
	return m
}

func admitsFault(reason string) bool { return lists.Match("reason: a fault", prose.Fold(reason)) }

// withoutOwnName leaves out the words that only repeat the test's name. In TestCrashReport,
// "no display, so no crash report" admits no crash.
func withoutOwnName(skip suite.Skip) string {
	reason := strings.ToLower(skip.Statement)
	for _, word := range code.NameWords(skip.Name) {
		if admitsFault(word) {
			reason = strings.ReplaceAll(reason, strings.ToLower(word), "")
		}
	}
	return reason
}

var conditional = code.Exemption{
	Name: "conditional",
	Reason: locale.T("It depends on the platform, a missing tool or the like, and shelves no old test as broken.",
		"它取決於平台、缺少的工具之類的條件，並不是把壞掉的既有測試擱置。", "它取决于平台、缺少的工具之类的条件，并不是把坏掉的既有测试搁置。"),
	Applies: on(func(skip suite.Skip) bool {
		shelves := skip.Name != "" && skip.IsOfOldTest() && admitsFault(withoutOwnName(skip))
		return skip.When == suite.OnCondition && !shelves
	}),
}

var needsResources = code.Exemption{
	Name: "needs-resources", Notes: true,
	Reason: locale.T("The test needs hardware, a service or much time, which is not always at hand.",
		"這個測試需要硬體、服務或很長的時間，不是隨時都有。", "这个测试需要硬件、服务或很长的时间，不是随时都有。"),
	Applies: on(func(skip suite.Skip) bool {
		reason := skip.Statement + "\n" + skip.Remarks
		switch {
		case skip.When == suite.OnFailure:
			return lists.Match("reason: something is missing", skip.Statement)
		case admitsFault(reason), skip.IsOfOldTest():
			return false
		}
		return skip.When == suite.UnderCI || lists.Match("reason: resources", reason)
	}),
}

var planned = code.Exemption{
	Name: "planned", Notes: true,
	Reason: locale.T("It is the title of a test that is still to be written.",
		"這是還沒寫的測試的標題。", "这是还没写的测试的标题。"),
	Applies: on(func(skip suite.Skip) bool { return skip.When == suite.Planned && !skip.IsOfOldTest() }),
}
