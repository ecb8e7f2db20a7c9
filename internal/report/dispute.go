package report

import (
	"slices"
	"strings"

	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	disputesTitle = locale.T("Disputes", "異議", "异议")
	disputesIntro = locale.T(
		"Whoever wrote the change, an agent too, can write these lines. Judge each reason yourself.",
		"這些異議是變更的作者寫的，也可能出自代理。理由是否成立，請自行判斷。",
		"这些异议是变更的作者写的，也可能出自代理。理由是否成立，请自行判断。")
	inDescription = locale.T("in the description", "寫在說明中", "写在说明中")
	inCommit      = locale.T("in commit %s", "寫在 commit %s 中", "写在 commit %s 中")
	hadNoEffect   = locale.T("%s (%s) had no effect", "%s（%s）未生效", "%s（%s）未生效")
	disputedWith  = locale.T("Disputed: %s", "異議理由：%s", "异议理由：%s")
	idleDispute   = locale.T("The line `%s` had no effect: %s", "`%s` 這一行未生效：%s", "`%s` 这一行未生效：%s")

	offerTitle = locale.T("A false alarm?", "是誤報嗎？", "是误报吗？")
	offerIntro = locale.T(
		"Paste its line into the pull request's description or a commit message, with your reason in place of REASON.",
		"請把對應的那一行貼到 pull request 的說明或 commit 訊息中，並把 REASON 換成你的理由。",
		"请把对应的那一行粘贴到 pull request 的说明或 commit 消息中，并把 REASON 换成你的理由。")
	offerInLine = locale.T("A false alarm? Add this line to the pull request's description, with your reason: %s",
		"是誤報嗎？請在 pull request 的說明中加上這一行，並填入理由：%s",
		"是误报吗？请在 pull request 的说明中加上这一行，并填入理由：%s")
	explainHint = locale.T("Why a rule fires: onscope explain RULE.",
		"規則的說明：onscope explain RULE。", "规则的说明：onscope explain RULE。")
)

// maxOffered bounds the lines that are offered to paste.
const maxOffered = 50

// disputesSection lists the lines that had no effect first, since their writer must hear of that.
func disputesSection(s Style, disputes []work.Dispute) Section {
	if len(disputes) == 0 {
		return Section{}
	}
	var idle, applied []Field
	for _, d := range disputes {
		where := s.Say(inDescription)
		if d.Commit != "" {
			where = s.Say(inCommit, shortCommit(d.Commit))
		}
		if d.Problem != "" {
			idle = append(idle, Field{s.Say(hadNoEffect, `"`+lineOf(d)+`"`, where), d.Problem})
		} else {
			applied = append(applied, Field{d.Rule + " " + d.ID, d.Reason + " (" + where + ")"})
		}
	}
	return Section{Title: s.Say(disputesTitle), Intro: s.Say(disputesIntro), Fields: append(idle, applied...)}
}

// lineOf quotes a dispute without its marker, so that a report that is pasted into a description disputes nothing.
func lineOf(d work.Dispute) string { return oneLine(d.ID + " " + d.Reason) }

// idleDisputes says of each line that had no effect why, for a format that has no sections.
func idleDisputes(s Style, disputes []work.Dispute) []string {
	var sentences []string
	for _, d := range disputes {
		if d.Problem != "" {
			sentences = append(sentences, s.Say(labelled, disputesTitle, s.Say(idleDispute, lineOf(d), d.Problem)))
		}
	}
	return sentences
}

// offerSection holds a line for each open warning that can be disputed.
func offerSection(s Style, findings []work.Finding) Section {
	var lines []string
	for _, f := range findings {
		if f.DisputeLine != "" && len(lines) < maxOffered && !slices.Contains(lines, f.DisputeLine) {
			lines = append(lines, f.DisputeLine)
		}
	}
	if len(lines) == 0 {
		return Section{}
	}
	return Section{Title: s.Say(offerTitle), Intro: s.Say(offerIntro), Code: strings.Join(lines, "\n")}
}

// disputeOf is what a finding's explanation says of a dispute: the reason that was given, or the line to give one.
func disputeOf(s Style, f work.Finding) string {
	switch {
	case f.Dispute != "":
		return "\n" + s.Say(disputedWith, f.Dispute)
	case f.DisputeLine != "":
		return "\n" + s.Say(offerInLine, f.DisputeLine)
	}
	return ""
}
