package gemini

import (
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/read/jsonl"
)

// isSendBack reports whether a prompt is the reason with which some hook has just blocked the agent's stop.
// The payload does not say, but an interactive session records the block as a warning before it submits the reason.
func isSendBack(prompt, transcriptPath string) bool {
	for line := range jsonl.Backward(transcriptPath, maxLookBack) {
		switch record := gjson.Parse(line); record.Get("type").Str {
		case "warning":
			if strings.TrimSpace(record.Get("content").Str) == "Agent execution blocked: "+prompt {
				return true
			}
		case "user", "gemini":
			return false
		}
	}
	return false
}
