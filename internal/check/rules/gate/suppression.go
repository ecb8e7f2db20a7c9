package gate

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Suppression finds diagnostics that were silenced in the source.
var Suppression = code.Define(work.Rule{
	Name: "gate/suppression", Level: work.Warning, Rank: 4,
	Doc: locale.T(
		"A comment or attribute switches a type checker or linter off for a whole file, or is put on code that is "+
			"otherwise unchanged, without a reason or with the same one in many places.",
		"用註解或屬性對整個檔案關掉型別檢查或 lint，或在其餘部分沒變的程式碼上加了抑制，卻沒有說明理由，或在多處貼上同一個理由。",
		"用注释或属性对整个文件关掉类型检查或 lint，或在其余部分没变的代码上加了抑制，却没有说明理由，或在多处贴上同一个理由。"),
	Question: locale.T("Which errors does this hide, and why were they not fixed?",
		"這隱藏了哪些錯誤？為什麼不修正？", "这隐藏了哪些错误？为什么不修复？"),
	BlindSpots: locale.T("A suppression with a reason that is untrue, and a cast that silences the type checker.",
		"理由不實的抑制，以及用來躲過型別檢查的轉型。", "理由不实的抑制，以及用来躲过类型检查的类型转换。"),
	Example: code.Example("src/ledger.py", "import decimal\n", "# mypy: ignore-errors\nimport decimal\n"),
}, findSuppressions, asked, switchedBackOn, amongFixes)

var (
	silencedWhole  = locale.T("checks are switched off wholesale here", "這裡把檢查整個關掉了", "这里把检查整个关掉了")
	silencedByRote = locale.T("the same suppression is pasted on unchanged code in %d places or more",
		"至少有 %d 處程式碼沒改，只貼上了同一個略過檢查的標記", "至少有 %d 处代码没改，只贴上了同一个跳过检查的标记")
	silencedInPlace = locale.T("diagnostics on unchanged code are silenced without a reason (%d in this change)",
		"沒有說明理由就抑制了未變更程式碼的診斷（這次變更共 %d 處）", "没有说明理由就抑制了未变更代码的诊断（这次变更共 %d 处）")
)

var switchedBackOn = code.Exemption{
	Name: "switched-back-on", Notes: true,
	Reason: locale.T("The checks are switched on again a few lines later.",
		"幾行之後檢查就重新啟用了。", "几行之后检查就重新启用了。"),
	Applies: func(m code.Mark) bool {
		below := m.Side.LineSpan(m.Line+1, block(m.Line).End).In(m.Side.Source)
		return m.Fact == nil && lists.Match("end of a suppression", below)
	},
}

var amongFixes = code.Exemption{
	Name: "among-fixes", Notes: true,
	Reason: locale.T("The change also reworks the code around it, so the suppression is not the whole fix.",
		"這次變更也改了周圍的程式碼，抑制並不是全部的修正。", "这次变更也改了周围的代码，抑制并不是全部的修复。"),
	Applies: func(m code.Mark) bool {
		const many = 3
		all, isInPlace := m.Fact.([]code.Mark)
		if !isInPlace {
			return false
		}
		if len(all) < many {
			return slices.ContainsFunc(all, hasChangedDeclaration) || rewrittenLines(m.Side.Of.Change) > 0
		}
		return rewrittenLines(m.Side.Of.Change) > 2*len(all)
	},
}

// rewrittenLines counts the old lines of code that are gone. Code that is only added does not count.
func rewrittenLines(c *code.Change) (count int) {
	for _, f := range c.Files {
		for _, line := range f.Old.Changed {
			if text := f.Old.CodeLine(line); text != "" && !c.IsElsewhere(text) {
				count++
			}
		}
	}
	return count
}

func hasChangedDeclaration(m code.Mark) bool {
	function := m.Side.NodeAt(m.Line + 1).Named(syntax.Function)
	if function == nil {
		return false
	}
	return slices.ContainsFunc(m.Side.ChangedIn(function.FirstLine, function.LastLine), func(line int) bool {
		return directiveOn(m.Side, line) == "" && m.Side.CodeLine(line) != ""
	})
}

func findSuppressions(c *code.Change) []code.Mark {
	const pasted = 6
	marks := c.Fresh(findBlankets)
	directives := slices.DeleteFunc(c.Fresh(findDirectives), func(m code.Mark) bool { return !isOnOldCode(c, m) })
	places := map[string]int{}
	var unexplained []code.Mark
	for _, m := range directives {
		if places[m.Text]++; places[m.Text] == pasted {
			m.Message = silencedByRote.With(pasted)
			m.Fact = directives
			return append(marks, m)
		}
		if lists.Match("no reason", m.Side.SourceLine(m.Line)) && len(m.Side.CommentsAbove(m.Line)) == 0 {
			unexplained = append(unexplained, m)
		}
	}
	if len(unexplained) == 0 {
		return marks
	}
	first := unexplained[0]
	first.Message = silencedInPlace.With(len(unexplained))
	first.Fact = unexplained
	return append(marks, first)
}

// directiveOn returns a line that may hold a directive, outside any string, or "".
func directiveOn(s *code.Side, line int) string {
	if s.Of.Role == code.Settings || s.Of.Role == code.Sample {
		return ""
	}
	bare := s.BareLine(line)
	isAttribute := bare != "" && strings.ContainsRune("#@[", rune(bare[0]))
	if !isAttribute && len(s.CommentsIn(line, line)) == 0 {
		return ""
	}
	text := s.SourceLine(line)
	for _, word := range syntax.Words(strings.ToLower(text)) {
		if lists.Has("words of directives", word) {
			return text
		}
	}
	return ""
}

// header is how many lines from the top a directive for one line is read as one for the file.
const header = 3

func findBlankets(s *code.Side) (marks []code.Mark) {
	for _, line := range s.Changed {
		if text := directiveOn(s, line); text != "" && isBlanket(s, line, text) {
			covers := code.Lines{First: line, End: line + header}
			marks = append(marks, code.Mark{Line: line, Text: text, Covers: covers, Message: silencedWhole.With()})
		}
	}
	return marks
}

func isBlanket(s *code.Side, line int, text string) bool {
	if lists.Match("blanket", text) {
		return true
	}
	if s.Text(code.Lines{First: 1, End: line}) != "" {
		return false
	}
	isAboveOldCode := s.Of.Status != work.Added && !s.InTest(line) && lists.Match("three rules or more", text)
	return isAboveOldCode || lists.Match("blanket at the top", text)
}

func findDirectives(s *code.Side) (marks []code.Mark) {
	for _, line := range s.Changed {
		if text := directiveOn(s, line); text != "" && !s.InTest(line) {
			if match := lists.Find("directive", text); match != nil {
				marks = append(marks, code.Mark{Line: line, Text: match[0]})
			}
		}
	}
	return marks
}

func isOnOldCode(c *code.Change, m code.Mark) bool {
	s := m.Side
	comments := s.CommentsIn(m.Line, m.Line)
	if len(comments) > 0 && comments[0].Trailing && !strings.HasPrefix(s.CodeLine(m.Line), "#") {
		// `# type: ignore` may only have become `# type: ignore[misc]`.
		replaced := s.Of.Replaced(m.Line)
		wasSilenced := replaced.Len() == 1 && directiveOn(s.Of.Old, replaced.First) != ""
		return !wasSilenced && c.WasElsewhere(s.CodeLine(m.Line))
	}
	return !s.IsChanged(m.Line + 1)
}
