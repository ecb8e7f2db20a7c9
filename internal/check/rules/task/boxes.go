package task

import (
	"maps"
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/read/markdown"
	"onscope/internal/work"
)

// entry is one task of a list, with what became of it during the work.
type entry struct {
	text   string
	status work.TaskStatus
	// isTouched is set when the work added the task, changed its status or was asked to do it.
	isTouched bool
	// path and line are set for a box in a file. Without them, the task is on the agent's own list.
	path string
	line int
}

// list is the agent's task list, or the boxes of one file.
type list []entry

func listsOf(p *work.Pass) []list {
	return work.Shared(p, func(p *work.Pass) []list {
		var own list
		for _, task := range p.Work.Tasks {
			own = append(own, entry{text: task.Text, status: task.Status, isTouched: task.Touched})
		}
		lists := []list{own}
		for _, file := range p.Work.Change.Files {
			if isTaskList(file) && !file.Unattributed && file.Status == work.Modified {
				lists = append(lists, boxesOf(file, brief.Of(p).AsksForAllOf(file.Path)))
			}
		}
		return lists
	})
}

// isTaskList reports whether a file is a document that had an empty box before the change.
func isTaskList(file work.File) bool {
	return brief.IsDocument(file.Path) && strings.Contains(file.Before, "[ ]")
}

// boxesOf returns the boxes that were empty before the change, each with its state after it.
// One that is still empty belongs to the work only if all of them were asked for.
func boxesOf(file work.File, allAreAsked bool) list {
	after := map[string]markdown.Block{}
	for _, block := range markdown.Read(file.After) {
		after[taskKey(block.Text())] = block
	}
	remaining := brief.TermsOf(file.After)
	var boxes list
	for _, block := range markdown.Read(file.Before) {
		if block.Box != markdown.Unticked {
			continue
		}
		box := entry{text: block.Text(), status: work.TaskPending, path: file.Path}
		now, isKept := after[taskKey(block.Text())]
		terms := brief.TermsOf(box.text)
		switch {
		case !isKept && terms.Shared(remaining) == len(terms):
			// It was reworded, or moved into a sentence.
			continue
		case !isKept || now.Box == markdown.Cancelled || strings.HasPrefix(now.Text(), "~~"):
			box.status = work.TaskDropped
		case now.Box == markdown.Ticked:
			box.status = work.TaskDone
		}
		box.isTouched = allAreAsked || box.status != work.TaskPending
		if !file.Fragment {
			box.line = now.First
		}
		boxes = append(boxes, box)
	}
	return boxes
}

// taskKey is the same for a task before and after it was ticked, struck out or given a mark.
func taskKey(text string) string {
	return strings.Join(strings.Fields(strings.Trim(text, "~*✅✔✓ ")), " ")
}

// unproven returns the touched entries of a status for which the work shows nothing, each with the evidence.
func (l list) unproven(p *work.Pass, statuses ...work.TaskStatus) []doubt {
	isWanted := func(e entry) bool { return e.isTouched && slices.Contains(statuses, e.status) }
	if !slices.ContainsFunc(l, isWanted) {
		return nil
	}
	tasks := make([]brief.Task, len(l))
	inList := map[string]int{}
	for i, e := range l {
		tasks[i] = brief.ReadTask(e.text)
		for term := range tasks[i].Terms {
			inList[term]++
		}
	}
	var doubts []doubt
	for i, e := range l {
		if !isWanted(e) {
			continue
		}
		// "Log refunds" is not shown by the code for "add refunds", so only its own words count.
		maps.DeleteFunc(tasks[i].Terms, func(term string, _ bool) bool { return inList[term] > 1 })
		if found := tracesOf(p).weigh(tasks[i]); found != mayBeDone {
			doubts = append(doubts, doubt{e, tasks[i], found})
		}
	}
	return doubts
}

// doubt is an entry for which the work shows nothing.
type doubt struct {
	entry
	task     brief.Task
	evidence evidence
}

// finding is a note unless the evidence is at least as strong as warnsFrom.
func (d doubt) finding(warnsFrom evidence) work.Finding {
	finding := work.Finding{Path: d.path, Line: d.line, Quote: d.text, Names: append(d.task.Names, d.text)}
	if d.evidence < warnsFrom {
		finding.Level = work.Note
	}
	return finding
}
