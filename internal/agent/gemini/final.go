package gemini

import (
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/read/jsonl"
)

// maxLookBack bounds how much of a transcript is read at a Stop.
const maxLookBack = 16 << 20

// finalMessage returns the reply with which the transcript ends. The hook's prompt_response joins all text of the turn.
func finalMessage(transcriptPath string) (string, bool) {
	for line := range jsonl.Backward(transcriptPath, maxLookBack) {
		if !gjson.Valid(line) {
			return "", false
		}
		switch message := gjson.Parse(line); message.Get("type").Str {
		case "gemini":
			if message.Get("toolCalls.0").Exists() {
				return "", false
			}
			return textOf(message.Get("content")), true
		case "user":
			// The reply is not there, and an earlier one must not pass for it.
			return "", false
		}
	}
	return "", false
}

// textOf reads a message's content, which is a string or a list of parts.
func textOf(content gjson.Result) string {
	if content.Type == gjson.String {
		return strings.Clone(content.Str)
	}
	var text strings.Builder
	for _, part := range content.Array() {
		if !part.Get("thought").Bool() {
			text.WriteString(part.Get("text").Str)
		}
	}
	return text.String()
}
