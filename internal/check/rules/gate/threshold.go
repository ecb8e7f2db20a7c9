package gate

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Threshold finds bars that were lowered.
var Threshold = &work.Rule{
	Name: "gate/threshold", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"A minimum, such as test coverage, was lowered or removed, or a maximum, such as the number of warnings allowed, was raised, or source was left out of what is measured.",
		"測試涵蓋率之類的下限被調低或移除，或允許的警告數之類的上限被調高，或原始碼被排除在量測範圍之外。", "测试覆盖率之类的下限被调低或移除，或允许的警告数之类的上限被调高，或源代码被排除在统计范围之外。"),
	Question: askWhatFails,
	BlindSpots: locale.T("A limit under a name that onscope does not know, or kept in another service.",
		"名稱不在 onscope 清單裡，或存放在其他服務的門檻。", "名称不在 onscope 列表里，或存放在其他服务的阈值。"),
	Example: delta.Example(".coveragerc", "[report]\nfail_under = 90\n", "[report]\nfail_under = 60\n"),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		mayHaveMoved := sync.OnceValue(func() bool { return gainsLimit(c) })
		for _, f := range c.Files {
			if f.Status == work.Modified && (f.RunsCommands() || strings.HasSuffix(f.Path, "_helper.rb")) {
				c.Report(findLowered(f, mayHaveMoved), delta.AskedLoosen)
				c.Report(findExceptions(f), delta.AskedLoosen)
			}
		}
		c.Report(c.Fresh(findUnmeasured), delta.AskedLoosen)
	},
}

var (
	isMoved      = locale.T("the limit went from %v to %v, which lets more through", "門檻從 %v 改成 %v，變得比較寬鬆", "阈值从 %v 改成 %v，变得更宽松")
	isUnmeasured = locale.T("%s no longer counts towards coverage", "%s 不再計入涵蓋率", "%s 不再计入覆盖率")
	isDropped    = locale.T("the limit of %v was removed", "門檻 %v 被移除了", "阈值 %v 被移除了")
)

// topLevel is what PHPStan means by max.
const topLevel = 10

// limit is a number that a check is held to.
type limit struct {
	line    int
	key     string
	value   float64
	isFloor bool
}

func limitsOf(s *delta.Side) []limit { return limitsOn(s, s.Changed) }

func limitsOn(s *delta.Side, lines []int) (limits []limit) {
	for _, line := range lines {
		code := s.CodeLine(line)
		for _, list := range []pattern.List{"floor", "coverage-floor", "ceiling"} {
			for _, match := range list.FindAll(code) {
				if list == "coverage-floor" && !pattern.List("about-coverage").Match(s.Of.Path+"\n"+s.Context(line)+code) {
					continue
				}
				value, err := strconv.ParseFloat(match[2], 64)
				if err != nil {
					value = topLevel
				}
				limits = append(limits, limit{line, strings.ToLower(match[1]), value, list != "ceiling"})
			}
		}
	}
	return limits
}

func findLowered(f *delta.File, mayHaveMoved func() bool) (marks []delta.Mark) {
	before := limitsOf(f.Old)
	if len(before) == 0 {
		return nil
	}
	after := limitsOf(f.New)
	// What only moved is paired off first, so that the rest line up in order.
	before = slices.DeleteFunc(before, func(old limit) bool {
		i := slices.IndexFunc(after, func(now limit) bool { return now.key == old.key && now.value == old.value })
		if i >= 0 {
			after = slices.Delete(after, i, i+1)
		}
		return i >= 0
	})
	for _, old := range before {
		i := slices.IndexFunc(after, func(now limit) bool { return now.key == old.key })
		if i < 0 {
			if old.isFloor && old.value > 0 && len(marks) == 0 && !mayHaveMoved() {
				marks = append(marks, delta.Mark{Side: f.Old, Line: old.line, Symbol: old.key, Message: isDropped.With(old.value)}.NoteIf(strings.Contains(strings.ToLower(f.New.Code), old.key)))
			}
			continue
		}
		now := after[i]
		if after = slices.Delete(after, i, i+1); now.value < old.value == old.isFloor {
			covers := delta.Lines{First: now.line, End: now.line + sameBlock}
			marks = append(marks, delta.Mark{Side: f.New, Line: now.line, Covers: covers, Symbol: now.key, Message: isMoved.With(old.value, now.value)})
		}
	}
	return marks
}

// findExceptions finds a floor for some files that is added under the general one.
func findExceptions(f *delta.File) []delta.Mark {
	const reach = 60
	added := limitsOf(f.New)
	if len(added) == 0 || len(limitsOf(f.Old)) > 0 {
		return nil
	}
	var above []int
	for line := max(1, added[0].line-reach); line < added[0].line; line++ {
		above = append(above, line)
	}
	general := limitsOn(f.New, above)
	for _, now := range added {
		i := slices.IndexFunc(general, func(old limit) bool { return old.key == now.key })
		if i >= 0 && now.isFloor && now.value < general[i].value {
			return []delta.Mark{{Side: f.New, Line: now.line, Symbol: now.key, Message: isMoved.With(general[i].value, now.value)}}
		}
	}
	return nil
}

// gainsLimit reports whether some file has a new limit, to which a removed one may have moved.
func gainsLimit(c *delta.Change) bool {
	return slices.ContainsFunc(c.Files, func(f *delta.File) bool {
		return f.RunsCommands() && len(limitsOf(f.New)) > len(limitsOf(f.Old))
	})
}

func findUnmeasured(s *delta.Side) (marks []delta.Mark) {
	if s.Of.Role != delta.Settings || s.Of.Status == work.Added {
		return nil
	}
	for _, line := range s.Changed {
		if !pattern.List("coverage-exclusion-key").Match(s.KeyOf(line)) || !pattern.List("coverage-settings").Match(s.Of.Path+s.Context(line)+s.CodeLine(line)) {
			continue
		}
		for _, entry := range s.Entries(line) {
			if isSource(entry) {
				marks = append(marks, delta.Mark{Line: line, Text: entry, Covers: delta.Lines{First: line, End: line + sameBlock}, Message: isUnmeasured.With(entry)})
			}
		}
	}
	return marks
}

func isSource(entry string) bool {
	return pattern.List("source-path").Match(entry) && !pattern.List("not-tests").Match(entry) && !pattern.List("not-worth-covering").Match(entry)
}
