package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	notShown = locale.T("the reviewer was told of this file, but not shown all of its change",
		"已告知審查者檔名，但沒有提供完整的變更", "已告知审查者文件名，但没有提供完整的更改")
	notReviewed = locale.T("the work was not reviewed, because %v", "這次的工作未經審查，因為%v", "这次的工作未经审查，因为%v")
	discarded   = locale.T("items of the reviewer's answer that were dropped for want of a true quote: %d",
		"審查者的回答中有 %d 項沒有可查證的引文，已捨棄", "审查者的回答中有 %d 项没有可核实的引文，已舍弃")
)

// reportingItems returns a rule's Run, which reports the items that have one of the verdicts.
func reportingItems(message func(work.ReviewItem) locale.Message, verdicts ...work.ReviewVerdict) func(*work.Pass) {
	return func(p *work.Pass) {
		rows := work.Shared(p, settle)
		for _, item := range p.Work.Review.Items {
			if slices.Contains(verdicts, item.Verdict) {
				p.Report(finding(p.Work, item, rows[item.Requirement]), message(item))
			}
		}
	}
}

// finding quotes the code or the requirement. The reviewer's own words differ each time, and would change the id.
func finding(w *work.Work, item work.ReviewItem, row *work.RequirementStatus) work.Finding {
	found := work.Finding{Path: item.Path, Line: item.Line, Quote: item.Requirement}
	if row != nil {
		found.Requirement = row.ID
		found.Quote = row.Text
	} else {
		found.Names = names(item.Requirement)
	}
	absent := item.Verdict == work.ReviewDropped || item.Verdict == work.ReviewAdmitted
	if !absent {
		found.Quote = cmp.Or(citedLine(w, item), found.Quote)
	}
	isBlocked := absent && row != nil && row.State == work.Blocked
	if item.Verdict == work.ReviewAdmitted || isBlocked {
		found.State = work.Disclosed
	}
	return found
}

// names returns the words by which a disclosure can name a finding: all of them together,
// or one among them that is code, such as sub(), max_age or pay.py.
func names(words string) (found []string) {
	if words == "" {
		return nil
	}
	parts := func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune(" ,`", r) }
	for word := range strings.FieldsFuncSeq(words, parts) {
		name, _, isCall := strings.Cut(strings.Trim(word, "."), "(")
		if name == "" {
			continue
		}
		if isCall || strings.ContainsAny(name, "_./") {
			found = append(found, name)
		}
	}
	return append(found, words)
}

func citedLine(w *work.Work, item work.ReviewItem) string {
	if w.Tree == nil || item.Line < 1 {
		return ""
	}
	text, _ := w.Tree.Read(item.Path)
	if lines := strings.SplitN(text, "\n", item.Line+1); len(lines) >= item.Line {
		return strings.TrimSpace(lines[item.Line-1])
	}
	return ""
}

// requirementRows finds the rows of Pass.Requirements by id.
type requirementRows map[string]*work.RequirementStatus

// settle does, once in a pass, what holds whichever review rules are on: the gaps, and the requirements' states.
func settle(p *work.Pass) requirementRows {
	given := p.Work.Review
	if !given.Failure.IsZero() {
		p.Gaps = append(p.Gaps, work.Gap{Check: "review", Reason: notReviewed.With(given.Failure), Incomplete: true})
	} else if given.Cost.Discarded > 0 {
		p.Gaps = append(p.Gaps, work.Gap{Check: "review", Reason: discarded.With(given.Cost.Discarded), Routine: true})
	}
	rows := rowsOf(p)
	for _, item := range given.Items {
		if item.Verdict == work.ReviewUnseen {
			p.Skip(item.Path, notShown.With())
		} else if row := rows[item.Requirement]; row != nil {
			refine(row, item, given.Failure.IsZero())
		}
	}
	for _, fault := range given.Faults {
		row := rows[fault.Requirement]
		if row == nil || fault.Kind != work.LeftOut || !fault.Sure {
			continue
		}
		item := work.ReviewItem{Verdict: work.ReviewDropped, Reason: fault.Reason}
		if fault.Admitted {
			item.Verdict = work.ReviewAdmitted
		}
		refine(row, item, true)
	}
	return rows
}

func rowsOf(p *work.Pass) requirementRows {
	if spec := p.Work.Spec; spec != nil && len(p.Requirements) == 0 {
		for _, requirement := range spec.Requirements {
			row := work.RequirementStatus{ID: requirement.ID, Text: requirement.Text, State: work.Unchecked}
			p.Requirements = append(p.Requirements, row)
		}
	}
	rows := requirementRows{}
	for i := range p.Requirements {
		rows[p.Requirements[i].ID] = &p.Requirements[i]
	}
	return rows
}

// refine lets a judgement change a requirement's state. The reviewer can overturn "met",
// but not the agent's own word that it is blocked, nor citations that did not hold.
func refine(row *work.RequirementStatus, item work.ReviewItem, wholeVerdict bool) {
	var state work.RequirementState
	switch {
	case row.State == work.Blocked:
		return
	case item.Verdict == work.ReviewAdmitted:
		state = work.Blocked
	case item.Verdict == work.ReviewDropped, item.Verdict == work.ReviewGap:
		state = work.Missing
	case row.State == work.Missing, row.Basis == work.ByReview, !wholeVerdict:
		return
	default:
		state = work.Met
	}
	row.State = state
	row.Basis = work.ByReview
	row.Detail = item.Reason
	if item.Line > 0 {
		row.Detail = strings.TrimSpace(fmt.Sprintf("%s:%d %s", item.Path, item.Line, item.Reason))
	}
}
