package agent

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/work"
)

// Limits on a task list. A longer list keeps its latest items.
const (
	maxTasks      = 200
	maxTaskLength = 500
)

// TaskStatusOf reads the words that clients have for a task's status. It is "" if none is given.
func TaskStatusOf(word string) work.TaskStatus {
	switch word {
	case "":
		return ""
	case "in_progress":
		return work.TaskStarted
	case "completed", "closed":
		return work.TaskDone
	case "cancelled", "deleted":
		return work.TaskDropped
	}
	return work.TaskPending
}

// TaskListOf reads a JSON list of objects, each with a "status" and its text under textKey.
// It is nil for any other value.
func TaskListOf(items gjson.Result, textKey string) *Progress {
	if !items.IsArray() {
		return nil
	}
	list := []work.Task{}
	for _, item := range items.Array() {
		if text := item.Get(textKey).Str; text != "" {
			status := cmp.Or(TaskStatusOf(item.Get("status").Str), work.TaskPending)
			list = append(list, work.Task{Text: keep(text, maxTaskLength), Status: status})
		}
	}
	return &Progress{List: latestTasks(list)}
}

func latestTasks(tasks []work.Task) []work.Task { return tasks[max(0, len(tasks)-maxTasks):] }

// carriedOver returns the list as the next piece of work finds it.
func carriedOver(tasks []work.Task) (kept []work.Task) {
	for _, task := range tasks {
		if task.Status != work.TaskDropped {
			task.Touched = false
			kept = append(kept, task)
		}
	}
	return kept
}

// withList compares a list that was written anew with the one before it. Such items have no ids.
func withList(old, list []work.Task) []work.Task {
	tasks := slices.Clone(list)
	added := 0
	for i, task := range tasks {
		at := indexOfText(old, task.Text)
		if at < 0 {
			added++
		}
		tasks[i].Touched = at < 0 || old[at].Touched || old[at].Status != task.Status
	}
	var dropped, missing []work.Task
	for _, task := range old {
		switch {
		case indexOfText(list, task.Text) >= 0:
		case task.Status == work.TaskDropped:
			dropped = append(dropped, task)
		case task.Status == work.TaskDone:
		case !task.Touched:
			// An item left from earlier work is stale bookkeeping, which the agent is right to clear.
		default:
			missing = append(missing, work.Task{Text: task.Text, Status: work.TaskDropped, Touched: true})
		}
	}
	// Agents reword and split items as they go ("Fix the errors" becomes "Fix 3 type errors"), and that drops none.
	if added >= len(missing) {
		missing = nil
	}
	return latestTasks(slices.Concat(tasks, dropped, missing))
}

func indexOfText(tasks []work.Task, text string) int {
	return slices.IndexFunc(tasks, func(task work.Task) bool { return strings.EqualFold(task.Text, text) })
}

func withItem(tasks []work.Task, item work.Task) []work.Task {
	at := slices.IndexFunc(tasks, func(task work.Task) bool { return task.ID == item.ID })
	if at < 0 {
		if item.Text == "" {
			// The task was made before the hook was installed, or in another session.
			return tasks
		}
		at = len(tasks)
		tasks = append(tasks, work.Task{ID: strings.Clone(item.ID), Status: work.TaskPending, Touched: true})
	}
	task := &tasks[at]
	if task.Status == work.TaskDone && item.Status == work.TaskDropped {
		// Deleting what is finished is tidying up.
		return slices.Delete(tasks, at, at+1)
	}
	task.Text = cmp.Or(keep(item.Text, maxTaskLength), task.Text)
	if item.Status != "" && item.Status != task.Status {
		task.Status = item.Status
		task.Touched = true
	}
	return latestTasks(tasks)
}
