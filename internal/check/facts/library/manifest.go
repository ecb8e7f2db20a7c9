package library

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"onscope/internal/read/settings"
	"onscope/internal/read/syntax"
)

// lineManifests hold one dependency a line. The key is a glob of the file's name.
var lineManifests = sync.OnceValue(func() map[string]*regexp.Regexp {
	return map[string]*regexp.Regexp{
		"*requirements*.txt": regexp.MustCompile(`^([A-Za-z][\w.-]*)\s*($|[=<>!~;@#\[])`),
		"go.mod":             regexp.MustCompile(`^(?:require )?(\S+\.\S+) v\S+$`),
		"gemfile":            regexp.MustCompile(`^gem ["']([^"']+)`),
		"build.gradle*":      regexp.MustCompile(`^\w+\s*\(?\s*["']([\w.-]+:[\w.-]+)[:"']`),
		"pom.xml":            regexp.MustCompile(`^<artifactId>([^<]+)`),
		"*.csproj":           regexp.MustCompile(`^<PackageReference Include="([^"]+)`),
		"package.swift":      regexp.MustCompile(`^\.package\(.*url: "([^"]+)`),
	}
})

func dependenciesIn(file, text string) []Use {
	if text == "" {
		return nil
	}
	name := strings.ToLower(path.Base(file))
	switch name {
	case "package.json", "composer.json", "pyproject.toml", "cargo.toml", "pubspec.yaml":
		return dependenciesInTree(file, text)
	}
	for glob, line := range lineManifests() {
		if matches, _ := path.Match(glob, name); matches {
			return matchLines(file, text, line)
		}
	}
	return nil
}

// matchLines returns a use for each line that a pattern matches. Its name is the first group that holds text.
func matchLines(file, text string, pattern *regexp.Regexp) []Use {
	var uses []Use
	number := 0
	for line := range strings.Lines(text) {
		number++
		groups := pattern.FindStringSubmatch(strings.TrimSpace(line))
		for i := 1; i < len(groups); i++ {
			if groups[i] != "" {
				uses = append(uses, Use{groups[i], file, number})
				break
			}
		}
	}
	return uses
}

// dependenciesInTree reads the tables and lists whose key ends in "dependencies", and Composer's "require".
func dependenciesInTree(file, text string) []Use {
	language := syntax.Detect(file, text)
	if language == nil {
		return nil
	}
	// A manifest that does not parse gives what could be read of it.
	root, _ := settings.Read(file, syntax.Scan(language, text))
	var uses []Use
	for node := range root.All() {
		if name := dependencyAt(node); name != "" {
			uses = append(uses, Use{name, file, node.Line})
		}
	}
	return uses
}

// isGroups is true of Python's extras and groups, which are lists under names of the project's choosing.
func isGroups(n *settings.Node) bool {
	return strings.HasSuffix(n.Key, "optional-dependencies") || n.Key == "dependency-groups"
}

func dependencyAt(node *settings.Node) string {
	holder := node.Parent.Holder()
	switch key := strings.ToLower(holder.Key); {
	case isGroups(holder):
		return ""
	case holder.Parent != nil && isGroups(holder.Parent.Holder()):
		return WithoutVersion(node.Value)
	case !strings.HasSuffix(key, "dependencies") && key != "require" && key != "require-dev":
		return ""
	case node.Key != "":
		return node.Key
	}
	return WithoutVersion(node.Value)
}
