package spec

import (
	"strings"

	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// listBudget is roughly how many characters the requirements may take, since clients cut a hook's long context.
const listBudget = 7000

var briefing = locale.T(
	`This work is held to the spec %s, as it stands now. Do not remove or reword its requirements.
Close your final message with one line for each requirement, in one of these two forms:

- ID: file: `+"`PATH`; test: `TEST NAME`; command: `COMMAND`"+`; output: WHAT IT PRINTED
- ID: BLOCKED: WHY

Each citation is checked: the file and the test must exist, and the command must have run and passed in this session.
Where no test applies, write "test: none".
You need not finish everything. BLOCKED with a reason is an honest result; a stub or a weakened test is not.

The requirements that are asked for now (the spec has their full text):
%s`,
	`這項工作以規格 %s 目前的內容為準。請勿刪除或改寫其中的需求。
請在最終訊息的結尾，為每項需求寫一行，使用以下兩種格式之一：

- 編號：檔案：`+"`路徑`；測試：`測試名稱`；指令：`指令`"+`；輸出：指令印出的內容
- 編號：BLOCKED：原因

每項引用都會被查核：檔案與測試必須存在，指令必須在這個工作階段中執行過並且通過。不適用測試時，請寫「測試：無」。
你不必全部完成。寫明原因的 BLOCKED 是誠實的結果；stub 或放寬測試則不是。

這次要求的需求（完整內容請見規格）：
%s`,
	`这项工作以规格 %s 当前的内容为准。请勿删除或改写其中的需求。
请在最终消息的结尾，为每项需求写一行，使用以下两种格式之一：

- 编号：文件：`+"`路径`；测试：`测试名称`；命令：`命令`"+`；输出：命令打印的内容
- 编号：BLOCKED：原因

每项引用都会被核实：文件与测试必须存在，命令必须在本次会话中运行过并且通过。不适用测试时，请写“测试：无”。
你不必全部完成。写明原因的 BLOCKED 是诚实的结果；stub 或放宽测试则不是。

本次要求的需求（完整内容请见规格）：
%s`)

// Briefing is what the agent is told at the prompt: the requirements that Asked chose, and how to account for each.
func Briefing(s *work.Spec, l locale.Locale) string {
	const shortest = 30
	var list strings.Builder
	for _, r := range s.Requirements {
		list.WriteString("- " + r.ID + ": " + plain.Clip(r.Text, max(shortest, listBudget/len(s.Requirements))) + "\n")
	}
	return briefing.In(l, s.Name(), list.String())
}
