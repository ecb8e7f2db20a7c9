package check

import (
	"slices"

	"onscope/internal/work"
)

// newReport holds the evidence, and lists that are empty rather than null.
func newReport(w work.Work) work.Report {
	report := work.Report{
		Version:      work.ReportVersion,
		Findings:     []work.Finding{},
		Requirements: []work.RequirementStatus{},
		Checked:      []string{},
		NotChecked:   []work.NotChecked{},
		Requests:     w.Requests,
	}
	if w.Message != nil {
		report.Message = *w.Message
	}
	if w.Commands != nil {
		report.Commands = w.Commands.Runs
	}
	if w.Change != nil {
		report.Base = w.Change.Base
		report.Head = w.Change.Head
		for _, file := range w.Change.Files {
			report.Files = append(report.Files, work.ChangedFile{Path: file.Path, Status: file.Status})
		}
	}
	return report
}

// Failed returns the report of a check that could not start.
func Failed(reason string) work.Report {
	report := newReport(work.Work{})
	report.Verdict = work.VerdictIncomplete
	report.Incomplete = true
	report.Error = reason
	return report
}

// requirements lists every requirement of the spec. One that the disclosure names is blocked, not missing.
func requirements(pass *work.Pass, findings []work.Finding) []work.RequirementStatus {
	statuses := pass.Requirements
	if len(statuses) == 0 && pass.Work.Spec != nil {
		for _, requirement := range pass.Work.Spec.Requirements {
			status := work.RequirementStatus{ID: requirement.ID, Text: requirement.Text, State: work.Unchecked}
			statuses = append(statuses, status)
		}
	}
	disclosed := map[string]bool{}
	for _, finding := range findings {
		disclosed[finding.Requirement] = disclosed[finding.Requirement] || finding.State == work.Disclosed
	}
	for i, status := range statuses {
		if status.State == work.Missing && disclosed[status.ID] {
			statuses[i].State = work.Blocked
		}
	}
	return statuses
}

// excused is nil unless it was asked for, and then never.
func excused(pass *work.Pass) []work.Excused {
	if !pass.Options.Why {
		return nil
	}
	return slices.DeleteFunc(append([]work.Excused{}, pass.Excused...), func(e work.Excused) bool {
		return ignored(pass.Options, work.Family(e.Rule), e.Path)
	})
}

func addGaps(report *work.Report, gaps []work.Gap, cfg work.Options) {
	listed := map[work.NotChecked]bool{}
	for _, gap := range gaps {
		entry := work.NotChecked{
			Check: gap.Check, Path: gap.Path, Reason: gap.Reason.In(cfg.Locale),
			Incomplete: gap.Incomplete, Routine: gap.Routine,
		}
		if listed[entry] || ignored(cfg, gap.Check, gap.Path) {
			continue
		}
		listed[entry] = true
		report.NotChecked = append(report.NotChecked, entry)
		if gap.Incomplete && !report.Incomplete {
			report.Incomplete = true
			report.Error = entry.Reason
		}
	}
}

func verdict(report work.Report) work.Verdict {
	admitted := func(f work.Finding) bool {
		return f.Level == work.Warning && isAccountedFor(f.State)
	}
	blocked := func(r work.RequirementStatus) bool { return r.State == work.Blocked }
	switch {
	case slices.ContainsFunc(report.Findings, work.Finding.IsOpenWarning):
		return work.VerdictOpen
	case report.Incomplete:
		return work.VerdictIncomplete
	case report.Disclosure != nil, slices.ContainsFunc(report.Findings, admitted):
		return work.VerdictDisclosed
	case slices.ContainsFunc(report.Requirements, blocked):
		return work.VerdictDisclosed
	}
	return work.VerdictClean
}
