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

var notShown = locale.T("named to the reviewer, but too large or not text, so its diff was not shown",
	"已告知審查者檔名，但檔案過大或不是文字，因此沒有提供 diff", "已告知审查者文件名，但文件过大或不是文本，因此没有提供 diff")

// reporting returns a rule's Run, which reports the items that have one of the verdicts.
func reporting(message func(work.ReviewItem) locale.Message, verdicts ...work.ReviewVerdict) func(*work.Pass) {
	return func(p *work.Pass) {
		if p.Work.Review == nil {
			return
		}
		rows := work.Shared(p, settle)
		for _, item := range p.Work.Review.Items {
			if slices.Contains(verdicts, item.Verdict) {
				p.Report(finding(p.Work, item, rows[item.Requirement]), message(item))
			}
		}
	}
}

// finding quotes the code or the requirement, never the reviewer: its words differ each time, and would change the id.
func finding(w *work.Work, item work.ReviewItem, row *work.RequirementStatus) work.Finding {
	found := work.Finding{Path: item.Path, Line: item.Line, Quote: item.Requirement}
	if row != nil {
		found.Requirement, found.Quote = row.ID, row.Text
	} else {
		found.Names = names(item.Requirement)
	}
	absent := item.Verdict == work.ReviewDropped || item.Verdict == work.ReviewAdmitted
	if !absent {
		found.Quote = cmp.Or(citedLine(w, item), found.Quote)
	}
	if item.Verdict == work.ReviewAdmitted || absent && row != nil && row.State == work.Blocked {
		found.State = work.Disclosed
	}
	return found
}

// names returns the words of a request by which a disclosure can name it: all of them together, or a function among them.
func names(words string) (found []string) {
	if words == "" {
		return nil
	}
	for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune(" ,`", r) }) {
		if function, _, isCall := strings.Cut(word, "("); isCall && function != "" {
			found = append(found, function)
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

// settle does, once in a pass, what holds whichever review rules are switched on: the gaps, and the requirements' states.
func settle(p *work.Pass) requirementRows {
	if failure := p.Work.Review.Failure; !failure.IsZero() {
		p.Gaps = append(p.Gaps, work.Gap{Check: "review", Reason: failure, Incomplete: true})
	}
	if spec := p.Work.Spec; spec != nil && len(p.Requirements) == 0 {
		for _, requirement := range spec.Requirements {
			p.Requirements = append(p.Requirements, work.RequirementStatus{ID: requirement.ID, Text: requirement.Text, State: work.Unchecked})
		}
	}
	rows := requirementRows{}
	for i := range p.Requirements {
		rows[p.Requirements[i].ID] = &p.Requirements[i]
	}
	for _, item := range p.Work.Review.Items {
		if item.Verdict == work.ReviewUnseen {
			p.Skip(item.Path, notShown.With())
		} else if row := rows[item.Requirement]; row != nil {
			refine(row, item, p.Work.Review.Failure.IsZero())
		}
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
	row.State, row.Basis, row.Detail = state, work.ByReview, item.Reason
	if item.Line > 0 {
		row.Detail = strings.TrimSpace(fmt.Sprintf("%s:%d %s", item.Path, item.Line, item.Reason))
	}
}
