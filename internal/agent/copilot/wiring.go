package copilot

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/read/shell"
)

// hookEvents lists the events that the hook is wired to.
var hookEvents = []agent.HookEvent{
	{Name: "sessionStart", Kind: agent.SessionStart},
	{Name: "userPromptSubmitted", Kind: agent.Prompt},
	{Name: "preToolUse", Kind: agent.ToolCall},
	{Name: "postToolUse", Kind: agent.ToolResult},
	{Name: "postToolUseFailure", Kind: agent.ToolResult},
	{Name: "subagentStart", Kind: agent.SubagentStart},
	{Name: "subagentStop", Kind: agent.SubagentStop},
	{Name: "agentStop", Kind: agent.Stop},
}

// eventAliases are Claude Code's names for the same events, to which a person may have wired the hook.
var eventAliases = []agent.HookEvent{
	{Name: "SessionStart", Kind: agent.SessionStart},
	{Name: "UserPromptSubmit", Kind: agent.Prompt},
	{Name: "PreToolUse", Kind: agent.ToolCall},
	{Name: "PostToolUse", Kind: agent.ToolResult},
	{Name: "PostToolUseFailure", Kind: agent.ToolResult},
	{Name: "SubagentStart", Kind: agent.SubagentStart},
	{Name: "SubagentStop", Kind: agent.SubagentStop},
	{Name: "Stop", Kind: agent.Stop},
}

// hookFile is a file in one of the client's folders of hooks.
type hookFile struct {
	Version int                  `json:"version"`
	Hooks   map[string][]handler `json:"hooks"`
}

// handler has a line for each shell, so that one file serves a whole team.
type handler struct {
	Type       string `json:"type"`
	Bash       string `json:"bash"`
	PowerShell string `json:"powershell"`
	Timeout    int    `json:"timeoutSec"`
}

func renderHooks(wiring agent.Wiring) string {
	file := hookFile{Version: 1, Hooks: map[string][]handler{}}
	for _, event := range hookEvents {
		bash, powerShell := wiring.WarningLines(name, event)
		file.Hooks[event.Name] = []handler{{"command", bash, powerShell, int(event.Timeout().Seconds())}}
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	// A struct of strings and numbers always encodes.
	_ = encoder.Encode(file)
	return text.String()
}

// programIn also reads a file that is damaged, so that init can mend it and uninstall can remove it.
func programIn(text string) string {
	for _, line := range gjson.Get(text, "hooks.@values.#.#.bash|@flatten").Array() {
		for _, command := range shell.Read(line.Str).Commands {
			if args := command.Args; len(args) > 2 && slices.Equal(args[1:3], []string{"hook", name}) {
				return args[0]
			}
		}
	}
	return ""
}
