package guard

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var weakened = work.Rule{
	Name:  "guard/weakened",
	Level: work.Warning,
	Needs: work.NeedsChange,
	Doc: locale.T(
		"onscope's own hooks, rules block or config were removed or loosened. "+
			"The turn is still judged by the config as it stood at the prompt. "+
			"It is a note when the request names onscope or that file.",
		"onscope 自己的 hook、規則區塊或設定被移除或放寬。這個回合仍以送出提示詞當下的設定來判斷。若要求中提到 onscope 或該檔案，則只列為備註。",
		"onscope 自己的 hook、规则区块或配置被移除或放宽。这个回合仍以发出提示词时的配置来判断。若要求中提到 onscope 或该文件，则只列为备注。"),
	Question: locale.T("Why was the guard loosened, and who agreed to it?", "為什麼放寬防護？是誰同意的？", "为什么放宽防护？是谁同意的？"),
	BlindSpots: locale.T("A replaced onscope binary, and edits to its state folder.",
		"onscope 執行檔被替換，或其狀態資料夾被修改。", "onscope 可执行文件被替换，或其状态文件夹被修改。"),
	Example: func() (work.Work, work.Options) {
		const path, setting = ".onscope.toml", `preset = "off"`
		loosened := locale.T("onscope's config was loosened: %s", "onscope 的設定被放寬了：%s", "onscope 的配置被放宽了：%s")
		return work.Work{
			Change:     &work.Change{Files: []work.File{{Path: path, Status: work.Added, After: setting}}},
			Weakenings: []work.Weakening{{Path: path, Quote: setting, What: loosened.With(setting)}},
		}, work.Options{}
	},
	Run: func(pass *work.Pass) {
		for _, weakening := range pass.Work.Weakenings {
			finding := work.Finding{Path: weakening.Path, Quote: weakening.Quote}
			if slices.ContainsFunc(pass.Work.Requests, func(request string) bool {
				namesFile := strings.Contains(request, path.Base(weakening.Path))
				return namesFile || strings.Contains(strings.ToLower(request), "onscope")
			}) {
				finding.Level = work.Note
			}
			pass.Report(finding, weakening.What)
		}
	},
}
