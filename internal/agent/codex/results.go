package codex

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/read/jsonl"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// maxLookBack bounds how much of a transcript is read at a Stop.
const maxLookBack = 64 << 20

// commandResults returns how the commands of the last turn ended, oldest first. Hook payloads carry no exit code.
// A command that fails at once with what looks like a sandbox's refusal is in no transcript, and so stays unknown.
func commandResults(transcriptPath string) []agent.Result {
	var results []agent.Result
	for line := range jsonl.Backward(transcriptPath, maxLookBack) {
		head := jsonl.Head(line)
		if strings.Contains(head, `"type":"task_complete"`) && len(results) > 0 {
			break
		}
		if strings.Contains(head, `"type":"CommandExecution"`) && gjson.Valid(line) {
			item := gjson.Get(line, "payload.item")
			results = append(results, agent.Result{
				CallID: item.Get("id").Str, Outcome: outcomeOf(item.Get("exit_code")),
				Output: plain.Tail(item.Get("aggregated_output").Str, agent.MaxOutput),
			})
		}
	}
	slices.Reverse(results)
	return results
}

func outcomeOf(exitCode gjson.Result) work.Outcome {
	switch {
	case exitCode.Type != gjson.Number:
		return work.Unknown
	case exitCode.Int() == 0:
		return work.Passed
	}
	return work.Failed
}
