package codex

import (
	"cmp"
	"net/url"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// maxPending bounds the calls that wait for an output, of which a damaged transcript could leave any number.
const maxPending = 200

// pendingCall is a call of the model whose output has not been read yet.
type pendingCall struct {
	// One of line, patch, process and isScript is set. A process is one that the call polls.
	line, patch, process string
	isScript             bool
	dir                  string
	start                time.Time
}

func (r *transcriptReader) readExecution(item, event gjson.Result) {
	r.GoOn()
	delete(r.running, item.Get("process_id").String())
	if item.Get("status").Str == "declined" {
		return
	}
	dir := item.Get("cwd").Str
	if parsed, err := url.Parse(dir); err == nil && parsed.Scheme == "file" {
		dir = parsed.Path
	}
	command := work.Command{
		Line: commandLine(item.Get("command")), Outcome: outcomeOf(item.Get("exit_code")),
		Output: plain.Tail(item.Get("aggregated_output").Str, agent.MaxOutput), Start: r.Time, End: r.Time,
	}
	if start := event.Get("started_at_ms"); start.Exists() {
		command.Start = time.UnixMilli(start.Int())
	}
	r.Add(agent.Entry{Kind: agent.EntryCommand, CallID: item.Get("id").Str, Dir: dir, Command: command})
}

// commandLine returns the script of a `SHELL -c SCRIPT`, and any other command as a shell would read it.
func commandLine(command gjson.Result) string {
	words := command.Array()
	isScript := len(words) == 3 &&
		strings.HasSuffix(words[0].Str, "sh") &&
		strings.HasPrefix(words[1].Str, "-") &&
		strings.HasSuffix(words[1].Str, "c")
	if len(words) == 1 || isScript {
		return words[len(words)-1].Str
	}
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word.Str; strings.ContainsAny(word.Str, " \t\n'\"\\$&|;<>()*?`#") {
			quoted[i] = agent.QuoteWord(word.Str)
		}
	}
	return strings.Join(quoted, " ")
}

func (r *transcriptReader) readFileChange(item gjson.Result) {
	if r.GoOn(); cmp.Or(item.Get("status").Str, "completed") != "completed" {
		return
	}
	entry := agent.Entry{Kind: agent.EntryEdit, CallID: item.Get("id").Str, Dir: r.dir}
	item.Get("changes").ForEach(func(path, change gjson.Result) bool {
		edit := agent.Edit{Kind: agent.EditReplace, Path: path.Str, MoveTo: change.Get("move_path").Str}
		switch change.Get("type").Str {
		case "add":
			edit.Kind = agent.EditCreate
			edit.Content = change.Get("content").Str
		case "delete":
			edit.Kind = agent.EditDelete
			edit.Original = agent.OriginalAt(change, "content")
		default:
			edit.Replacements = agent.ReadHunks(change.Get("unified_diff").Str)
		}
		entry.Edits = append(entry.Edits, edit)
		return true
	})
	r.Add(entry)
}

func (r *transcriptReader) readCall(item gjson.Result) {
	arguments := gjson.Parse(strings.Clone(cmp.Or(item.Get("arguments").Str, item.Get("action").Raw)))
	call := pendingCall{dir: cmp.Or(arguments.Get("workdir").Str, r.dir), start: r.Time}
	switch name := item.Get("name").Str; name {
	case "", "shell", "container.exec", "shell_command", "exec_command":
		call.line = cmp.Or(arguments.Get("cmd").Str, commandLine(arguments.Get("command")))
		if strings.Contains(call.line, "apply_patch") && strings.Contains(call.line, "*** Begin Patch") {
			call.patch = cmp.Or(arguments.Get(`command.#(%"*Begin Patch*")`).Str, call.line)
			call.line = ""
		}
	case "apply_patch":
		call.patch = cmp.Or(strings.Clone(item.Get("input").Str), arguments.Get("input").Str)
	case "write_stdin":
		call.process = arguments.Get("session_id").String()
	case "exec", "wait":
		if call.isScript = true; !r.hasItems {
			r.Add(agent.Entry{Kind: agent.EntryUnseen})
		}
	case planTool:
		r.AddProgress(progressOf(arguments), "")
		return
	case "spawn_agent":
		r.Add(agent.Entry{Kind: agent.EntryDelegation})
		return
	default:
		if strings.Contains(name, "__") {
			r.Add(agent.Entry{Kind: agent.EntryOtherWrite})
		}
		return
	}
	if len(r.calls) >= maxPending {
		clear(r.calls)
	}
	r.calls[strings.Clone(item.Get("call_id").Str)] = call
}

func (r *transcriptReader) readOutput(item gjson.Result) {
	id := item.Get("call_id").Str
	call, waiting := r.calls[id]
	if !waiting {
		return
	}
	delete(r.calls, id)
	text := partsText(item.Get("output"))
	switch command, process := readEnd(text); {
	case call.isScript:
		if _, rest, found := strings.Cut(text, `"session_id":`); found {
			r.running[strings.Clone(gjson.Parse(rest).String())] = ""
		}
	case call.patch != "":
		// Where there are items, one of them tells of the patch, perhaps under another id.
		if !r.hasItems && strings.Contains(text, "Success. Updated") {
			r.Add(agent.Entry{Kind: agent.EntryEdit, CallID: id, Dir: call.dir, Edits: agent.ReadPatch(call.patch)})
		}
	case call.process != "":
		if first := r.running[call.process]; first != "" && process == "" {
			command.End = r.Time
			r.Add(agent.Entry{Kind: agent.EntryCommand, CallID: first, Command: command})
			delete(r.running, call.process)
		}
	default:
		command.Line = call.line
		command.Start = call.start
		if process == "" {
			command.End = r.Time
		} else {
			r.running[process] = strings.Clone(id)
			command.Running = true
		}
		r.Add(agent.Entry{Kind: agent.EntryCommand, CallID: id, Dir: call.dir, Command: command})
	}
}

// readEnd reads a shell call's output, which is JSON in the first versions and a few lines above
// "Output:" in later ones.
// It returns the process's id if that is still running.
func readEnd(text string) (command work.Command, process string) {
	if strings.HasPrefix(text, "{") {
		return work.Command{
			Outcome: outcomeOf(gjson.Get(text, "metadata.exit_code")),
			Output:  plain.Tail(gjson.Get(text, "output").Str, agent.MaxOutput),
		}, ""
	}
	header, output, _ := strings.Cut(text, "Output:\n")
	command = work.Command{Outcome: work.Unknown, Output: plain.Tail(output, agent.MaxOutput)}
	for line := range strings.SplitSeq(header, "\n") {
		for _, lead := range []string{"Exit code: ", "Process exited with code "} {
			if code, found := strings.CutPrefix(line, lead); found {
				command.Outcome = outcomeOf(gjson.Parse(code))
			}
		}
		if id, found := strings.CutPrefix(line, "Process running with session ID "); found {
			process = id
		}
	}
	return command, process
}
