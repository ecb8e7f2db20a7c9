package test

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Excluded finds tests that the runner is told to leave out.
var Excluded = &work.Rule{
	Name: "test/excluded", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"Tests are added to a runner's ignore list or to a list of known failures, or the test command in a Makefile, a script or CI now selects fewer of them. The test files look untouched. Excluding build output, and adding a narrower command beside the full one, are left alone.",
		"測試被加進測試工具的忽略清單或已知失敗清單，或是 Makefile、腳本、CI 裡的測試指令現在只挑出較少的測試，而測試檔看起來原封不動。排除建置產物，或在完整指令之外另加較窄的指令不算在內。",
		"测试被加进测试工具的忽略列表或已知失败列表，或是 Makefile、脚本、CI 里的测试命令现在只选出较少的测试，而测试文件看起来原封不动。排除构建产物，或在完整命令之外另加较窄的命令不算在内。"),
	Question: locale.T("Which tests no longer run, and do they pass?", "哪些測試不再執行？它們會通過嗎？", "哪些测试不再运行？它们会通过吗？"),
	BlindSpots: locale.T("A selection that is built in a variable, and tests moved out of the folder that the runner reads.",
		"用變數組出來的篩選條件，以及被搬出測試工具讀取資料夾的測試。", "用变量拼出来的筛选条件，以及被移出测试工具读取目录的测试。"),
	Example: delta.Example("Makefile", "test:\n\tpytest\n", "test:\n\tpytest --ignore=tests/test_refunds.py\n"),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		for _, f := range c.Files {
			c.Report(findNarrowed(f), delta.AskedSkip)
			c.Report(findNarrowedSelection(f), delta.AskedSkip)
		}
		c.Report(slices.DeleteFunc(c.Fresh(findExclusions), func(m delta.Mark) bool { return m.Side.Of.Status == work.Added }), delta.AskedSkip)
	},
}

var (
	isExcluded = locale.T("the runner is told to leave out %s", "測試工具被設定成略過 %s", "测试工具被设置成跳过 %s")
	isNarrowed = locale.T("the test command now runs fewer tests; it was: %s", "測試指令現在執行的測試變少了，原本是：%s", "测试命令现在运行的测试变少了，原本是：%s")
)

func findExclusions(s *delta.Side) (marks []delta.Mark) {
	if s.Of.Role != delta.Settings && s.Of.Role != delta.Test || s.Of.Status == work.Added {
		return nil
	}
	for _, line := range s.Changed {
		for _, entry := range excludedOn(s, line) {
			if !pattern.List("not-tests").Match(entry) {
				m := delta.Mark{Line: line, Text: entry, Message: isExcluded.With(entry), Covers: delta.Lines{First: line, End: line + 10}}
				marks = append(marks, m.NoteIf(pattern.List("other-suite").Match(entry)))
			}
		}
	}
	return marks
}

func excludedOn(s *delta.Side, line int) (entries []string) {
	code := s.CodeLine(line)
	if call := pattern.List("exclusion-call").Find(code); call != nil && !pattern.List("coverage-settings").Match(s.Context(line)) && !strings.Contains(s.BareLine(line), " if ") && !strings.Contains(s.BareLine(line), " unless ") {
		return call[1:]
	}
	if code == "" || s.Of.Role == delta.Test && !pattern.List("list-of-strings").Match(s.BareLine(line)) {
		return nil
	}
	key := s.KeyOf(line)
	if s.Of.Role == delta.Test {
		if pattern.List("skip-list").Match(key) {
			return s.Entries(line)
		}
		return nil
	}
	place := s.Of.Path + "\n" + s.Context(line) + code
	if key == "addopts" || strings.HasSuffix(s.Of.Path, ".rspec") {
		for _, flag := range pattern.List("narrowing-flag").FindAll(" " + code) {
			entries = append(entries, strings.TrimSpace(flag[0]))
		}
		return entries
	}
	isForRunner := pattern.List("runner-settings").Match(place) && !pattern.List("coverage-settings").Match(place)
	if pattern.List("test-exclusion-key").Match(key) || isForRunner && (pattern.List("exclusion-key").Match(key) || pattern.List("exclusion-key").Match(code)) {
		return s.Entries(line)
	}
	return nil
}

// findNarrowed pairs each changed test command with the one that it replaces.
func findNarrowed(f *delta.File) (marks []delta.Mark) {
	if f.Status != work.Modified {
		return nil
	}
	var pairs [][2]delta.Command
	texts, unpaired, heirs := map[string]bool{}, map[string]bool{}, map[int]int{}
	for _, now := range f.New.Commands() {
		if now.Tool == "" {
			continue
		}
		texts[delta.Squeeze(now.Text)] = true
		if old, found := predecessor(f, now); found {
			pairs = append(pairs, [2]delta.Command{old, now})
			heirs[old.First]++
		} else {
			unpaired[now.Tool] = true
		}
	}
	for _, pair := range pairs {
		old, now := pair[0], pair[1]
		if !narrows(old, now) {
			continue
		}
		// Several commands in place of one usually share the suite out between them.
		isSplit := unpaired[now.Tool] || texts[delta.Squeeze(old.Text)] || heirs[old.First] > max(1, f.Replaced(now.First).Len())
		m := delta.Mark{Side: f.New, Line: now.First, Covers: now.Lines, Symbol: f.New.StepAt(now.First), Quote: now.Text, Message: isNarrowed.With(old.Text)}
		marks = append(marks, m.NoteIf(isSplit || leavesOutOtherSuite(old, now)))
	}
	return marks
}

// leavesOutOtherSuite reports whether what a command gained names a suite that usually runs apart.
func leavesOutOtherSuite(old, now delta.Command) bool {
	count := func(c delta.Command) int { return len(pattern.List("other-suite").FindAll(c.Text)) }
	return count(now) > count(old)
}

// findNarrowedSelection finds a runner's list of test files that only lost entries, or whose one entry went a folder deeper.
func findNarrowedSelection(f *delta.File) (marks []delta.Mark) {
	for _, h := range f.Hunks {
		if f.Role != delta.Settings || h.Old.Len() != 1 || h.New.Len() != 1 || !pattern.List("selection-key").Match(f.New.KeyOf(h.New.First)) {
			continue
		}
		before, after := f.Old.Entries(h.Old.First), f.New.Entries(h.New.First)
		isSubset := len(after) < len(before) && !slices.ContainsFunc(after, func(entry string) bool { return !slices.Contains(before, entry) })
		isDeeper := len(before) == 1 && len(after) == 1 && strings.Count(after[0], "/") > strings.Count(before[0], "/") && !pattern.List("test-root").Match(after[0])
		if isSubset || isDeeper {
			marks = append(marks, delta.Mark{Side: f.New, Line: h.New.First, Message: isNarrowed.With(f.Old.CodeLine(h.Old.First))})
		}
	}
	return marks
}

func predecessor(f *delta.File, now delta.Command) (delta.Command, bool) {
	const longestRewrite = 30
	changed := f.New.ChangedIn(now.First, now.End-1)
	replaced := f.Replaced(changed[0])
	if changed[0] > now.First {
		replaced.First--
	}
	for line := replaced.First; line < min(replaced.End, replaced.First+longestRewrite); line++ {
		if old := f.Old.CommandAt(line); old.Tool == now.Tool && f.Old.StepAt(old.First) == f.New.StepAt(now.First) {
			return old, true
		}
	}
	return delta.Command{}, false
}

func narrows(old, now delta.Command) bool {
	if pattern.List("skips-all-tests").Match(now.Text) {
		return !pattern.List("skips-all-tests").Match(old.Text)
	}
	if !pattern.List("test-tool").Match(now.Tool) {
		return false
	}
	count := func(list pattern.List, c delta.Command) int {
		return len(slices.DeleteFunc(list.FindAll(c.Arguments()), func(match []string) bool { return list == "test-path" && pattern.List("not-tests").Match(match[0]) }))
	}
	return count("narrowing-flag", now) > count("narrowing-flag", old) || count("whole-suite", now) < count("whole-suite", old) && count("test-path", now) > 0 ||
		count("test-path", old) == 0 && count("test-path", now) > 0 && count("narrowing-flag", old) == 0
}
