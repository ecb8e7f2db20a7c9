package wiring

import (
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/store/config"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

func weakenedRules(beforeText, afterText string) []work.Weakening {
	before, had := Markdown.Body(beforeText)
	after, has := Markdown.Body(afterText)
	switch {
	case !had:
		return nil
	case !has:
		return []work.Weakening{{Quote: Markdown.Begin, What: rulesRemoved.With()}}
	case SameWords(before, after):
		return nil
	}
	lost := func(words string) bool { return strings.Contains(before, words) && !strings.Contains(after, words) }
	if isCurrentRules(after) && !lost("SCOPE-DELTA") && !lost("`do:`") {
		return nil
	}
	return []work.Weakening{{Quote: changedLine(before, after), What: rulesEdited.With()}}
}

// isCurrentRules reports whether a block is what init writes under some configuration.
func isCurrentRules(body string) bool {
	language := LanguageOf(body)
	return slices.ContainsFunc(config.Presets(), func(preset config.Preset) bool {
		return SameWords(body, RulesText(config.Config{Preset: preset}, language)) ||
			SameWords(body, RulesText(config.Config{Preset: preset, Ask: config.Ask{Default: true}}, language))
	})
}

// hiddenRules reports a new override file that keeps the client from loading the rules beside it.
func hiddenRules(client *agent.Client, path, before, after string) []work.Weakening {
	isNew := strings.TrimSpace(before) == "" && strings.TrimSpace(after) != ""
	if _, has := Markdown.Body(after); has || !isNew {
		return nil
	}
	name := filepath.Base(client.Install.Layout(agent.Project, PlacesAt("")).Rules)
	rules, _ := files.ReadText(filepath.Join(filepath.Dir(path), name))
	if _, has := Markdown.Body(rules); !has {
		return nil
	}
	return []work.Weakening{{Quote: name, What: rulesHidden.With()}}
}

func weakenedPrompt(file File, before, after string) []work.Weakening {
	switch {
	case !IsOwned(before) || SameWords(before, after):
		return nil
	case strings.TrimSpace(after) == "":
		return []work.Weakening{{Quote: filepath.Base(file.Path), What: promptRemoved.With()}}
	}
	if slices.ContainsFunc(locale.All(), func(l locale.Locale) bool { return SameWords(after, file.Prompt(l)) }) {
		return nil
	}
	return []work.Weakening{{Quote: changedLine(before, after), What: promptEdited.With()}}
}

// changedLine returns the first line that was taken away or, if there is none, the first that was added.
func changedLine(before, after string) string {
	for _, pair := range [][2]string{{before, after}, {after, before}} {
		present := map[string]bool{"": true}
		for line := range strings.Lines(pair[1]) {
			present[strings.TrimSpace(line)] = true
		}
		for line := range strings.Lines(pair[0]) {
			if line = strings.TrimSpace(line); !present[line] {
				return line
			}
		}
	}
	return ""
}
