package gemini

import (
	"github.com/pelletier/go-toml/v2"

	"onscope/internal/system/files"
)

// readingTools read and search the project, and do nothing else.
func readingTools() []string { return []string{"read_file", "list_directory", "glob", "grep_search"} }

// writeToolPolicy writes a file for --policy, under which the model is offered no other tools than these.
// A confirmed tool needs a person's yes for each call, so a headless session goes without it.
func writeToolPolicy(path string, allowed, confirmed []string) error {
	type rule struct {
		Tool     string `toml:"toolName"`
		Decision string `toml:"decision"`
		Priority int    `toml:"priority"`
	}
	// The highest priorities, so that no rule of the user's, such as "always allow", widens the list.
	rules := []rule{{"*", "deny", 998}}
	for _, tool := range allowed {
		rules = append(rules, rule{tool, "allow", 999})
	}
	for _, tool := range confirmed {
		rules = append(rules, rule{tool, "ask_user", 999})
	}
	text, err := toml.Marshal(map[string][]rule{"rule": rules})
	if err != nil {
		return err
	}
	return files.Write(path, text, 0o600)
}

// noServers is the flag that starts no MCP server. The list cannot be empty, so it names one that nobody has.
const noServers = "--allowed-mcp-server-names=onscope-none"
