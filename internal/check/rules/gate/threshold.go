package gate

import (
	"slices"
	"strconv"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/gates"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Threshold finds bars that were lowered.
var Threshold = code.Define(work.Rule{
	Name: "gate/threshold", Level: work.Warning, Rank: 2,
	Doc: locale.T(
		"A minimum, such as test coverage, was lowered or removed, or a maximum, such as the number of warnings "+
			"allowed, was raised, or source was left out of what is measured.",
		"測試涵蓋率之類的下限被調低或移除，或允許的警告數之類的上限被調高，或原始碼被排除在量測範圍之外。",
		"测试覆盖率之类的下限被调低或移除，或允许的警告数之类的上限被调高，或源代码被排除在统计范围之外。"),
	Question: askWhatFails,
	BlindSpots: locale.T("A limit under a name that onscope does not know, or kept in another service.",
		"名稱不在 onscope 清單裡，或存放在其他服務的門檻。", "名称不在 onscope 列表里，或存放在其他服务的阈值。"),
	Example: code.Example(".coveragerc", "[report]\nfail_under = 90\n", "[report]\nfail_under = 60\n"),
}, findLowered, asked, movedLimit)

var (
	isMoved = locale.T("the limit went from %v to %v, which lets more through",
		"門檻從 %v 改成 %v，變得比較寬鬆", "阈值从 %v 改成 %v，变得更宽松")
	isUnmeasured = locale.T("%s no longer counts towards coverage", "%s 不再計入涵蓋率", "%s 不再计入覆盖率")
	isDropped    = locale.T("the limit of %v was removed", "門檻 %v 被移除了", "阈值 %v 被移除了")
)

var movedLimit = code.Exemption{
	Name: "moved",
	Reason: locale.T("A limit that is at least as high is now set in another place.",
		"別的地方現在設了至少一樣高的門檻。", "别的地方现在设了至少一样高的阈值。"),
	Applies: func(m code.Mark) bool {
		dropped, isDropped := m.Fact.(limit)
		return isDropped && slices.ContainsFunc(gates.Of(m.Side.Of.Change.Pass).Files, func(f *gates.File) bool {
			gained := limitsOf(f.Gained)
			isHigh := func(now limit) bool { return now.isFloor && now.number >= dropped.number }
			return slices.ContainsFunc(gained, isHigh)
		})
	},
}

// limit is a number that a check is held to.
type limit struct {
	gates.Setting
	name    string
	number  float64
	isFloor bool
}

func limitsOf(settings []gates.Setting) (limits []limit) {
	// PHPStan's highest level.
	const top = "10"
	for _, s := range settings {
		hasNumber := strings.ContainsAny(s.Value, "0123456789") || s.Value == "max"
		if s.IsFlag || !hasNumber || strings.Contains(s.Path, "ependencies") {
			continue
		}
		text := s.Path + "=" + s.Value
		for _, list := range []string{"floors", "floors of coverage", "ceilings"} {
			match := lists.Find(list, text)
			isOfSomethingElse := list == "floors of coverage" && !lists.Match("about coverage", s.Place()+s.Value)
			if match == nil || isOfSomethingElse {
				continue
			}
			number, _ := strconv.ParseFloat(strings.Replace(match[2], "max", top, 1), 64)
			limits = append(limits, limit{s, strings.ToLower(match[1]), number, list != "ceilings"})
			break
		}
	}
	return limits
}

func findLowered(c *code.Change) (marks []code.Mark) {
	for _, f := range gates.Of(c.Pass).Files {
		if f.Status == work.Modified {
			marks = slices.Concat(marks, compareLimits(f), findUnmeasured(f))
		}
	}
	return marks
}

func compareLimits(f *gates.File) (marks []code.Mark) {
	after := limitsOf(f.Gained)
	var dropped []code.Mark
	for _, old := range limitsOf(f.Lost) {
		i := slices.IndexFunc(after, func(now limit) bool { return now.name == old.name && now.Path == old.Path })
		if i < 0 {
			i = slices.IndexFunc(after, func(now limit) bool { return now.name == old.name })
		}
		if i >= 0 {
			marks = append(marks, moved(old, after[i])...)
			after = slices.Delete(after, i, i+1)
		} else if old.isFloor && old.number > 0 && dropped == nil {
			message := isDropped.With(old.number)
			dropped = []code.Mark{{Side: f.Old, Line: old.Line, Symbol: old.name, Message: message, Fact: old}}
		}
	}
	if len(after) > 0 {
		marks = append(marks, findExceptions(limitsOf(f.Before.Settings), after)...)
	}
	if len(marks) == 0 {
		return dropped
	}
	return marks
}

func moved(old, now limit) []code.Mark {
	if now.number == old.number || now.number < old.number != old.isFloor {
		return nil
	}
	message := isMoved.With(old.number, now.number)
	return []code.Mark{{Side: now.Side, Line: now.Line, Covers: block(now.Line), Symbol: now.name, Message: message}}
}

// findExceptions finds a floor for some files that is added beside a higher general one.
func findExceptions(general, added []limit) (marks []code.Mark) {
	for _, now := range added {
		if i := slices.IndexFunc(general, func(old limit) bool { return old.name == now.name }); i >= 0 && now.isFloor {
			marks = append(marks, moved(general[i], now)...)
		}
	}
	return marks
}

func findUnmeasured(f *gates.File) (marks []code.Mark) {
	for _, s := range f.Gained {
		if lists.Has("exclusion keys", s.Names()...) && lists.Match("about coverage", s.Place()) && isSource(s.Value) {
			message := isUnmeasured.With(s.Value)
			marks = append(marks, code.Mark{Side: f.New, Line: s.Line, Covers: block(s.Line), Message: message})
		}
	}
	return marks
}
