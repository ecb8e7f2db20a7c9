package wiring

import (
	"strings"

	"onscope/internal/agent"
	"onscope/internal/store/config"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// ownedMarker is in each file that is onscope's from its first byte to its last.
const ownedMarker = "onscope:managed"

// RulesText returns what the model is asked to keep to under a configuration.
func RulesText(c config.Config, l locale.Locale) string {
	parts := []string{rulesTitle.In(l)}
	if c.Preset != config.Off {
		parts = append(parts, scopeRules.In(l), "```\n"+work.DisclosureTemplate.In(l)+"\n```")
	}
	if c.Preset == config.Unattended {
		parts = append(parts, specRules.In(l))
	}
	policy := askOnRequest
	if c.Ask.Default {
		policy = askByDefault
	}
	return strings.Join(append(parts, policy.In(l)+"\n"+askContract.In(l)), "\n\n")
}

// AskPrompt returns the text of the /ask command.
func AskPrompt(l locale.Locale) agent.PromptFile {
	return agent.PromptFile{
		Comment: ownedMarker + " " + ownedComment.In(l), Name: "ask",
		Description: askDescription.In(l), Body: askContract.In(l),
	}
}

// ReviewerPrompt returns the text of the reviewer subagent.
func ReviewerPrompt(l locale.Locale) agent.PromptFile {
	return agent.PromptFile{
		Comment: ownedMarker + " " + ownedComment.In(l), Name: "onscope-reviewer",
		Description: reviewerDescription.In(l), Body: reviewerBody.In(l),
	}
}

// IsOwned reports whether a command or a subagent is one that init wrote.
func IsOwned(text string) bool { return strings.Contains(text, ownedMarker) }

// Prompt renders the command or the subagent that belongs in the file.
func (f File) Prompt(l locale.Locale) string {
	if f.Role == AskRole {
		return f.Client.Install.AskCommand(AskPrompt(l))
	}
	return f.Client.Install.ReviewerAgent(ReviewerPrompt(l))
}

// LanguageOf returns the language in which a rules block was written, or "".
func LanguageOf(rules string) locale.Locale {
	for _, l := range locale.All() {
		if strings.Contains(rules, rulesTitle.In(l)) {
			return l
		}
	}
	return ""
}
