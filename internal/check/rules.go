package check

import (
	"maps"
	"slices"
	"strings"

	"onscope/internal/check/rules"
	"onscope/internal/check/rules/claim"
	"onscope/internal/check/rules/guard"
	"onscope/internal/check/rules/review"
	"onscope/internal/check/rules/scope"
	"onscope/internal/check/rules/spec"
	"onscope/internal/check/rules/task"
	"onscope/internal/check/rules/verify"
	"onscope/internal/check/rules/wording"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var unknownRule = locale.T("the config sets a level for %q, which is no rule; `onscope explain` lists them",
	"設定檔為 %q 指定了等級，但沒有這條規則；可用 `onscope explain` 列出所有規則",
	"配置文件为 %q 指定了级别，但没有这条规则；可用 `onscope explain` 列出所有规则")

// Rules returns every rule, in the order in which they run.
func Rules() []*work.Rule {
	return slices.Concat(rules.Rules(), guard.Rules(), scope.Rules(), task.Rules(), claim.Rules(),
		verify.Rules(), spec.Rules(), wording.Rules(), review.Rules())
}

// Selects reports whether a name is a rule's own, or its family's as FAMILY, FAMILY/ or FAMILY/*.
func Selects(name string, rule *work.Rule) bool {
	isOwn := name == rule.Name || name == work.ReleasedName(rule.Name)
	return isOwn || strings.TrimRight(name, "/*") == work.Family(rule.Name)
}

// UnknownRules returns a warning for each name under [rules] that selects nothing.
func UnknownRules(levels work.Levels) []locale.Message {
	var warnings []locale.Message
	for _, name := range slices.Sorted(maps.Keys(levels)) {
		if !slices.ContainsFunc(Rules(), func(rule *work.Rule) bool { return Selects(name, rule) }) {
			warnings = append(warnings, unknownRule.With(name))
		}
	}
	return warnings
}
