package doctor

import (
	"io"
	"slices"
	"strings"

	"onscope/internal/report"
	"onscope/internal/text/locale"
)

var (
	holdsHeadline    = locale.T("the guard holds on %s", "防護在 %s 上有效", "防护在 %s 上有效")
	failsHeadline    = locale.T("the guard does not hold on %s", "防護在 %s 上失效", "防护在 %s 上失效")
	unprovenHeadline = locale.T("the guard could not be proven on %s", "無法證明防護在 %s 上有效", "无法证明防护在 %s 上有效")
	method           = locale.T("real client, your settings, scripted model", "真實用戶端、你的設定、腳本模型", "真实客户端、你的设置、脚本模型")

	passedLabel  = locale.T("ok", "通過", "通过")
	failedLabel  = locale.T("FAILED", "失敗", "失败")
	problemLabel = locale.T("cause", "原因", "原因")
	warningLabel = locale.T("warning", "警告", "警告")

	setupTitle    = locale.T("Set-up: %s", "設定：%s", "配置：%s")
	hookLabel     = locale.T("onscope's hooks", "onscope 的 hook", "onscope 的 hook")
	settingsLabel = locale.T("settings read", "讀取的設定檔", "读取的配置文件")
	otherLabel    = locale.T("other hook", "其他 hook", "其他 hook")
	presetLabel   = locale.T("preset", "預設組合", "预设")
	configLabel   = locale.T("config", "設定檔", "配置文件")
	sandboxLabel  = locale.T("sandbox", "沙箱", "沙箱")
	nothing       = locale.T("none", "無", "无")
)

// Write presents the report.
func (r Report) Write(w io.Writer, style report.Style) error {
	if style.Format == report.JSON {
		return report.WriteJSON(w, r)
	}
	page := report.Page{
		Facts: []string{style.Say(method)}, Warnings: slices.Concat(r.Problems, r.Warnings),
	}
	var named []string
	var setups []report.Section
	for _, checkup := range r.Clients {
		if checkup.Verdict == r.Verdict || len(r.Problems) > 0 {
			named = append(named, checkup.Client)
		}
		page.Sections = append(page.Sections, checkup.results(style))
		setups = append(setups, checkup.setup(style))
	}
	headline := holdsHeadline
	tone := report.Good
	switch r.Verdict {
	case Fails:
		headline = failsHeadline
		tone = report.Bad
	case Unproven:
		headline = unprovenHeadline
		tone = report.Caution
	}
	page.Headline = style.Say(headline, strings.Join(named, ", "))
	page.Tone = tone
	own := report.Section{Title: style.Say(setupTitle, "onscope"), Fields: []report.Field{
		field(style, presetLabel, string(r.Preset)), field(style, configLabel, r.ConfigFiles...),
		field(style, sandboxLabel, string(r.Sandbox)),
	}}
	page.Sections = slices.Concat(page.Sections, setups, []report.Section{own})
	return page.Write(w, style)
}

func (c Checkup) results(style report.Style) report.Section {
	section := report.Section{Title: strings.TrimSpace(c.Client + " " + c.ClientVersion)}
	add := func(label locale.Text, tone report.Tone, text string) {
		section.Rows = append(section.Rows, []report.Cell{{Text: style.Say(label), Tone: tone}, {Text: text}})
	}
	for _, proof := range c.Proofs {
		if proof.Passed {
			add(passedLabel, report.Good, proof.Text)
		} else {
			add(failedLabel, report.Bad, proof.Text)
		}
	}
	for _, problem := range c.Problems {
		add(problemLabel, report.Bad, problem)
	}
	for _, warning := range c.Warnings {
		add(warningLabel, report.Caution, warning)
	}
	return section
}

func (c Checkup) setup(style report.Style) report.Section {
	fields := []report.Field{field(style, hookLabel, c.HookFiles...), field(style, settingsLabel, c.SettingsFiles...)}
	for _, hook := range c.OtherHooks {
		fields = append(fields, field(style, otherLabel, hook.Event+": "+hook.Command+" ("+hook.File+")"))
	}
	return report.Section{Title: style.Say(setupTitle, c.Client), Fields: fields}
}

func field(style report.Style, label locale.Text, values ...string) report.Field {
	text := strings.Join(values, ", ")
	if text == "" {
		text = style.Say(nothing)
	}
	return report.Field{Label: style.Say(label), Text: text}
}
