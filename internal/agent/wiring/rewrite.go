package wiring

import (
	"runtime"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
)

// WithHooks returns the text of the site's settings file with the hooks in it.
func (s Site) WithHooks(text string, call agent.Wiring) (string, error) {
	if !s.hasTable() {
		file := s.Client.Hooks.File
		if strings.TrimSpace(text) != "" && file.Program(files.Text([]byte(text))) == "" {
			return "", notOurHookFile.With(s.Settings)
		}
		if rendered := file.Render(call); !SameWords(text, rendered) {
			return rendered, nil
		}
		return text, nil
	}
	parsed, err := parseSettings(s.Client, s.Settings, text)
	if err != nil {
		return "", err
	}
	call.Shared = s.Scope == agent.Project && needsBothShells(runtime.GOOS, parsed.hooks)
	return parsed.wired(s.Client.Hooks.Table(call))
}

// needsBothShells reports whether a team has somebody on Windows: we are there, or such a person has run init.
// Other teams keep the plain POSIX lines, since some clients ask each person for trust again when a line changes.
func needsBothShells(system string, hooks []hook) bool {
	return system == "windows" || slices.ContainsFunc(hooks, func(h hook) bool {
		return agent.IsSharedLine(h.node.Member("command").Str)
	})
}

// WithRules returns the text of the site's rules file with a block of rules in it.
func (s Site) WithRules(text, rules string) (string, error) {
	if header, needed := s.header(); needed && text == "" {
		text = header
	}
	return Markdown.Put(s.RulesFile(), text, rules)
}

// header returns the text that a rules file made by init starts with, and whether one made now needs it.
func (s Site) header() (string, bool) {
	if header := s.Client.Install.RulesHeader; header != nil {
		return header(s.Scope, PlacesAt(s.Folder))
	}
	return "", false
}

// Without returns the text of one of the site's files with our part taken out.
func (s Site) Without(file File, text string) (string, error) {
	switch {
	case file.Role == HooksRole:
		return s.withoutHooks(text)
	case file.HoldsRules():
		stripped, err := Markdown.Remove(file.Path, text)
		if header, _ := s.header(); stripped != text && files.Text([]byte(stripped)) == header {
			return "", err
		}
		return stripped, err
	case IsOwned(text):
		return "", nil
	}
	return text, nil
}

func (s Site) withoutHooks(text string) (string, error) {
	if !s.hasTable() {
		if s.Client.Hooks.File.Program(files.Text([]byte(text))) != "" {
			return "", nil
		}
		return text, nil
	}
	parsed, err := parseSettings(s.Client, s.Settings, text)
	switch {
	case err != nil && strings.Contains(text, ProgramName):
		return text, err
	case err != nil || len(parsed.hooks) == 0:
		return text, nil
	}
	return parsed.unwired(), nil
}

// RemovalWarnings says what taking the hooks out leaves behind, or disturbs.
func (s Site) RemovalWarnings() (warnings []locale.Message) {
	if !s.hasTable() {
		return nil
	}
	parsed, err := s.settings()
	if err != nil {
		return nil
	}
	displaces := false
	for _, h := range parsed.hooks {
		if h.shared {
			warnings = append(warnings, sharedLine.With(s.show(s.Settings), parsed.doc.Line(h.node)))
		}
		displaces = displaces || !h.isLast()
	}
	if displaces && s.Client.Hooks.Dialect.TrustsByPosition {
		warnings = append(warnings, othersMoved.With(s.Client.Title))
	}
	return warnings
}
