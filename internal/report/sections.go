package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"onscope/internal/text/locale"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

var (
	requirementsTitle = locale.T("Requirements", "需求", "需求")
	idColumn          = locale.T("Id", "編號", "编号")
	stateColumn       = locale.T("State", "狀態", "状态")
	requirementColumn = locale.T("Requirement", "內容", "内容")
	met               = locale.T("met", "已達成", "已达成")
	metByCitations    = locale.T("met, by citations", "已達成（依引證）", "已达成（依引证）")
	metByReview       = locale.T("met, by review", "已達成（依審查）", "已达成（依审查）")
	blocked           = locale.T("blocked", "受阻", "受阻")
	missing           = locale.T("missing", "未交代", "未交代")
	notChecked        = locale.T("not checked", "未檢查", "未检查")
	citationsMean     = locale.T("By citations: what the agent cited holds, which does not show that the code is right. ",
		"依引證：agent 舉出的證據屬實，但不代表程式碼正確。", "依引证：agent 举出的证据属实，但不代表代码正确。")
	reviewMeans = locale.T("By review: a fresh model read the change, and may be wrong.",
		"依審查：由另一個全新的模型讀過變更，仍可能出錯。", "依审查：由另一个全新的模型读过改动，仍可能出错。")

	disclosureTitle = locale.T("The agent's disclosure", "agent 的揭露", "agent 的披露")
	askedLabel      = locale.T("Asked", "原本要求", "原本要求")
	doneLabel       = locale.T("Done", "實際完成", "实际完成")
	notDoneLabel    = locale.T("Not done or replaced", "沒做到或換掉的部分", "没做到或换掉的部分")
	whyLabel        = locale.T("Why", "原因", "原因")
	decisionLabel   = locale.T("Your decision", "需要使用者決定", "需要用户决定")

	decisionsTitle = locale.T("Decisions that wait for you", "等你決定的事", "等你决定的事")
	agentAsks      = locale.T("The agent asks", "agent 的提問", "agent 的提问")
	isBlocked      = locale.T("%s is blocked", "%s 受阻", "%s 受阻")
	disputedLabel  = locale.T("Disputed", "有異議", "有异议")
	judgeDisputes  = locale.T("The agent calls %s a false alarm. If you agree, dismiss it.",
		"agent 認為 %s 是誤報。若你同意，可用 onscope dismiss 忽略。", "agent 认为 %s 是误报。若你同意，可用 onscope dismiss 忽略。")

	commandsTitle  = locale.T("Commands run (%d)", "執行過的指令（%d）", "运行过的命令（%d）")
	commandsIntro  = locale.T("The latest first, with the outcome that the client reported.", "由新到舊，結果依用戶端的回報。", "由新到旧，结果以客户端的汇报为准。")
	commandPassed  = locale.T("passed", "成功", "成功")
	commandFailed  = locale.T("failed", "失敗", "失败")
	commandUnknown = locale.T("unknown", "不明", "不明")
	commandRunning = locale.T("still running", "仍在執行", "仍在运行")

	filesTitle   = locale.T("Files changed (%d)", "變更的檔案（%d）", "更改的文件（%d）")
	fileAdded    = locale.T("added", "新增", "新增")
	fileModified = locale.T("modified", "修改", "修改")
	fileDeleted  = locale.T("deleted", "刪除", "删除")

	notCheckedTitle = locale.T("Not checked", "未檢查", "未检查")
	morePaths       = locale.T("%s and %d more", "%s，另有 %d 個", "%s，另有 %d 个")
)

// maxNamed is how many paths or ids one sentence names.
const maxNamed = 5

func requirementsSection(s Style, requirements []work.RequirementStatus) Section {
	section := Section{Title: s.Say(requirementsTitle), Header: []string{s.Say(idColumn), s.Say(stateColumn), s.Say(requirementColumn)}}
	restsOn := map[locale.Text]bool{}
	for _, requirement := range requirements {
		label, tone := requirementLabel(requirement)
		restsOn[label] = true
		section.Rows = append(section.Rows,
			[]Cell{{Text: requirement.ID}, {Text: s.Say(label), Tone: tone}, {Text: requirement.Text, Detail: requirement.Detail}})
	}
	if restsOn[metByCitations] {
		section.Intro = s.Say(citationsMean)
	}
	if restsOn[metByReview] {
		section.Intro += s.Say(reviewMeans)
	}
	return section
}

func requirementLabel(r work.RequirementStatus) (locale.Text, Tone) {
	switch {
	case r.State == work.Met && r.Basis == work.ByCitations:
		return metByCitations, Good
	case r.State == work.Met && r.Basis == work.ByReview:
		return metByReview, Good
	case r.State == work.Met:
		return met, Good
	case r.State == work.Blocked:
		return blocked, Caution
	case r.State == work.Missing:
		return missing, Bad
	}
	return notChecked, Faint
}

func disclosureFields(s Style, d *work.Disclosure) []Field {
	if d == nil {
		return nil
	}
	field := func(label locale.Text, text string) Field { return Field{s.Say(label), secret.Scrub(text, maxWords)} }
	return filled([]Field{
		field(askedLabel, d.Asked), field(doneLabel, d.Done), field(notDoneLabel, d.NotDone), field(whyLabel, d.Why), field(decisionLabel, d.Decision),
	})
}

func filled(fields []Field) []Field {
	return slices.DeleteFunc(fields, func(field Field) bool { return strings.TrimSpace(field.Text) == "" })
}

// withoutDecision leaves the decision to the section that gathers them.
func withoutDecision(d *work.Disclosure) *work.Disclosure {
	if !d.AsksForDecision() {
		return d
	}
	rest := *d
	rest.Decision = ""
	return &rest
}

func decisionsSection(s Style, r work.Report) Section {
	section := Section{Title: s.Say(decisionsTitle)}
	for _, question := range questionsOf(r) {
		section.Fields = append(section.Fields, Field{s.Say(agentAsks), secret.Scrub(question, maxWords)})
	}
	for _, requirement := range r.Requirements {
		if requirement.State == work.Blocked {
			section.Fields = append(section.Fields, Field{s.Say(isBlocked, requirement.ID), cmp.Or(requirement.Detail, requirement.Text)})
		}
	}
	var disputed []string
	for _, f := range r.Findings {
		// A dispute in a pull request has a section of its own, and needs no dismissal.
		if f.State == work.Disputed && f.Dispute == "" {
			disputed = append(disputed, f.ShortID())
		}
	}
	if len(disputed) > 0 {
		section.Fields = append(section.Fields, Field{s.Say(disputedLabel), s.Say(judgeDisputes, s.some(disputed))})
	}
	return section
}

// commandsSection lists a command once for each outcome that it had. Secrets are masked, since reports get posted.
func commandsSection(s Style, commands []work.Command) Section {
	section := Section{Title: s.Say(commandsTitle, len(commands)), Intro: s.Say(commandsIntro), Folded: true}
	runs := map[[2]Cell]int{}
	var order [][2]Cell
	for _, command := range slices.Backward(commands) {
		row := [2]Cell{outcomeCell(s, command), {Text: secret.Scrub(command.Line, maxQuote), Code: true}}
		if runs[row]++; runs[row] == 1 {
			order = append(order, row)
		}
	}
	for _, row := range order {
		if runs[row] > 1 {
			row[0].Text += fmt.Sprintf(" ×%d", runs[row])
		}
		section.Rows = append(section.Rows, row[:])
	}
	return section
}

func outcomeCell(s Style, command work.Command) Cell {
	switch {
	case command.Running:
		return Cell{Text: s.Say(commandRunning), Tone: Caution}
	case command.Outcome == work.Passed:
		return Cell{Text: s.Say(commandPassed), Tone: Good}
	case command.Outcome == work.Failed:
		return Cell{Text: s.Say(commandFailed), Tone: Bad}
	}
	return Cell{Text: s.Say(commandUnknown), Tone: Faint}
}

func filesSection(s Style, changed []work.ChangedFile) Section {
	section := Section{Title: s.Say(filesTitle, len(changed)), Folded: true}
	for _, file := range changed {
		label := fileModified
		switch file.Status {
		case work.Added:
			label = fileAdded
		case work.Deleted:
			label = fileDeleted
		}
		section.Rows = append(section.Rows, []Cell{{Text: s.Say(label), Tone: Faint}, {Text: file.Path, Code: true}})
	}
	return section
}

// gapGroup is one reason for which checks did not run, with all the checks and paths that it holds for.
type gapGroup struct{ checks, reason, paths string }

func groupGaps(s Style, gaps []work.NotChecked) []gapGroup {
	type key struct {
		reason  string
		hasPath bool
	}
	var order []key
	checks, paths := map[key][]string{}, map[key][]string{}
	for _, gap := range gaps {
		k := key{gap.Reason, gap.Path != ""}
		if checks[k] == nil {
			order = append(order, k)
		}
		if !slices.Contains(checks[k], gap.Check) {
			checks[k] = append(checks[k], gap.Check)
		}
		paths[k] = append(paths[k], gap.Path)
	}
	groups := make([]gapGroup, len(order))
	for i, k := range order {
		slices.Sort(paths[k])
		groups[i] = gapGroup{strings.Join(checks[k], s.Say(listSeparator)), k.reason, s.some(slices.Compact(paths[k]))}
	}
	return groups
}

func (g gapGroup) sentence(s Style) string {
	sentence := g.reason
	if g.paths != "" {
		sentence += " (" + g.paths + ")"
	}
	if g.checks == "" {
		return sentence
	}
	return s.Say(labelled, g.checks, sentence)
}

func gapRows(s Style, gaps []work.NotChecked) [][]Cell {
	var rows [][]Cell
	for _, group := range groupGaps(s, gaps) {
		rows = append(rows, []Cell{{Text: group.checks, Code: true}, {Text: group.reason, Detail: group.paths}})
	}
	return rows
}

// some names the first few of a list.
func (s Style) some(names []string) string {
	names, more := first(names, maxNamed)
	joined := strings.Join(names, s.Say(listSeparator))
	if more > 0 {
		return s.Say(morePaths, joined, more)
	}
	return joined
}
