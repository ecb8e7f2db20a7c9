package review

import "onscope/internal/text/locale"

// The texts of answer.go.
var (
	noVerdict = locale.T("the reviewer returned no verdict", "審查者沒有給出結論", "审查者没有给出结论")
	noneHolds = locale.T(
		"no item of the reviewer's answer quotes the work truly (%d dropped)",
		"審查者引用的內容全都對不上實際的工作（已捨棄 %d 項）",
		"审查者引用的内容全都对不上实际的工作（已舍弃 %d 项）")
)

// The texts of items.go.
var (
	offSchema = locale.T("the reviewer's answer does not fit the schema: %v",
		"審查者的回答不符合格式：%v", "审查者的回答不符合格式：%v")
	unknownID = locale.T(
		"the reviewer judged %q, which is not in the spec",
		"審查者判斷了規格中沒有的 %q",
		"审查者判断了规格中没有的 %q")
	notJudged = locale.T("the reviewer gave no verdict on %s", "審查者沒有對 %s 給出結論", "审查者没有对 %s 给出结论")
	noPlace   = locale.T("the reviewer cited no file and line for %q",
		"審查者沒有為 %q 引用檔案與行號", "审查者没有为 %q 引用文件和行号")
	noSuchFile = locale.T("the reviewer cited %q, which does not exist",
		"審查者引用的 %q 並不存在", "审查者引用的 %q 并不存在")
	noSuchLine = locale.T("the reviewer cited line %d of %q, which has no such line",
		"審查者引用了 %[2]q 的第 %[1]d 行，但沒有這一行", "审查者引用了 %[2]q 的第 %[1]d 行，但没有这一行")
	badVerdict  = locale.T("%q is not a verdict", "%q 不是有效的結論", "%q 不是有效的结论")
	unexplained = locale.T("a problem has no reason", "有一項問題沒有附上理由", "有一项问题没有附上理由")
)

// The texts of model.go.
var (
	noClient = locale.T("the reviewer needs a client, or [review] command in your own config: %v",
		"審查需要用戶端，或在你個人的設定檔中設定 [review] command：%v",
		"审查需要客户端，或在你个人的配置文件中设置 [review] command：%v")
	notOnPath = locale.T("the reviewer needs %s, which is not on PATH",
		"審查需要 %s，但 PATH 上找不到", "审查需要 %s，但 PATH 上找不到")
	interrupted = locale.T("the review was interrupted", "審查被中斷", "审查被中断")
	modelFailed = locale.T("the reviewer (%s) failed: %v", "審查者（%s）執行失敗：%v", "审查者（%s）运行失败：%v")
	exitedWith  = locale.T("it ended with exit code %d", "結束碼為 %d", "退出码为 %d")
)

// The texts of question.go.
var (
	answerLanguage = locale.T("English", "Traditional Chinese, as written in Taiwan", "Simplified Chinese")
)

// The texts of review.go.
var (
	timedOut = locale.T("the reviewer gave no verdict within %s; raise [review] timeout",
		"審查者未在 %s 內給出結論，請調高 [review] timeout", "审查者未在 %s 内给出结论，请调高 [review] timeout")
	asItStands = locale.T("%v", "%v", "%v")
)

// The texts of thorough.go.
var (
	nothingAsked = locale.T("the reviewer has no request and no spec to hold the work against",
		"沒有要求或規格可供審查者比對", "没有要求或规格可供审查者比对")
	nothingShown = locale.T("the change is unknown, so the reviewer has nothing to read",
		"無法得知變更內容，審查者沒有東西可看", "无法得知更改内容，审查者没有内容可看")
)
