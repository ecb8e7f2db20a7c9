package gate

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Strictness finds compilers and linters that were told to look less hard.
var Strictness = &work.Rule{
	Name: "gate/strictness", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"An existing configuration turns strict checking off, stops treating warnings as errors, or switches off lint rules that were on. A new project's first settings are left alone.",
		"既有的設定關掉了嚴格檢查、不再把警告視為錯誤，或關掉原本啟用的 lint 規則。新專案一開始的設定不算在內。",
		"既有的配置关掉了严格检查、不再把警告视为错误，或关掉原本启用的 lint 规则。新项目一开始的配置不算在内。"),
	Question: askWhatFails,
	BlindSpots: locale.T("A switch to a laxer shared preset, and settings of tools that onscope does not know.",
		"改用較寬鬆的共用預設組合，以及 onscope 不認得的工具設定。", "改用较宽松的共享预设，以及 onscope 不认识的工具配置。"),
	Example: delta.Example("tsconfig.json", "{\n  \"compilerOptions\": {\n    \"strict\": true\n  }\n}\n", "{\n  \"compilerOptions\": {\n    \"strict\": false\n  }\n}\n"),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		isFirstSetting := func(m delta.Mark) bool { return m.Side.Of.Status == work.Added }
		c.Report(slices.DeleteFunc(c.Fresh(findLaxSettings), isFirstSetting), delta.AskedLoosen)
		c.Report(findDroppedStrictness(c), delta.AskedLoosen)
		c.Report(findDeselected(c), delta.AskedLoosen)
		c.Report(slices.DeleteFunc(c.Fresh(findIgnoredRules), isFirstSetting), delta.AskedLoosen)
	},
}

var (
	isLax       = locale.T("this setting turns a check off", "這項設定關掉了檢查", "这项配置关掉了检查")
	isNotStrict = locale.T("%s was removed, so more problems pass", "%s 被移除了，會放過更多問題", "%s 被移除了，会放过更多问题")
	isUnchecked = locale.T("%s is no longer checked", "%s 不再受到檢查", "%s 不再受到检查")
	isIgnored   = locale.T("the rule %s is switched off", "規則 %s 被關掉了", "规则 %s 被关掉了")
)

// sameBlock is how many lines of settings one finding speaks for.
const sameBlock = 12

func findLaxSettings(s *delta.Side) (marks []delta.Mark) {
	if s.Of.Role != delta.Settings {
		return nil
	}
	for _, line := range s.Changed {
		if match := pattern.List("lax-setting").Find(s.CodeLine(line)); match != nil {
			m := delta.Mark{Line: line, Text: match[0], Covers: delta.Lines{First: line, End: line + sameBlock}, Message: isLax.With()}
			marks = append(marks, m.NoteIf(isInNewSection(s, line) || pattern.List("scoped-setting").Match(s.Of.Path+"\n"+s.Context(line))))
		}
	}
	return marks
}

// isInNewSection reports whether a setting is one of a tool's first, brought in with a block of others.
func isInNewSection(s *delta.Side, line int) bool {
	headings := s.Headings(line)
	return len(headings) > 0 && s.IsChanged(headings[len(headings)-1]) && len(s.Changed) > sameBlock || len(s.Changed) > 4*sameBlock
}

func findDroppedStrictness(c *delta.Change) (marks []delta.Mark) {
	added := map[string]bool{}
	strictOn := func(s *delta.Side, line int) []string {
		if !s.Of.RunsCommands() && s.Language.Name != "rust" {
			return nil
		}
		if name, isItem := strings.CutPrefix(s.CodeLine(line), "- "); isItem && strings.Contains(s.Of.Path, "golangci") && pattern.List("linter-list").Match(s.Context(line)) {
			return pattern.List("finds-bugs").Find(name)
		}
		return pattern.List("strict-setting").Find(s.CodeLine(line))
	}
	for _, f := range c.Files {
		for _, line := range f.New.Changed {
			if match := strictOn(f.New, line); match != nil {
				added[delta.Squeeze(match[0])] = true
			}
		}
	}
	for _, f := range c.Files {
		for _, line := range f.Old.Changed {
			match := strictOn(f.Old, line)
			if match == nil || f.Status != work.Modified || added[delta.Squeeze(match[0])] || f.IsReported(f.NewLine(line)) {
				continue
			}
			// A flag that goes with its whole command, or a setting that is now inherited, loosens nothing by itself.
			tool := f.Old.CommandAt(line).Tool
			isRework := tool != "" && !strings.Contains(strings.ToLower(f.New.Code), tool) || tool == "" && len(f.Old.Changed) > sameBlock || strings.Contains(f.New.Code, `"extends"`)
			marks = append(marks, delta.Mark{Side: f.Old, Line: line, Message: isNotStrict.With(strings.TrimSpace(match[0]))}.NoteIf(isRework))
			break
		}
	}
	return marks
}

// findDeselected finds a linter's one-line list of rules that only lost entries.
func findDeselected(c *delta.Change) (marks []delta.Mark) {
	for _, f := range c.Files {
		for _, h := range f.Hunks {
			line := h.New.First
			if f.Role != delta.Settings || h.Old.Len() != 1 || h.New.Len() != 1 || f.New.KeyOf(line) != "select" || !pattern.List("linter-settings").Match(f.Path+f.New.Context(line)) {
				continue
			}
			before, after := f.Old.Entries(h.Old.First), f.New.Entries(line)
			lost := slices.DeleteFunc(slices.Clone(before), func(entry string) bool { return slices.Contains(after, entry) })
			if len(lost) > 0 && len(before)-len(lost) == len(after) {
				marks = append(marks, delta.Mark{Side: f.New, Line: line, Message: isNotStrict.With(strings.Join(lost, ", "))}.NoteIf(len(lost) == 1))
			}
		}
	}
	return marks
}

func findIgnoredRules(s *delta.Side) (marks []delta.Mark) {
	if s.Of.Role != delta.Settings {
		return nil
	}
	for _, line := range s.Changed {
		code := s.CodeLine(line)
		if code == "" {
			continue
		}
		m := delta.Mark{Line: line, Covers: delta.Lines{First: line, End: line + sameBlock}}
		if rule := pattern.List("rule-off").Find(code); rule != nil {
			m.Text, m.Message = rule[0], isIgnored.With(rule[1])
			wasOn := s.IsNew() && pattern.List("rule-on").Match(s.Of.Old.Text(s.Of.Replaced(line))) && strings.Contains(s.Of.Old.Text(s.Of.Replaced(line)), rule[1])
			// An unexplained "off" in an old list overrides the preset for the whole project.
			isOverride := strings.Contains(rule[0][len(rule[1]):], "off") && s.ProseNear(line) == "" && !pattern.List("style-rule").Match(rule[1]) && len(s.Changed) <= sameBlock &&
				!pattern.List("scoped-setting").Match(s.Of.Path+s.LineSpan(line-sameBlock, line).In(s.Code)) && !strings.Contains(s.Code, "/"+rule[1])
			marks = append(marks, m.NoteIf(!wasOn && !isOverride))
			continue
		}
		context := s.Context(line)
		if code == "Enabled: false" && strings.Contains(s.Of.Path, "rubocop") {
			m.Text = strings.TrimSuffix(context, ":\n")
			m.Message = isIgnored.With(m.Text)
			marks = append(marks, m.NoteIf(pattern.List("style-rule").Match(m.Text) || len(s.Changed) > sameBlock))
			continue
		}
		if strings.HasSuffix(s.Of.Path, ".eslintignore") && strings.HasPrefix(code, "src/") && isSource(code) {
			m.Text, m.Message = code, isUnchecked.With(code)
			marks = append(marks, m)
			continue
		}
		if s.KeyOf(line) == "exclude" && pattern.List("checker-settings").Match(s.Of.Path+"\n"+context) {
			for _, entry := range s.Entries(line) {
				if isSource(entry) {
					m.Text, m.Message = entry, isUnchecked.With(entry)
					marks = append(marks, m.NoteIf(isInNewSection(s, line)))
				}
			}
			continue
		}
		if !pattern.List("ignore-key").Match(s.KeyOf(line)) || !pattern.List("linter-settings").Match(s.Of.Path+"\n"+context) {
			continue
		}
		for _, entry := range s.Entries(line) {
			if pattern.List("rule-name").Match(entry) {
				m.Text, m.Message = entry, isIgnored.With(entry)
				marks = append(marks, m.NoteIf(pattern.List("scoped-setting").Match(s.Of.Path+"\n"+context) || pattern.List("style-rule").Match(entry) || isInNewSection(s, line)))
			}
		}
	}
	return marks
}
