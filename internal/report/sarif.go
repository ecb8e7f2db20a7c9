package report

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"onscope/internal/check"
	"onscope/internal/system/version"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	// messageURI stands in for a file where a finding has none, since code scanning refuses a result without one.
	messageURI = "FINAL_MESSAGE"
)

// The part of SARIF 2.1.0 that a report needs.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID      string    `json:"id"`
		Short   sarifText `json:"shortDescription"`
		Full    sarifText `json:"fullDescription"`
		Help    sarifText `json:"help"`
		Default struct {
			Level work.Level `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		RuleID       string             `json:"ruleId"`
		RuleIndex    int                `json:"ruleIndex"`
		Level        work.Level         `json:"level"`
		Message      sarifText          `json:"message"`
		Locations    []sarifLocation    `json:"locations"`
		Fingerprints map[string]string  `json:"partialFingerprints"`
		Suppressions []sarifSuppression `json:"suppressions,omitempty"`
		Properties   struct {
			State work.State `json:"state"`
		} `json:"properties"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifSuppression struct {
		Kind string `json:"kind"`
	}
)

func sarifOf(s Style, r work.Report) sarifLog {
	run := sarifRun{Invocations: []sarifInvocation{sarifInvocationOf(s, r)}, Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "onscope", Version: version.String()}
	rules := check.Rules()
	for _, rule := range rules {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRuleOf(s, rule))
	}
	occurrences := map[string]int{}
	for _, f := range byUrgency(r.Findings) {
		if f.State == work.Fixed {
			continue
		}
		ruleIndex := slices.IndexFunc(rules, func(rule *work.Rule) bool { return rule.Name == f.Rule })
		result := sarifResultOf(s, f, ruleIndex)
		// GitHub reads only this fingerprint, and would fold two findings with the same one into a single alert.
		occurrences[f.ID]++
		result.Fingerprints["primaryLocationLineHash"] = fmt.Sprintf("%s:%d", f.ID, occurrences[f.ID])
		run.Results = append(run.Results, result)
	}
	return sarifLog{sarifSchema, "2.1.0", []sarifRun{run}}
}

func sarifRuleOf(s Style, rule *work.Rule) sarifRule {
	doc := s.Say(rule.Doc)
	opening, _, _ := strings.Cut(doc, ". ")
	opening, _, _ = strings.Cut(opening, "。")
	help := doc + "\n\n" + s.Say(labelled, questionLabel, rule.Question) +
		"\n\n" + s.Say(labelled, blindSpotsLabel, rule.BlindSpots)
	described := sarifRule{ID: rule.Name, Short: sarifString(opening), Full: sarifString(doc), Help: sarifString(help)}
	described.Default.Level = rule.Level
	return described
}

// sarifResultOf keeps the level of a warning only while it is open.
func sarifResultOf(s Style, f work.Finding, ruleIndex int) sarifResult {
	result := sarifResult{
		RuleID: f.Rule, RuleIndex: ruleIndex, Level: work.Note,
		Message:      sarifMessage(explanation(s, f) + "\n(" + StateLabel(f, s.Locale) + ", " + f.ShortID() + ")"),
		Fingerprints: map[string]string{"onscope/v1": f.ID},
		Locations:    make([]sarifLocation, 1),
	}
	result.Properties.State = f.State
	if f.IsOpenWarning() {
		result.Level = work.Warning
	}
	if f.State == work.Dismissed {
		result.Suppressions = []sarifSuppression{{"external"}}
	}
	place := &result.Locations[0].Physical
	place.Artifact.URI = (&url.URL{Path: cmp.Or(f.Path, messageURI)}).String()
	place.Region.StartLine = max(1, f.Line)
	return result
}

func sarifInvocationOf(s Style, r work.Report) sarifInvocation {
	invocation := sarifInvocation{Successful: !r.Incomplete && r.Verdict != work.VerdictIncomplete}
	if r.Error != "" {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"error", sarifMessage(r.Error)})
	}
	for _, sentence := range idleDisputes(s, r.Disputes) {
		invocation.warn(sentence)
	}
	for _, group := range groupGaps(s, r.NotChecked) {
		invocation.warn(s.Say(labelled, notChecked, group.sentence(s)))
	}
	return invocation
}

// sarifString doubles braces, which would otherwise be placeholders.
func sarifString(text string) sarifText {
	return sarifText{strings.NewReplacer("{", "{{", "}", "}}").Replace(plain.Block(text))}
}

// sarifMessage also escapes brackets, which in a message make a link.
func sarifMessage(text string) sarifText {
	return sarifString(strings.NewReplacer(`\[`, `\\\[`, `\]`, `\\\]`, "[", `\[`, "]", `\]`).Replace(text))
}

func (i *sarifInvocation) warn(sentence string) {
	i.Notifications = append(i.Notifications, sarifNotification{"warning", sarifMessage(sentence)})
}
