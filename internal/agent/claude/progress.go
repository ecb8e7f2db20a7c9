package claude

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/work"
)

// tellsProgress reports whether progressOf reads a tool's calls.
func tellsProgress(tool string) bool {
	return slices.Contains([]string{"TodoWrite", "TaskCreate", "TaskUpdate", "ExitPlanMode"}, tool)
}

// progressOf reads a call that succeeded. ExitPlanMode succeeds only if the person approves the plan.
func progressOf(tool string, input, response gjson.Result) *agent.Progress {
	if response.Get("success").Type == gjson.False {
		return nil
	}
	switch tool {
	case "TodoWrite":
		return agent.TaskListOf(input.Get("todos"), "content")
	case "TaskCreate", "TaskUpdate":
		return &agent.Progress{Item: work.Task{
			ID:     cmp.Or(input.Get("taskId").String(), response.Get("task.id").String()),
			Text:   input.Get("subject").Str,
			Status: agent.TaskStatusOf(input.Get("status").Str),
		}}
	case "ExitPlanMode":
		// The response has the plan as the person edited it.
		return &agent.Progress{Plan: cmp.Or(response.Get("plan").Str, input.Get("plan").Str)}
	}
	return nil
}

// planIn reads the prompt with which the client starts a fresh session, when a plan is approved with "clear context".
func planIn(prompt string) *agent.Progress {
	plan, found := strings.CutPrefix(prompt, "Implement the following plan:")
	if !found {
		return nil
	}
	plan, _, _ = strings.Cut(plan, "If you need specific details from before exiting plan mode")
	return &agent.Progress{Plan: strings.TrimSpace(plan)}
}
