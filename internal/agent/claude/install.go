package claude

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"onscope/internal/agent"
	"onscope/internal/text/locale"
)

func configDir(places agent.Places) string {
	return places.UserDir("CLAUDE_CONFIG_DIR", ".claude")
}

func layoutOf(scope agent.Scope, places agent.Places) agent.Layout {
	dir := filepath.Join(places.Root, ".claude")
	settings := "settings.json"
	rules := filepath.Join(places.Root, "CLAUDE.md")
	switch scope {
	case agent.Local:
		settings = "settings.local.json"
		rules = filepath.Join(places.Root, "CLAUDE.local.md")
	case agent.User:
		if dir = configDir(places); dir == "" {
			return agent.Layout{}
		}
		rules = filepath.Join(dir, "CLAUDE.md")
	}
	return agent.Layout{
		Settings: filepath.Join(dir, settings),
		Rules:    rules,
		Ask:      filepath.Join(dir, "commands", "ask.md"),
		Reviewer: filepath.Join(dir, "agents", "onscope-reviewer.md"),
		// Started in a sub-folder, the client loads the root's local settings, but not its shared ones.
		Inherited: scope == agent.Local,
	}
}

// The client loads AGENTS.md only in a project
// that has no rules file of its own, so the first such file must import it.
func rulesHeader(scope agent.Scope, places agent.Places) (header string, needed bool) {
	exists := func(name string) bool {
		_, err := os.Stat(filepath.Join(places.Root, name))
		return err == nil
	}
	hasOwn := slices.ContainsFunc([]string{"CLAUDE.md", filepath.Join(".claude", "CLAUDE.md")}, exists)
	return "@AGENTS.md\n", scope != agent.User && exists("AGENTS.md") && !hasOwn
}

func nextSteps(agent.Scope) []locale.Message { return []locale.Message{restartStep.With()} }

// The client enforces disallowed-tools even where no hook runs.
func askCommand(file agent.PromptFile) string {
	return fmt.Sprintf(`---
# %s
description: %q
argument-hint: QUESTION
disable-model-invocation: true
disallowed-tools: Write, Edit, NotebookEdit, EnterWorktree
---

%s

$ARGUMENTS
`, file.Comment, file.Description, file.Body)
}

func reviewerAgent(file agent.PromptFile) string {
	return fmt.Sprintf(`---
# %s
name: %s
description: %q
tools: Read, Grep, Glob
---

%s
`, file.Comment, file.Name, file.Description, file.Body)
}
