package claude

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// maxPending bounds the calls that wait for a result, of which a damaged transcript could leave any number.
const maxPending = 200

// pendingCall is a tool call whose result has not been read yet.
type pendingCall struct {
	tool  string
	input gjson.Result
	start time.Time
}

func (r *transcriptReader) readCall(block gjson.Result) {
	tool := block.Get("name").Str
	switch kind := kindOfTool(tool); {
	case isShell(tool), kind == work.WriteAction, kind == work.DelegateAction, readsTask(tool), tellsProgress(tool):
		if len(r.calls) >= maxPending {
			clear(r.calls)
		}
		input := gjson.Parse(strings.Clone(block.Get("input").Raw))
		r.calls[strings.Clone(block.Get("id").Str)] = pendingCall{strings.Clone(tool), input, r.Time}
	case tool == "Monitor", tool == "Workflow":
		r.Add(agent.Entry{Kind: agent.EntryUnseen})
	case kind == work.MCPAction, kind == work.WorktreeAction:
		r.Add(agent.Entry{Kind: agent.EntryOtherWrite})
	}
}

func isShell(tool string) bool {
	return kindOfTool(tool) == work.ShellAction || kindOfTool(tool) == work.PowerShellAction
}

// readsTask reports whether a tool fetches the output of a background command.
func readsTask(tool string) bool { return tool == "TaskOutput" || tool == "BashOutput" }

func (r *transcriptReader) readResult(row transcriptRow, block gjson.Result, subagent string) {
	id := block.Get("tool_use_id").Str
	call, waiting := r.calls[id]
	if !waiting {
		return
	}
	delete(r.calls, id)
	text := blockText(block.Get("content"))
	failed := block.Get("is_error").Bool()
	entry := agent.Entry{CallID: id, Dir: row.dir, Subagent: subagent}
	switch {
	case isShell(call.tool):
		wasRefused := row.wasDenied || neverStarted(text)
		if !failed || !wasRefused {
			entry.Kind = agent.EntryCommand
			entry.Command = r.commandOf(id, call, row, text, failed)
			r.Add(entry)
		}
	case failed:
	case tellsProgress(call.tool):
		r.AddProgress(progressOf(call.tool, call.input, responseOf(row, text)), subagent)
	case kindOfTool(call.tool) == work.DelegateAction:
		r.readDelegation(row, text)
	case readsTask(call.tool):
		task := cmp.Or(call.input.Get("task_id").Str, call.input.Get("bash_id").Str)
		output := tagText(text, "output") + tagText(text, "stdout") + tagText(text, "stderr")
		r.endTask(task, tagText(text, "exit_code"), output)
	case call.tool == "NotebookEdit":
		entry.Kind = agent.EntryEdit
		entry.Edits = []agent.Edit{{Kind: agent.EditReplace, Path: call.input.Get("notebook_path").Str}}
		r.Add(entry)
	default:
		entry.Kind = agent.EntryEdit
		entry.Edits = []agent.Edit{editOf(call, row.result, text)}
		r.Add(entry)
	}
}

// responseOf returns a call's structured result. Where a row lacks it, a new task's id is still in the text.
func responseOf(row transcriptRow, text string) gjson.Result {
	rest, isNewTask := strings.CutPrefix(text, "Task #")
	if row.result.Exists() || !isNewTask {
		return row.result
	}
	id, _, _ := strings.Cut(rest, " ")
	return gjson.Parse(`{"task":{"id":` + strconv.Quote(id) + `}}`)
}

// neverStarted recognises a refusal, in versions that do not mark one.
func neverStarted(text string) bool {
	starts := []string{
		"<tool_use_error>", "The user doesn't want", "Permission ", "PreToolUse:", "This command requires approval",
	}
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(text, start) })
}

func (r *transcriptReader) commandOf(
	id string, call pendingCall, row transcriptRow, text string, failed bool,
) work.Command {
	command := work.Command{Line: call.input.Get("command").Str, Outcome: work.Unknown, Start: call.start, End: r.Time}
	// An output that was saved to a file is shown by its start, which says nothing of how it ended.
	if !strings.HasPrefix(text, "<persisted-output>") {
		command.Output = plain.Tail(text, agent.MaxOutput)
	}
	task := row.result.Get("backgroundTaskId").Str
	if rest, detached := strings.CutPrefix(text, "Command running in background with ID: "); detached && task == "" {
		task, _, _ = strings.Cut(rest, ".")
	}
	switch {
	case task != "":
		r.tasks[strings.Clone(task)] = strings.Clone(id)
		command.Running = true
		command.End = time.Time{}
	case !failed:
		command.Outcome = work.Passed
	case strings.HasPrefix(strings.TrimPrefix(text, "Error: "), "Exit code "):
		command.Outcome = work.Failed
	}
	return command
}

func editOf(call pendingCall, result gjson.Result, text string) agent.Edit {
	edit := agent.Edit{
		Kind: agent.EditReplace, Path: call.input.Get("file_path").Str,
		Original: agent.OriginalAt(result, "originalFile"),
	}
	steps := []gjson.Result{call.input}
	switch call.tool {
	case "Write":
		edit.Kind = agent.EditOverwrite
		edit.Content = call.input.Get("content").Str
		if strings.HasPrefix(text, "File created") || result.Get("type").Str == "create" {
			edit.Kind = agent.EditCreate
		}
		return edit
	case "MultiEdit":
		steps = call.input.Get("edits").Array()
		edit.Original = agent.OriginalAt(result, "originalFileContents")
	}
	for _, step := range steps {
		edit.Replacements = append(edit.Replacements, agent.Replacement{
			Old: step.Get("old_string").Str, New: step.Get("new_string").Str, All: step.Get("replace_all").Bool(),
		})
	}
	return edit
}

func (r *transcriptReader) readDelegation(row transcriptRow, text string) {
	subagent := row.result.Get("agentId").Str
	r.Add(agent.Entry{Kind: agent.EntryDelegation, Text: subagent})
	if !row.result.Get("isAsync").Bool() {
		// The result's own content is the report without the client's notes around it.
		r.Add(agent.Entry{Kind: agent.EntryReport, Text: cmp.Or(blockText(row.result.Get("content")), text)})
	}
}

func (r *transcriptReader) readNotification(text string) {
	if report := tagText(text, "result"); report != "" {
		r.Add(agent.Entry{Kind: agent.EntryReport, Text: report})
	}
	_, code, _ := strings.Cut(tagText(text, "summary"), "exit code ")
	r.endTask(tagText(text, "task-id"), strings.TrimRight(code, ")."), "")
}

// endTask tells how a background command ended, once its exit code is known.
func (r *transcriptReader) endTask(task, exitCode, output string) {
	id, known := r.tasks[task]
	if !known || exitCode == "" {
		return
	}
	command := work.Command{Outcome: work.Failed, Output: plain.Tail(output, agent.MaxOutput), End: r.Time}
	if exitCode == "0" {
		command.Outcome = work.Passed
	}
	r.Add(agent.Entry{Kind: agent.EntryCommand, CallID: id, Command: command})
}
