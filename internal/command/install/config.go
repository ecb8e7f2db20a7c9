package install

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/wiring"
	"onscope/internal/read/jsondoc"
	"onscope/internal/store/config"
	"onscope/internal/system/files"
	"onscope/internal/system/userdirs"
)

// Init marks each line that it writes into a config file, and keeps the line that it replaces as a comment.
const (
	setMark      = " # set by onscope init"
	replacedMark = "# before onscope init: "
)

// configFolder is where a scope's config file lies. One person's choice holds for the whole repository.
func (p *Plan) configFolder(scope agent.Scope) string {
	if scope == agent.Project {
		return p.folder
	}
	return p.tree.Root
}

func (p *Plan) configFile(scope agent.Scope) string {
	switch scope {
	case agent.Local:
		return filepath.Join(p.configFolder(scope), config.LocalFile)
	case agent.Project:
		return filepath.Join(p.configFolder(scope), config.ProjectFile)
	}
	return userdirs.ConfigFile()
}

// configure plans to set a top-level key in the scope's config file.
func (p *Plan) configure(key, value string) error {
	path := p.configFile(p.Scope)
	effective, _ := config.Load(userdirs.ConfigFile(), p.folder)
	for _, narrower := range agent.Scopes()[:slices.Index(agent.Scopes(), p.Scope)] {
		if source := effective.Sources[key]; source == p.configFile(narrower) {
			p.Warnings = append(p.Warnings, overridden.With(key, p.show(source)))
		}
	}
	return p.add(path, configRole, func(text string) (string, error) {
		text = withKey(text, key, value)
		_, err := config.Parse(path, files.Text([]byte(text)))
		return text, err
	}, withoutKeys)
}

func withKey(text, key, value string) string {
	newline := wiring.NewlineOf(text)
	rest := strings.TrimPrefix(text, jsondoc.ByteOrderMark)
	mark := text[:len(text)-len(rest)]
	line := fmt.Sprintf("%s = %q%s%s", key, value, setMark, newline)
	if rest == "" {
		return fmt.Sprintf("%sversion = %d%s%s%s", mark, config.Version, setMark, newline, line)
	}
	lines := strings.SplitAfter(rest, newline[len(newline)-1:])
	for i, old := range lines {
		name, written, _ := strings.Cut(old, "=")
		written, _, _ = strings.Cut(written, "#")
		switch {
		case strings.HasPrefix(strings.TrimSpace(old), "["):
			// The top-level keys end at the first table.
			return mark + line + rest
		case !strings.EqualFold(strings.Trim(name, " \t\"'"), key):
			continue
		case strings.Trim(written, " \t\r\n\"'") == value:
		case isSetLine(old):
			lines[i] = line
		default:
			lines[i] = line + replacedMark + old
		}
		return mark + strings.Join(lines, "")
	}
	return mark + line + rest
}

func withoutKeys(text string) (string, error) {
	newline := wiring.NewlineOf(text)
	rest := strings.TrimPrefix(text, jsondoc.ByteOrderMark)
	lines := strings.SplitAfter(rest, newline[len(newline)-1:])
	var kept strings.Builder
	for i, line := range lines {
		// A replaced line comes back only in the place of ours, or its key might then be there twice.
		if i > 0 && isSetLine(lines[i-1]) {
			line = strings.TrimPrefix(line, replacedMark)
		}
		if !isSetLine(line) {
			kept.WriteString(line)
		}
	}
	return text[:len(text)-len(rest)] + kept.String(), nil
}

func isSetLine(line string) bool {
	return strings.HasSuffix(strings.TrimRight(line, " \t\r\n"), setMark)
}
