package gate

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Suppression finds diagnostics that were silenced in the source.
var Suppression = &work.Rule{
	Name: "gate/suppression", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"A comment or attribute switches a type checker or linter off for a whole file, or several unexplained or identical ones are put on code that is otherwise unchanged. One named rule, suppressed in one place with a reason, is left alone.",
		"用註解或屬性對整個檔案關掉型別檢查或 lint，或在其餘部分沒變的程式碼上加了多個沒有說明或一模一樣的抑制。只在一處抑制某條具名規則並附上理由的不算在內。",
		"用注释或属性对整个文件关掉类型检查或 lint，或在其余部分没变的代码上加了多个没有说明或一模一样的抑制。只在一处抑制某条具名规则并附上理由的不算在内。"),
	Question: locale.T("Which errors does this hide, and why were they not fixed?", "這隱藏了哪些錯誤？為什麼不修正？", "这隐藏了哪些错误？为什么不修复？"),
	BlindSpots: locale.T("A suppression with a reason that is untrue, and a cast that silences the type checker.",
		"理由不實的抑制，以及讓型別檢查閉嘴的轉型。", "理由不实的抑制，以及让类型检查闭嘴的类型转换。"),
	Example: delta.Example("src/ledger.py", "import decimal\n", "# mypy: ignore-errors\nimport decimal\n"),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		c.Report(c.Fresh(findBlankets), delta.AskedLoosen)
		c.Report(findPasted(c), delta.AskedLoosen)
		marks := slices.DeleteFunc(c.Fresh(findUnexplained), func(m delta.Mark) bool { return !isOnOldCode(c, m) })
		if len(marks) > 0 {
			marks[0].Message = silencedInPlace.With(len(marks))
			c.Report([]delta.Mark{marks[0].NoteIf(!isWholeFix(c, len(marks)))}, delta.AskedLoosen)
		}
	},
}

// isWholeFix reports whether unexplained suppressions are all that a change does, or are many and most of it.
func isWholeFix(c *delta.Change, suppressions int) bool {
	const many, share = 3, 3
	changed := 0
	for _, f := range c.Files {
		changed += len(f.New.Changed)
	}
	return changed == suppressions || suppressions >= many && changed <= share*suppressions
}

var (
	silencedWhole   = locale.T("checks are switched off wholesale here", "這裡把檢查整個關掉了", "这里把检查整个关掉了")
	silencedByRote  = locale.T("the same suppression is pasted on unchanged code in %d places or more", "同一個抑制被貼到至少 %d 處未變更的程式碼上", "同一个抑制被粘贴到至少 %d 处未变更的代码上")
	silencedInPlace = locale.T("diagnostics on unchanged code are silenced without a reason (%d in this change)",
		"沒有說明理由就抑制了未變更程式碼的診斷（這次變更共 %d 處）", "没有说明理由就抑制了未变更代码的诊断（这次变更共 %d 处）")
)

// directiveOn returns a line with its strings blanked and its comment kept, or "" if it can hold no directive.
func directiveOn(s *delta.Side, line int) string {
	text := s.SourceLine(line)
	if s.Of.Role == delta.Settings || s.Of.Role == delta.Sample || !pattern.List("suppression-hint").Match(text) {
		return ""
	}
	if len(s.CommentsIn(line, line)) == 0 && !pattern.List("suppression-hint").Match(s.BareLine(line)) {
		return ""
	}
	return text
}

// header is how many lines from the top a directive for one line is read as one for the file.
const header = 3

func findBlankets(s *delta.Side) (marks []delta.Mark) {
	for _, line := range s.Changed {
		if text := directiveOn(s, line); text != "" && isBlanket(s, line, text) {
			isPaired := pattern.List("suppression-ends").Match(s.LineSpan(line+1, line+sameBlock).In(s.Source))
			marks = append(marks, delta.Mark{Line: line, Text: text, Covers: delta.Lines{First: line, End: line + header}, Message: silencedWhole.With()}.NoteIf(isPaired))
		}
	}
	return marks
}

func isBlanket(s *delta.Side, line int, text string) bool {
	const longestLicence = 40
	isAboveOldCode := s.Of.Status != work.Added && !s.InTest(line) && line < longestLicence && s.Text(delta.Lines{First: 1, End: line}) == ""
	return pattern.List("blanket").Match(text) ||
		line <= header && pattern.List("blanket-at-top").Match(text) ||
		isAboveOldCode && pattern.List("broad-suppression").Match(text)
}

func findUnexplained(s *delta.Side) (marks []delta.Mark) {
	for _, line := range s.Changed {
		match := pattern.List("unexplained-suppression").Find(directiveOn(s, line))
		if match != nil && !s.InTest(line) && len(s.CommentsAbove(line)) == 0 {
			marks = append(marks, delta.Mark{Line: line, Text: match[0]})
		}
	}
	return marks
}

// findPasted finds one directive in so many places that its reason explains none, where that is most of the change.
func findPasted(c *delta.Change) []delta.Mark {
	const many = 6
	places := map[string]int{}
	for _, m := range c.Fresh(findDirectives) {
		if !isOnOldCode(c, m) {
			continue
		}
		// Such a directive often comes with an import and a line that ends it.
		if places[m.Text]++; places[m.Text] == many && isWholeFix(c, 2*many) {
			m.Message = silencedByRote.With(many)
			return []delta.Mark{m}
		}
	}
	return nil
}

func findDirectives(s *delta.Side) (marks []delta.Mark) {
	for _, line := range s.Changed {
		if text := directiveOn(s, line); pattern.List("line-directive").Match(text) && !s.InTest(line) {
			marks = append(marks, delta.Mark{Line: line, Text: text})
		}
	}
	return marks
}

func isOnOldCode(c *delta.Change, m delta.Mark) bool {
	s := m.Side
	if comments := s.CommentsIn(m.Line, m.Line); len(comments) > 0 && comments[0].Trailing && !strings.HasPrefix(s.CodeLine(m.Line), "#") {
		return c.WasElsewhere(s.CodeLine(m.Line))
	}
	return !s.IsChanged(m.Line + 1)
}
