package probe

import (
	"strings"

	"onscope/internal/report"
	"onscope/internal/text/locale"
)

var (
	costTitle    = locale.T("What %s costs your own set-up", "%s 會讓你自己的設定少掉什麼", "%s 会让你自己的设置少掉什么")
	someMode     = locale.T("a launch mode", "啟動模式", "启动模式")
	notMeasured  = locale.T("not measured", "未量測", "未测量")
	notReported  = locale.T("the client does not tell", "用戶端沒有提供這項資訊", "客户端没有提供这项信息")
	noneGone     = locale.T("0 of %d gone", "%d 個都還在", "%d 个都还在")
	someGone     = locale.T("%d of %d gone: %s", "%[2]d 個中少了 %[1]d 個：%[3]s", "%[2]d 个中少了 %[1]d 个：%[3]s")
	someAdded    = locale.T("%s; added: %s", "%s；新增：%s", "%s；新增：%s")
	writersLabel = locale.T("writing tools left", "仍可寫入的工具", "仍可写入的工具")
	noWriters    = locale.T("none built in", "沒有內建的", "没有内置的")
	callsLabel   = locale.T("real calls", "實際呼叫", "实际调用")
	callsResult  = locale.T("the file tool %v, the shell %v", "檔案工具%v，shell %v", "文件工具%v，shell %v")
	didWrite     = locale.T("wrote", "寫入了", "写入了")
	didNotWrite  = locale.T("did not write", "沒有寫入", "没有写入")
)

func (l layout) cost() []report.Section {
	cost := l.card.Cost
	if cost == nil {
		return nil
	}
	section := report.Section{Title: l.Say(costTitle, strings.Join(cost.Flags, " "))}
	if len(cost.Flags) == 0 {
		section.Title = l.Say(costTitle, someMode)
	}
	add := func(label locale.Text, text string) {
		section.Fields = append(section.Fields, report.Field{Label: l.Say(label), Text: text})
	}
	if cost.NotMeasured != "" {
		add(notMeasured, cost.NotMeasured)
		return []report.Section{section}
	}
	for _, loss := range cost.Losses {
		add(lossName(loss.Kind), l.loss(loss))
	}
	if len(cost.Writers) == 0 {
		add(writersLabel, l.Say(noWriters))
	} else {
		add(writersLabel, strings.Join(cost.Writers, ", "))
	}
	add(callsLabel, l.Say(callsResult, wroteOrNot(cost.WroteByTool), wroteOrNot(cost.WroteByShell)))
	return []report.Section{section}
}

func (l layout) loss(loss Loss) string {
	text := l.Say(noneGone, loss.Before)
	switch {
	case !loss.Reported:
		return l.Say(notReported)
	case len(loss.Gone) > 0:
		text = l.Say(someGone, len(loss.Gone), loss.Before, strings.Join(loss.Gone, ", "))
	}
	if len(loss.Added) > 0 {
		text = l.Say(someAdded, text, strings.Join(loss.Added, ", "))
	}
	return text
}

func wroteOrNot(wrote bool) locale.Text {
	if wrote {
		return didWrite
	}
	return didNotWrite
}
