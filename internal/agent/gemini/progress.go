package gemini

import (
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/work"
)

// progressOf reads a call that succeeded, with the text that the model was given for it.
// An approved plan is not read: a headless run approves its own, and no field tells that from a person's approval.
func progressOf(tool string, input gjson.Result, output string) *agent.Progress {
	item := work.Task{Text: input.Get("title").Str, Status: agent.TaskStatusOf(input.Get("status").Str)}
	switch tool {
	case "write_todos":
		return agent.TaskListOf(input.Get("todos"), "description")
	case "tracker_create_task":
		_, created, _ := strings.Cut(output, "Created task ")
		item.ID, _, _ = strings.Cut(created, ":")
	case "tracker_update_task":
		item.ID = input.Get("id").Str
	default:
		return nil
	}
	return &agent.Progress{Item: item}
}
