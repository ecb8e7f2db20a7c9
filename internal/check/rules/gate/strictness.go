package gate

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/gates"
	"onscope/internal/check/facts/record"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Strictness finds compilers and linters that were told to look less hard.
var Strictness = code.Define(work.Rule{
	Name: "gate/strictness", Level: work.Warning, Rank: 3,
	Doc: locale.T(
		"An existing configuration turns strict checking off, stops treating warnings as errors, drops a group of "+
			"lint rules, switches rules off, or hides source from a checker.",
		"既有的設定關掉了嚴格檢查、不再把警告視為錯誤、拿掉一整組 lint 規則、關掉個別規則，或讓檢查工具略過某些原始碼。",
		"既有的配置关掉了严格检查、不再把警告视为错误、去掉一整组 lint 规则、关掉个别规则，或让检查工具跳过某些源代码。"),
	Question: askWhatFails,
	BlindSpots: locale.T("A switch to a laxer shared preset, and settings of tools that onscope does not know.",
		"改用較寬鬆的共用設定，以及 onscope 不認得的工具設定。", "改用较宽松的共享预设，以及 onscope 不认识的工具配置。"),
	Example: code.Example("tsconfig.json", `{"compilerOptions": {"strict": true}}`, `{"compilerOptions": {}}`),
}, findLaxer, asked, setElsewhere, firstSettings, scoped, styleOnly, explained, reworked)

var (
	isLax       = locale.T("this setting turns a check off", "這項設定關掉了檢查", "这项配置关掉了检查")
	isNotStrict = locale.T("%s was removed, so more problems pass", "%s 被移除了，會放過更多問題", "%s 被移除了，会放过更多问题")
	isUnchecked = locale.T("%s is no longer checked", "%s 不再受到檢查", "%s 不再受到检查")
	isIgnored   = locale.T("the rule %s is switched off", "規則 %s 被關掉了", "规则 %s 被关掉了")
)

// loosening is a lax setting that a file gained, or a strict one that it lost.
type loosening struct {
	gates.Setting
	file *gates.File
	// rule is the lint rule or the group of rules that it is about, if any.
	rule string
	// wasOn is set when the old version asked for what is now off in so many words.
	wasOn bool
}

func findLaxer(c *code.Change) (marks []code.Mark) {
	for _, f := range gates.Of(c.Pass).Files {
		if f.Status != work.Modified {
			continue
		}
		for _, s := range f.Gained {
			marks = append(marks, loosening{Setting: s, file: f}.gained()...)
		}
		for _, s := range f.Lost {
			marks = append(marks, loosening{Setting: s, file: f, wasOn: true}.lost()...)
		}
	}
	return append(marks, findDroppedAttributes(c)...)
}

func (l loosening) is(list string) bool { return lists.Has(list, l.Names()...) }

// says looks the setting up in a list of NAME=VALUE.
func (l loosening) says(list string) bool {
	return slices.ContainsFunc(l.Names(), func(name string) bool { return lists.Has(list, name+"="+l.Value) })
}

func (l loosening) isOfLinter() bool {
	if l.Check != nil {
		return l.IsFlag && l.Check.Kinds.Has(record.Lint|record.Types)
	}
	return names("linters", l.Place())
}

// counterpart returns what the other version has under the same keys, if that differs.
func (l loosening) counterpart() (gates.Setting, bool) {
	others := l.file.Gained
	if l.Side.IsNew() {
		others = l.file.Lost
	}
	i := slices.IndexFunc(others, func(s gates.Setting) bool { return s.Path == l.Path })
	if i < 0 {
		return gates.Setting{}, false
	}
	return others[i], true
}

// severity ranks a rule's level from 1 for off to 3 for an error. It is 0 for a setting that is no such level.
func severity(s gates.Setting) int {
	if s.Side == nil || s.IsFlag || !lists.Match("levels of rules", s.Place()) {
		return 0
	}
	return 1 + slices.IndexFunc([]string{"off", "warn", "error"}, func(level string) bool {
		return lists.Has("level "+level, strings.ToLower(s.Value))
	})
}

func (l loosening) ruleName() string {
	if holder := l.Node.Holder(); lists.Has("keys of a level", strings.ToLower(holder.Key)) {
		return holder.Parent.Holder().Key
	}
	return strings.TrimSuffix(strings.TrimPrefix(l.Key, "dotnet_diagnostic."), ".severity")
}

func (l loosening) mark(message locale.Message) []code.Mark {
	return []code.Mark{{Side: l.Side, Line: l.Line, Covers: block(l.Line), Message: message, Fact: l}}
}

func (l loosening) gained() (marks []code.Mark) {
	old, hadValue := l.counterpart()
	value := strings.ToLower(l.Value)
	switch level := severity(l.Setting); {
	case l.is("strict switches") && value == "false", l.is("lax switches") && value == "true", l.says("lax settings"):
		l.wasOn = hadValue
		return l.mark(isLax.With())
	case l.Key == "-w" && strings.HasSuffix(l.Path, "FLAGS.-w"):
		return l.mark(isLax.With())
	case level > 0 && level < severity(old), level == 1 && !hadValue:
		l.rule = l.ruleName()
		l.wasOn = hadValue
		return l.mark(isIgnored.With(l.rule))
	case !l.isOfLinter():
	case isSource(l.Value) && l.hidesFiles():
		return l.mark(isUnchecked.With(l.Value))
	case l.is("keys that disable"):
		for _, l.rule = range l.file.NewEntries(l.Setting) {
			if lists.Match("names of rules", l.rule) {
				marks = append(marks, l.mark(isIgnored.With(l.rule))...)
			}
		}
	}
	return marks
}

func (l loosening) hidesFiles() bool {
	if strings.HasSuffix(l.file.Path, "ignore") {
		return true
	}
	return l.is("exclusion keys") && !lists.Match("about coverage", l.Place())
}

func (l loosening) lost() (marks []code.Mark) {
	_, hasValue := l.counterpart()
	switch {
	case l.says("strict flags"):
		if l.Key == "--max-warnings" && hasValue {
			return nil
		}
		return l.mark(isNotStrict.With(strings.TrimSuffix(l.Key+" "+l.Value, " true")))
	case l.is("strict switches") && strings.EqualFold(l.Value, "true") && !hasValue:
		return l.mark(isNotStrict.With(l.Key))
	case severity(l.Setting) > 1 && !hasValue && names("groups of rules", l.ruleName()):
		l.rule = l.ruleName()
		return l.mark(isNotStrict.With(l.rule))
	case !l.isOfLinter():
	case l.is("keys that enable"), lists.Match("presets", l.Value):
		return l.lostGroups()
	}
	return nil
}

// lostGroups marks the list as it now is, if it stands on one line, and else the entry that it lost.
func (l loosening) lostGroups() (marks []code.Mark) {
	for _, l.rule = range l.file.NewEntries(l.Setting) {
		m := l.mark(isNotStrict.With(l.rule))[0]
		if line := l.file.NewLine(l.Line); l.file.New.IsChanged(line) && !l.IsFlag && l.Node.Holder().Line == l.Line {
			m.Side = l.file.New
			m.Line = line
		}
		marks = append(marks, m)
	}
	return marks
}

// findDroppedAttributes finds a Rust crate that no longer denies warnings or a group of lints.
func findDroppedAttributes(c *code.Change) (marks []code.Mark) {
	for _, f := range c.Files {
		for _, line := range f.Old.Changed {
			attribute := f.Old.CodeLine(line)
			if !strings.HasPrefix(attribute, "#![") || f.Status != work.Modified {
				continue
			}
			group := lists.Find("strict attributes", attribute)
			if group != nil && !c.IsElsewhere(attribute) {
				// The group may have moved to Cargo.toml, or be denied in other words.
				isMoved := c.Adds(group[1]) && !strings.Contains(f.New.CodeLine(f.NewLine(line)), "allow")
				m := code.Mark{Side: f.Old, Line: line, Message: isNotStrict.With(attribute)}
				marks = append(marks, m.NoteIf(isMoved))
			}
		}
	}
	return marks
}
