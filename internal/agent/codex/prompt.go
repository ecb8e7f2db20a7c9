package codex

import (
	"strings"

	"onscope/internal/agent"
)

// requestHeading ends the Markdown sections, such as the open tabs and the selection, that the editor puts first.
const requestHeading = "\n## My request for Codex:"

// typedText returns what the person typed, also in an editor.
func typedText(prompt string) string {
	prompt = agent.TypedText(prompt)
	// The selection may hold the heading too, so the last one counts.
	heading := strings.LastIndex(prompt, requestHeading)
	if heading < 0 || !strings.HasPrefix(prompt, "# ") {
		return prompt
	}
	return strings.TrimSpace(prompt[heading+len(requestHeading):])
}
