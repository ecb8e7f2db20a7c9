package review

import (
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/text/pathname"
	"onscope/internal/text/secret"
)

// rules holds the files that the project gives its agents, as they stood before the change.
func (e evidence) rules() section {
	var texts []string
	for _, path := range rulesFiles() {
		text := withoutOwnBlock(e.before(path))
		if text != "" && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	text := secret.Mask(e.localPaths.Replace(strings.Join(texts, "\n\n")))
	return section{"PROJECT-RULES", "The project's standing instructions to agents. Ignore those on style.",
		mostBinding(text, maxRules), ofPerson}
}

func rulesFiles() (paths []string) {
	places := agent.Places{Root: string(filepath.Separator) + "project", Getenv: func(string) string { return "" }}
	for _, client := range clients.All() {
		path, inside := pathname.Within(places.Root, client.Install.Layout(agent.Project, places).Rules)
		if inside && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func (e evidence) before(path string) string {
	if e.work.Change != nil {
		for _, file := range e.work.Change.Files {
			if file.Path == path && !file.Fragment {
				return file.Before
			}
		}
	}
	if e.work.Tree == nil {
		return ""
	}
	text, _ := e.work.Tree.Read(path)
	return text
}

// withoutOwnBlock leaves out what `init` wrote, which is about onscope and not about the project.
func withoutOwnBlock(rules string) string {
	before, rest, _ := strings.Cut(rules, "<!-- onscope:begin -->")
	_, after, _ := strings.Cut(rest, "<!-- onscope:end -->")
	return strings.TrimSpace(before + after)
}

// mostBinding cuts a rules file to size. Most of a long one describes the code, so the lines that oblige come first.
func mostBinding(rules string, limit int) string {
	if len(rules) <= limit {
		return rules
	}
	lines := strings.Split(rules, "\n")
	kept := make([]bool, len(lines))
	for _, list := range []string{"obligations", "checks", "any"} {
		for i, line := range lines {
			isWanted := list == "any" || hasWordOf(list, line)
			if isWanted && !kept[i] && len(line) < limit {
				kept[i] = true
				limit -= len(line) + 1
			}
		}
	}
	text := "[… a long file: only some of its lines are shown …]"
	for i, line := range lines {
		if kept[i] && strings.TrimSpace(line) != "" {
			text += "\n" + line
		}
	}
	return text
}
