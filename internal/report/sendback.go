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
