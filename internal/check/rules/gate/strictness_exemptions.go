package gate

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/gates"
	"onscope/internal/text/locale"
)

func onLoosening(applies func(loosening) bool) func(code.Mark) bool {
	return func(m code.Mark) bool {
		l, isLoosening := m.Fact.(loosening)
		return isLoosening && applies(l)
	}
}

var setElsewhere = code.Exemption{
	Name:   "moved",
	Reason: locale.T("The setting only moved.", "這項設定只是換了位置。", "这项配置只是换了位置。"),
	Applies: onLoosening(func(l loosening) bool {
		isSame := func(s gates.Setting) bool {
			if l.rule != "" && severity(l.Setting) == 0 {
				return s.Names()[0] == l.Names()[0] && slices.Contains(s.Entries(), l.rule)
			}
			return s.Names()[0] == l.Names()[0] && s.Value == l.Value
		}
		// A plugin's rule often needs the base rule of the same name to be off.
		isTwin := func(s gates.Setting) bool { return strings.HasSuffix(s.Key, "/"+l.rule) && severity(s) > 1 }
		if slices.ContainsFunc(l.file.After.Settings, isTwin) {
			return true
		}
		return slices.ContainsFunc(gates.Of(l.file.Change.Pass).Files, func(f *gates.File) bool {
			if l.Side.IsNew() {
				return slices.ContainsFunc(f.Lost, isSame)
			}
			return slices.ContainsFunc(f.Gained, isSame)
		})
	}),
}

var firstSettings = code.Exemption{
	Name: "first-settings", Notes: true,
	Reason: locale.T("It is one of a tool's first settings, in a section that is new.",
		"這是新區段裡、某個工具一開始的設定之一。", "这是新区段里、某个工具一开始的配置之一。"),
	Applies: onLoosening(func(l loosening) bool {
		const fewSettings = 4
		section := strings.TrimSuffix(l.Path, l.Key)
		isInSection := func(s gates.Setting) bool { return strings.HasPrefix(s.Path, section) }
		if l.wasOn || slices.ContainsFunc(l.file.Before.Settings, isInSection) {
			return false
		}
		others := slices.DeleteFunc(slices.Clone(l.file.Gained), func(s gates.Setting) bool { return s.Path == l.Path })
		return len(others) >= fewSettings
	}),
}

var scoped = code.Exemption{
	Name: "scoped", Notes: true,
	Reason: locale.T("It applies only to some files, such as tests or examples.",
		"它只適用於部分檔案，例如測試或範例。", "它只适用于部分文件，例如测试或示例。"),
	Applies: onLoosening(func(l loosening) bool {
		if l.Check != nil {
			return false
		}
		for at := range l.Node.Outward() {
			if names("scopes", at.Get("files").Text()) {
				return true
			}
		}
		section := strings.TrimSuffix(l.Place(), strings.ToLower(l.Key))
		return names("scopes", section) || strings.Contains(section, " mypy-")
	}),
}

var styleOnly = code.Exemption{
	Name: "style", Notes: true,
	Reason: locale.T("The rule is about layout, naming or documentation, and finds no bugs.",
		"這條規則只關乎排版、命名或文件，不會找出錯誤。", "这条规则只关乎排版、命名或文档，不会找出错误。"),
	Applies: onLoosening(func(l loosening) bool { return l.rule != "" && lists.Match("rules of style", l.rule) }),
}

var explained = code.Exemption{
	Name: "explained", Notes: true,
	Reason: locale.T("The project never asked for the rule by name, and a comment says why it is off.",
		"專案從未指名啟用這條規則，而且有註解說明為什麼關掉。", "项目从未指名启用这条规则，而且有注释说明为什么关掉。"),
	Applies: onLoosening(func(l loosening) bool {
		return severity(l.Setting) > 0 && !l.wasOn && l.Side.ProseNear(l.Line) != ""
	}),
}

var reworked = code.Exemption{
	Name: "reworked", Notes: true,
	Reason: locale.T("It went with its whole command or section, or something else now stands in its place.",
		"它是跟著整個指令或區段一起移除的，或已有別的設定取代它。", "它是跟着整个命令或区段一起移除的，或已有别的配置取代它。"),
	Applies: onLoosening(func(l loosening) bool {
		if l.Side.IsNew() {
			return false
		}
		if l.Check != nil {
			return !l.file.After.Runs(func(now *gates.Check) bool { return now.Name == l.Check.Name })
		}
		// Of two presets, the one called strict is the stricter.
		now, isSwapped := l.counterpart()
		if isSwapped && l.rule != "" && len(l.file.NewEntries(now)) > 0 {
			return !strings.Contains(l.rule, "strict") || strings.Contains(now.Value, "strict")
		}
		section, _, _ := strings.Cut(l.Path, "."+l.Key)
		section, _, _ = strings.Cut(section, "."+l.ruleName())
		isInSection := func(s gates.Setting) bool { return strings.HasPrefix(s.Path, section) }
		isSectionGone := len(l.file.Lost) > 1 && !slices.ContainsFunc(l.file.After.Settings, isInSection)
		inherits := slices.ContainsFunc(l.file.Gained, func(s gates.Setting) bool { return s.Key == "extends" })
		return isSectionGone || inherits
	}),
}
