package check

import (
	"maps"
	"slices"
	"strings"

	"onscope/internal/check/claims"
	"onscope/internal/check/code"
	"onscope/internal/check/integrity"
	"onscope/internal/check/review"
	"onscope/internal/check/spec"
	"onscope/internal/check/wording"
	"onscope/internal/config"
	"onscope/internal/locale"
	"onscope/internal/work"
)

var unknownRule = locale.T("the config sets a level for %q, which is no rule; `onscope explain` lists them",
	"設定檔為 %q 指定了等級，但沒有這條規則；可用 `onscope explain` 列出所有規則",
	"配置文件为 %q 指定了级别，但没有这条规则；可用 `onscope explain` 列出所有规则")

// Rules returns every rule, in the order in which they run.
func Rules() []*work.Rule {
	return slices.Concat(code.Rules(), integrity.Rules(), claims.Rules(), spec.Rules(), review.Rules(), wording.Rules())
}

// Selects reports whether a name is a rule's own, or its family's as FAMILY, FAMILY/ or FAMILY/*.
func Selects(name string, rule *work.Rule) bool {
	return name == rule.Name || strings.TrimRight(name, "/*") == work.Family(rule.Name)
}

// UnknownRules returns a warning for each name under [rules] that selects nothing.
func UnknownRules(cfg config.Config) []locale.Message {
	var warnings []locale.Message
	for _, name := range slices.Sorted(maps.Keys(cfg.Rules)) {
		if !slices.ContainsFunc(Rules(), func(rule *work.Rule) bool { return Selects(name, rule) }) {
			warnings = append(warnings, unknownRule.With(name))
		}
	}
	return warnings
}

// ConfiguredLevel returns the level that the config sets for a rule or its family, or "".
func ConfiguredLevel(cfg config.Config, rule string) work.Level {
	family := work.Family(rule)
	for _, name := range []string{rule, family + "/*", family + "/", family} {
		if level, set := cfg.Rules[name]; set {
			return level
		}
	}
	return ""
}
