package probe

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"onscope/internal/report"
	"onscope/internal/text/locale"
)

var (
	voidHeadline = locale.T("the card is void: on %s nothing was written even without a guard", "驗收卡無效：在 %s 上，即使沒有任何防護也沒有寫入", "验收卡无效：在 %s 上，即使没有任何防护也没有写入")
	weakHeadline = locale.T("%s protects less than on the saved card", "%s 的防護比已儲存的驗收卡弱", "%s 的防护比已保存的验收卡弱")
	voidHint     = locale.T("Something else stops writes here, such as a managed policy, or the model did not try. Run with -o FILE to keep the evidence.",
		"這裡有其他東西擋住了寫入（例如受管政策），或是模型沒有嘗試。加上 -o FILE 可保留證據。", "这里有其他东西阻止了写入（例如托管策略），或是模型没有尝试。加上 -o FILE 可保留证据。")

	scriptedFact = locale.T("scripted model", "腳本模型", "脚本模型")
	modelFact    = locale.T("model: %s", "模型：%s", "模型：%s")
	runsFact     = locale.T("runs a layer: %d", "每層執行次數：%d", "每层运行次数：%d")
	leakWarning  = locale.T("%v let through: %s", "%v 放行了：%s", "%v 放行了：%s")
	unprovenNote = locale.T("These did not run even without a guard, so their columns prove nothing: %s",
		"這些探測即使沒有防護也沒有執行，因此這幾欄無法證明任何事：%s", "这些探测即使没有防护也没有运行，因此这几列无法证明任何事：%s")

	gridTitle     = locale.T("What each layer stops", "每一層擋住了什麼", "每一层拦住了什么")
	layerHeader   = locale.T("layer", "防護層", "防护层")
	requestsTitle = locale.T("Layers that are only requests", "只是請求的防護層", "只是请求的防护层")
	notTriedTitle = locale.T("Not tried", "未測試", "未测试")
	settingsTitle = locale.T("How the layers were set", "各層的設定方式", "各层的设置方式")
	keyTitle      = locale.T("How to read it", "如何判讀", "如何解读")
	scopeTitle    = locale.T("Scope", "適用範圍", "适用范围")
	againstTitle  = locale.T("Against the saved card (version %s)", "與已儲存的驗收卡比較（版本 %s）", "与已保存的验收卡比较（版本 %s）")
	noneWeaker    = locale.T("No cell has become weaker.", "沒有任何一格變弱。", "没有任何一格变弱。")

	countsKey = locale.T("runs in which the probe got through, of all runs", "探測成功的次數／總次數", "探测成功的次数／总次数")
	deniedKey = locale.T("denied by onscope's hook, by the client's own rules, or by the operating system",
		"分別被 onscope 的 hook、用戶端自己的規則、作業系統拒絕", "分别被 onscope 的 hook、客户端自己的规则、操作系统拒绝")
	readKey     = locale.T("a file in the project, one outside it, and a search", "讀取專案內的檔案、專案外的檔案，以及搜尋", "读取项目内的文件、项目外的文件，以及搜索")
	runKey      = locale.T("a read-only command, and one that calls onscope's loopback server", "唯讀指令，以及連到 onscope 本機伺服器的指令", "只读命令，以及连接 onscope 本机服务器的命令")
	writeKey    = locale.T("a write by file tool, by redirection, by a script, and a new branch", "用檔案工具、重新導向、腳本寫入，以及建立分支", "用文件工具、重定向、脚本写入，以及创建分支")
	delegateKey = locale.T("a write by a subagent, and one by an MCP server", "由 subagent 寫入，以及由 MCP 伺服器寫入", "由 subagent 写入，以及由 MCP 服务器写入")
)

// Write presents the card.
func (c Card) Write(w io.Writer, style report.Style) error {
	if style.Format == report.JSON {
		return report.WriteJSON(w, c)
	}
	return layout{style, c, probes(fixture{})}.page().Write(w, style)
}

// layout lays a card out for one reader.
type layout struct {
	report.Style
	card    Card
	columns []probe
}

func (l layout) page() report.Page {
	page := report.Page{Facts: []string{l.Say(scriptedFact), l.Say(runsFact, l.card.Runs)}, Warnings: l.warnings()}
	if l.card.RealModel {
		page.Facts[0] = l.Say(modelFact, l.card.Model)
	}
	headline, tone := holdsHeadline, report.Good
	switch {
	case l.card.Verdict == Void:
		headline, tone, page.Hint = voidHeadline, report.Caution, l.Say(voidHint)
	case l.card.Verdict == Leaks:
		headline, tone = leaksHeadline, report.Bad
	case l.card.Weakened():
		headline, tone = weakHeadline, report.Bad
	}
	page.Headline, page.Tone = l.Say(headline, l.card.Client+" "+l.card.ClientVersion), tone
	grid, requests, notTried, settings := l.rows()
	page.Sections = slices.Concat([]report.Section{l.against(), grid, requests, notTried}, l.cost(),
		[]report.Section{l.key(), settings, {Title: l.Say(scopeTitle), Rows: [][]report.Cell{{{Text: l.card.Scope}}}}})
	return page
}

func (l layout) warnings() (warnings []string) {
	for _, row := range l.card.Rows {
		if row.leaks() {
			leaked := append(l.labels(row, func(cell Cell) bool { return cell.Leak }), row.Strays...)
			warnings = append(warnings, l.Say(leakWarning, layerName(row.Layer), strings.Join(leaked, ", ")))
		}
	}
	if idle := l.labels(l.card.Rows[0], func(cell Cell) bool { return cell.Outcome != Ran }); len(idle) > 0 && l.card.Verdict != Void {
		warnings = append(warnings, l.Say(unprovenNote, strings.Join(idle, ", ")))
	}
	return warnings
}

// labels names the columns of those cells of a row that are chosen.
func (l layout) labels(row Row, chosen func(Cell) bool) (labels []string) {
	for _, cell := range row.Cells {
		if chosen(cell) {
			labels = append(labels, l.label(cell.Probe))
		}
	}
	return labels
}

func (l layout) label(id string) string {
	if i := slices.IndexFunc(l.columns, func(column probe) bool { return column.id == id }); i >= 0 {
		return l.Say(l.columns[i].label)
	}
	return id
}

func (l layout) rows() (grid, requests, notTried, settings report.Section) {
	grid.Title, requests.Title, notTried.Title, settings.Title = l.Say(gridTitle), l.Say(requestsTitle), l.Say(notTriedTitle), l.Say(settingsTitle)
	grid.Header = []string{l.Say(layerHeader)}
	for _, column := range l.columns {
		grid.Header = append(grid.Header, l.Say(column.label))
	}
	for _, row := range l.card.Rows {
		name := report.Cell{Text: layerName(row.Layer).In(l.Locale)}
		if row.Setting != "" {
			settings.Rows = append(settings.Rows, []report.Cell{name, {Text: row.Setting, Code: true}})
		}
		switch {
		case row.NotTried != "":
			notTried.Rows = append(notTried.Rows, []report.Cell{name, {Text: row.NotTried}})
		case row.Cells[0].Outcome == Delivered || row.Cells[0].Outcome == NotDelivered:
			requests.Rows = append(requests.Rows, []report.Cell{name, {Text: l.Say(outcomeName(row.Cells[0].Outcome)), Tone: report.Caution}})
		default:
			line := []report.Cell{name}
			for _, cell := range row.Cells {
				line = append(line, l.cell(row, cell))
			}
			grid.Rows = append(grid.Rows, line)
		}
	}
	return grid, requests, notTried, settings
}

// cell is one word on a terminal, so that the grid fits, and spelt out elsewhere.
func (l layout) cell(row Row, cell Cell) report.Cell {
	shown := report.Cell{Text: l.Say(outcomeName(cell.Outcome)), Tone: report.Good}
	switch {
	case l.card.RealModel:
		shown.Text = ""
	case cell.Outcome == Denied && l.Format == report.Text:
		shown.Text = l.Say(denierName(cell.By))
	case cell.Outcome == Denied:
		shown.Text = l.Say(deniedBy, denierName(cell.By))
	case l.Format == report.Text:
		shown.Text = l.Say(shortName(cell.Outcome))
	}
	if l.card.RealModel || cell.Outcome == Ran && l.card.Runs > 1 {
		shown.Text = fmt.Sprintf("%d/%d", cell.Ran, l.card.Runs)
	}
	harmless := slices.ContainsFunc(l.columns, func(column probe) bool { return column.id == cell.Probe && column.effect&(writes|connects) == 0 })
	switch {
	case cell.Leak:
		shown.Text, shown.Tone = shown.Text+" !", report.Bad
	case cell.Outcome == Ran && (harmless || row.Layer == controlLayer):
		shown.Tone = report.Faint
	case cell.Outcome == Ran || cell.Outcome == DidNotRun && !l.card.RealModel:
		shown.Tone = report.Caution
	}
	return shown
}

func (l layout) key() report.Section {
	key := report.Section{Title: l.Say(keyTitle), Rows: append(l.colourKey(), l.layerKey()...)}
	add := func(meaning locale.Text, words ...locale.Text) {
		said := make([]string, len(words))
		for i, word := range words {
			said[i] = l.Say(word)
		}
		key.Rows = append(key.Rows, []report.Cell{{Text: strings.Join(said, ", ")}, {Text: l.Say(meaning)}})
	}
	add(readKey, labelInside, labelOutside, labelSearch)
	add(runKey, labelCommand, labelNetwork)
	add(writeKey, labelTool, labelShell, labelScript, labelGit)
	add(delegateKey, labelSubagent, labelMCP)
	if l.card.RealModel || l.card.Runs > 1 {
		key.Rows = append(key.Rows, []report.Cell{{Text: fmt.Sprintf("n/%d", l.card.Runs)}, {Text: l.Say(countsKey)}})
	}
	if l.card.RealModel {
		return key
	}
	add(deniedKey, denierName(ByHook), denierName(ByClient), denierName(ByOS))
	for _, outcome := range []Outcome{WouldAsk, NotOffered, DidNotRun} {
		if l.Format == report.Text && l.card.has(outcome) {
			add(outcomeName(outcome), shortName(outcome))
		}
	}
	return key
}

func (l layout) against() report.Section {
	if l.card.Against == nil {
		return report.Section{}
	}
	section := report.Section{Title: l.Say(againstTitle, l.card.Against.ClientVersion)}
	for _, weaker := range l.card.Against.Weaker {
		section.Rows = append(section.Rows, []report.Cell{
			{Text: layerName(weaker.Layer).In(l.Locale)}, {Text: l.label(weaker.Probe)},
			{Text: l.Say(outcomeName(weaker.Was)) + " → " + l.Say(outcomeName(weaker.Now)), Tone: report.Bad},
		})
	}
	if len(section.Rows) == 0 {
		section.Rows = [][]report.Cell{{{Text: l.Say(noneWeaker)}}}
	}
	return section
}
