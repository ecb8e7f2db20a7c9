package wiring

import (
	"runtime"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
)

var (
	notOurHookFile = locale.T("%s is not onscope's, and onscope needs that name for its hooks; rename the file",
		"%s 不是 onscope 的檔案，但 onscope 的 hook 需要使用這個名稱；請將它改名",
		"%s 不是 onscope 的文件，但 onscope 的 hook 需要使用这个名称；请将它改名")
	sharedLine = locale.T(
		"%s:%d also runs commands of your own, so it was left alone; take onscope out of that line by hand.",
		"%s:%d 也會執行你自己的指令，因此沒有更動；請手動從該行移除 onscope。",
		"%s:%d 也会运行你自己的命令，因此没有改动；请手动从该行移除 onscope。")
	othersMoved = locale.T(
		"%s trusts hooks by their place in the file, so it will ask again about those that came after onscope's.",
		"%s 是依 hook 在檔案中的位置記錄信任，排在 onscope 之後的 hook 需要重新信任。",
		"%s 是按 hook 在文件中的位置记录信任，排在 onscope 之后的 hook 需要重新信任。")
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
