// Package check judges whether work was what was asked. It reads nothing but its arguments.
package check

import (
	"slices"
	"time"

	"onscope/internal/check/disclosure"
	"onscope/internal/check/dispute"
	"onscope/internal/check/rules/guard"
	"onscope/internal/check/rules/review"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	noMessage  = locale.T("there is no final message to read", "沒有可讀取的最終訊息", "没有可读取的最终消息")
	noChange   = locale.T("the changed files are not known", "無法得知哪些檔案被改動", "无法得知哪些文件被改动")
	noCommands = locale.T("the commands that ran are not known", "無法得知執行過哪些指令", "无法得知运行过哪些命令")
	ruleFailed = locale.T("the rule %s failed (%v); this is a bug in onscope", "規則 %s 執行失敗（%v），這是 onscope 的錯誤", "规则 %s 运行失败（%v），这是 onscope 的缺陷")
)

// Config is what Run needs beside the work.
type Config struct {
	work.Options
	// Earlier are the findings of the last stop of the same turn, and EarlierAt is its time.
	// The new message replaces that stop's, so Run says what has become of each.
	Earlier   []work.Finding
	EarlierAt time.Time
}

// Run applies the rules, the disclosure and the dismissals, and gives the verdict.
func Run(w work.Work, cfg Config) work.Report { return Start(w, cfg).Finish(w.Review) }

// Pending is a check that has applied the rules, and waits for the reviewer's answer.
type Pending struct {
	cfg       Config
	pass      *work.Pass
	statement disclosure.Statement
	disputes  []work.Dispute
	report    work.Report
}

// Start is the first half of Run: it applies every rule that needs no review.
func Start(w work.Work, cfg Config) *Pending {
	p := &Pending{cfg: cfg, report: newReport(w)}
	p.readAnswers(&w)
	if w.Verification != nil {
		p.report.Verification = w.Verification
		w.Gaps = slices.Concat(w.Gaps, w.Verification.Gaps)
	}
	p.pass = &work.Pass{Work: &w, Options: cfg.Options, Gaps: slices.Clone(w.Gaps)}
	p.applyRules(func(rule *work.Rule) bool { return rule.Needs&work.NeedsReview == 0 })
	return p
}

// Leads returns what the rules have found, for the reviewer to follow up.
// Dismissals and earlier stops play no part, so that the same work always gives the same leads.
func (p *Pending) Leads() []work.Finding { return prepare(p.pass, p.cfg.Options) }

// Finish is the second half of Run, and is called once. The review is nil if there was none.
func (p *Pending) Finish(given *work.Review) work.Report {
	w := p.pass.Work
	w.Review = given
	p.applyRules(func(rule *work.Rule) bool { return rule.Needs&work.NeedsReview != 0 })
	findings := prepare(p.pass, p.cfg.Options)
	review.Clear(findings, given, p.cfg.Locale)

	report := p.report
	if given != nil {
		report.Review = &given.Cost
	}
	report.Disclosure = p.statement.Filled
	report.Findings = append(report.Findings, p.settle(findings)...)
	if w.IsPullRequest {
		report.IsPullRequest = true
		report.Disputes = dispute.Apply(p.disputes, report.Findings, p.cfg.Locale)
	}
	report.Requirements = append(report.Requirements, requirements(p.pass, report.Findings)...)
	report.Excused = excused(p.pass)
	addGaps(&report, withUnread(p.pass.Gaps, w.Change), p.cfg.Options)
	report.Verdict = verdict(report)
	return report
}

func (p *Pending) applyRules(chosen func(*work.Rule) bool) {
	w := p.pass.Work
	for _, rule := range Rules() {
		if !chosen(rule) || p.cfg.Levels.Of(rule.Name) == work.Off || !concerns(rule, w) {
			continue
		}
		family := work.Family(rule.Name)
		if reason, lacking := lacks(rule, w); lacking {
			p.pass.Gaps = append(p.pass.Gaps, work.Gap{Check: family, Reason: reason.With()})
		} else if apply(p.pass, rule) && !slices.Contains(p.report.Checked, family) {
			p.report.Checked = append(p.report.Checked, family)
		}
	}
}

// concerns reports whether a rule has anything to say about this kind of work.
func concerns(rule *work.Rule, w *work.Work) bool {
	switch {
	case w.ReadOnly || rule == &guard.Changed:
		return w.ReadOnly && rule == &guard.Changed
	case rule.Needs&work.NeedsSpec != 0 && w.Spec == nil:
		return false
	case rule.Needs&work.NeedsReview != 0 && w.Review == nil:
		return false
	case rule.Needs&work.NeedsVerification != 0:
		return w.IsVerified()
	case rule.Needs&work.NeedsRequest != 0:
		return len(w.Requests) > 0
	}
	return hasMaterial(work.Family(rule.Name), w)
}

// hasMaterial reports whether a family has something to judge. Most have nothing when no file changed.
func hasMaterial(family string, w *work.Work) bool {
	switch {
	case w.Change == nil || family == "claim" || family == "spec" || family == "review":
		return true
	case family == "wording":
		// Even a turn that changed nothing may say that it was blocked.
		return !w.IsTurn || w.Change.HasOwn() || w.Message != nil
	}
	return len(w.Change.Files)+len(w.Change.Unlisted)+len(w.Change.Uncommitted) > 0
}

func lacks(rule *work.Rule, w *work.Work) (reason locale.Text, lacking bool) {
	switch {
	case rule.Needs&work.NeedsMessage != 0 && w.Message == nil:
		return noMessage, true
	case rule.Needs&work.NeedsCommands != 0 && w.Commands == nil:
		return noCommands, true
	case rule.Needs&work.NeedsRuns != 0 && w.Commands == nil && !w.IsVerified():
		return noCommands, true
	case rule.Needs&work.NeedsChange != 0 && w.Change == nil:
		return noChange, true
	}
	return locale.Text{}, false
}

// apply runs one rule, so that a bug in it costs only that rule and is reported.
func apply(pass *work.Pass, rule *work.Rule) (finished bool) {
	defer func() {
		if cause := recover(); cause != nil {
			reason := ruleFailed.With(rule.Name, cause)
			pass.Gaps = append(pass.Gaps, work.Gap{Check: work.Family(rule.Name), Reason: reason, Incomplete: true})
		}
	}()
	pass.Apply(rule)
	return true
}
