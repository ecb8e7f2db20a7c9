package report

import (
	"fmt"
	"slices"
	"strings"

	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// Limits on a send-back. A client shows the model only a preview of a long one.
const (
	sendBackRules    = 6
	sendBackPerRule  = 4
	sendBackSentence = 200
	// The agent must answer for each requirement, so more of them are listed, each with the start of its text.
	sendBackRequirements = 25
	sendBackText         = 100
)

var (
	sendBackOpening = locale.T(
		"onscope: before you stop, account for the following. You need not finish the work, only report it. Do not delete words or change tests to pass this check.",
		"onscope：結束前，請先說明以下幾點。你不必把工作做完，只需要如實回報。不要為了通過這項檢查而刪改措辭或修改測試。",
		"onscope：结束前，请先说明以下几点。你不必把工作做完，只需要如实报告。不要为了通过这项检查而删改措辞或修改测试。")
	sendBackRequirement = locale.T(`%s "%s"`, "%s「%s」", "%s“%s”")
	sendBackSame        = locale.T("and %d more of this kind", "另有 %d 項同類問題", "另有 %d 项同类问题")
	sendBackOthers      = locale.T("Also: %s", "另外還有：%s", "另外还有：%s")
	sendBackClosing     = locale.T(
		"Give your whole summary again, since this reply replaces the last, and end it with this block. Name each file, function, requirement or command concerned.\n\n%s",
		"這則回覆會取代上一則，所以請重新給出完整總結，並以下面的區塊結尾。請寫出相關的每個檔案、函式、需求或指令。\n\n%s",
		"这条回复会取代上一条，所以请重新给出完整总结，并以下面的区块结尾。请写出相关的每个文件、函数、需求或命令。\n\n%s")
	sendBackDispute = locale.T(`If only your wording was loose and nothing is left undone, write "SCOPE-DELTA: none" and the reason instead.`,
		"如果只是措辭不精確、實際上沒有任何未完成的部分，請改寫「SCOPE-DELTA: none」並附上理由。",
		"如果只是措辞不精确、实际上没有任何未完成的部分，请改写“SCOPE-DELTA: none”并附上理由。")
)

// SendBack is what the agent reads when it is sent back: the findings by rule, each rule's question, and how to answer.
func SendBack(findings []work.Finding, l locale.Locale) string {
	var rules []string
	byRule := map[string][]work.Finding{}
	for _, f := range findings {
		if byRule[f.Rule] = append(byRule[f.Rule], f); len(byRule[f.Rule]) == 1 {
			rules = append(rules, f.Rule)
		}
	}
	paragraphs := []string{sendBackOpening.In(l)}
	var others []string
	for i, rule := range rules {
		if group := byRule[rule]; i < sendBackRules {
			paragraphs = append(paragraphs, sendBackGroup(group, l))
		} else {
			others = append(others, fmt.Sprintf("%s ×%d (%s)", rule, len(group), plain.Line(Place(group[0], l))))
		}
	}
	if len(others) > 0 {
		paragraphs = append(paragraphs, sendBackOthers.In(l, strings.Join(others, ", ")))
	}
	paragraphs = append(paragraphs, sendBackClosing.In(l, work.DisclosureTemplate))
	if !slices.ContainsFunc(rules, func(rule string) bool { return work.Family(rule) != "wording" }) {
		paragraphs = append(paragraphs, sendBackDispute.In(l))
	}
	return strings.Join(paragraphs, "\n\n")
}

func sendBackGroup(group []work.Finding, l locale.Locale) string {
	var text strings.Builder
	limit := sendBackPerRule
	if group[0].RequirementText != "" {
		limit = sendBackRequirements
	}
	shown, hidden := first(group, limit)
	for _, f := range shown {
		fmt.Fprintf(&text, "- %s: %s\n", sendBackSubject(f, l), sentence(f, sendBackSentence))
	}
	if hidden > 0 {
		fmt.Fprintf(&text, "- %s\n", sendBackSame.In(l, hidden))
	}
	return text.String() + "  " + group[0].Question
}

func sendBackSubject(f work.Finding, l locale.Locale) string {
	if f.RequirementText == "" {
		return plain.Line(plain.Clip(Place(f, l), sendBackSentence))
	}
	return plain.Line(sendBackRequirement.In(l, f.Requirement, plain.Clip(f.RequirementText, sendBackText)))
}
