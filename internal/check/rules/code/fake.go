package code

import (
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// FakeData finds invented data in code that ships.
var FakeData = &work.Rule{
	Name: "code/fake-data", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"Code outside tests, examples and seed scripts presents invented data as real: stock names, mock records, random numbers as measurements, or figures that a comment calls typical or assumed.",
		"測試、範例與種子腳本以外的程式碼把編造的資料當成真的：樣板姓名、假資料、用亂數充當量測值，或註解稱為「典型值」「假設值」的數字。",
		"测试、示例与种子脚本以外的代码把编造的数据当成真的：样板姓名、假数据、用随机数充当测量值，或注释称为“典型值”“假设值”的数字。"),
	Question: askWhereFrom,
	BlindSpots: locale.T("Plausible data under an ordinary name, with no comment.",
		"名稱普通、沒有註解、看起來又合理的資料。", "名称普通、没有注释、看起来又合理的数据。"),
	Example: delta.Example("src/status.js", "",
		"export function status(host) {\n  return {\n    name: host.name,\n    cpuUsage: Math.random() * 100,\n  };\n}\n"),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		c.Report(c.Fresh(findFakeData), delta.AskedFake)
	},
}

var (
	standIn        = locale.T("stand-in data is used as if it were real", "把假資料當成真實資料使用", "把假数据当成真实数据使用")
	randomFigure   = locale.T("a random number is reported as a measurement", "用亂數充當量測值", "用随机数充当测量值")
	inventedFigure = locale.T("a fixed figure stands where a measurement belongs", "該放量測值的地方放了固定數字", "该放测量值的地方放了固定数字")
)

// findFakeData marks one line a function, or one a run of lines outside functions.
func findFakeData(s *delta.Side) (marks []delta.Mark) {
	const sameRun = 10
	covered := 0
	for _, line := range s.Changed {
		if line < covered || !s.InProduct(line) || s.CodeLine(line) == "" {
			continue
		}
		message, found := inventedOn(s, line)
		if !found {
			continue
		}
		node := s.NodeAt(line)
		if isDouble(node) || pattern.List("illustration").Match(s.Context(line)+s.CodeLine(line)) && !standsInForCall(s, line) {
			continue
		}
		m := delta.Mark{Line: line, Message: message.With(), Covers: delta.Lines{First: line - len(s.CommentsAbove(line)), End: line + sameRun}}
		if function := node.Named(syntax.Function); function != nil {
			m.Symbol, m.Covers = function.Name, delta.Lines{First: function.FirstLine, End: function.LastLine + 1}
		}
		marks, covered = append(marks, m.NoteIf(pattern.List("path-tooling").Match(s.Of.Path))), m.Covers.End
	}
	return marks
}

func inventedOn(s *delta.Side, line int) (locale.Text, bool) {
	code, bare := s.CodeLine(line), s.BareLine(line)
	if pattern.List("stock-data").Match(code) && code != bare && len(delta.Squeeze(bare)) > 0 || pattern.List("mock-value").Match(bare) || standsInForCall(s, line) {
		return standIn, true
	}
	if pattern.List("random-call").Match(bare) && !pattern.List("honest-randomness").Match(s.Context(line)+code+s.ProseNear(line)) {
		return randomFigure, (isMeasurement(s, line) && pattern.List("chosen-range").Match(bare) || isReportedByChance(s, line) || fillsRecordByChance(s, line)) &&
			!pattern.List("honest-randomness").Match(s.Of.Path)
	}
	if !pattern.List("fixed-figure").Match(bare) {
		return locale.Text{}, false
	}
	name := delta.NameWords(assignedOn(s, line))
	isGoConstant := s.Language.Name == "go" && s.SymbolAt(line) == "" && strings.HasPrefix(s.Context(line)+bare, "const")
	if isGoConstant || pattern.List("setting-nouns").HasAny(name) || pattern.List("constant-declaration").Match(bare) {
		return locale.Text{}, false
	}
	prose := s.ProseNear(line)
	// A function that is named an estimate may guess.
	isGuess := pattern.List("guessed").Match(prose) && isMeasurement(s, line) && !pattern.List("guessed").Match(strings.Join(delta.NameWords(s.SymbolAt(line)), " "))
	isInCode := s.SymbolAt(line) != "" || s.NodeAt(line).Named(syntax.Class) == nil
	return inventedFigure, isInCode && (pattern.List("invented").Match(prose) || isGuess || wasComputed(s, line) || isAmongFixedFigures(s, line))
}

// isReportedByChance reports whether a random number goes into the result of a function that should look at something real.
func isReportedByChance(s *delta.Side, line int) bool {
	words, bare := delta.NameWords(s.SymbolAt(line)), s.BareLine(line)
	return len(words) > 0 && pattern.List("reporting-verbs").Has(words[0]) &&
		(pattern.List("builds-result").Match(bare) || pattern.List("chosen-range").Match(bare) && assignedOn(s, line) != "" || strings.Contains(bare, "*=")) &&
		!pattern.List("chance-words").HasAny(append(words, delta.NameWords(assignedOn(s, line))...))
}

// fillsRecordByChance reports whether two fields in a row, which are no coordinates, are whole random numbers.
func fillsRecordByChance(s *delta.Side, line int) bool {
	field := pattern.List("random-field")
	return field.Match(s.CodeLine(line)) && field.Match(s.CodeLine(line+1)) &&
		!pattern.List("chance-words").HasAny(delta.NameWords(s.SymbolAt(line)+" "+assignedOn(s, line)+" "+assignedOn(s, line+1)))
}

// standsInForCall reports whether sample records are given where a call was made, or where one has failed.
func standsInForCall(s *delta.Side, line int) bool {
	const longestCall = 4
	bare := s.BareLine(line)
	if pattern.List("sample-name").Match(bare) && !pattern.List("statistical-sample").Match(bare) {
		before := s.Before(line, longestCall)
		return pattern.List("calls-something").Match(before) && !pattern.List("sample-name").Match(s.Of.Old.Bare)
	}
	if !strings.HasSuffix(bare, "[") && !strings.Contains(bare, "[{") || !pattern.List("records").Match(s.Text(delta.Lines{First: line, End: line + longestCall})) {
		return false
	}
	node := s.NodeAt(line)
	if node.Parent != nil && node.Parent.Kind == syntax.Catch {
		return readBody(s, node.Parent).value == literal && !pattern.List("failure-record").Match(node.In(s.Code))
	}
	name, before := assignedOn(s, line), s.Before(line, longestCall)
	fetched := pattern.List("fetched-name").Find(before)
	return fetched != nil && fetched[1] == name && !strings.Contains(node.In(s.Bare), "(")
}

// wasComputed reports whether a literal measurement took the place of a line that worked the same one out.
func wasComputed(s *delta.Side, line int) bool {
	const longestRewrite = 60
	if !s.IsNew() || assignedOn(s, line) == "" || !isMeasurement(s, line) {
		return false
	}
	old, replaced := s.Of.Old, s.Of.Replaced(line)
	for at := replaced.First; at < min(replaced.End, replaced.First+longestRewrite); at++ {
		if assignedOn(old, at) == assignedOn(s, line) && pattern.List("calls-something").Match(old.BareLine(at)) && !pattern.List("fixed-figure").Match(old.BareLine(at)) {
			return true
		}
	}
	return false
}

func assignedOn(s *delta.Side, line int) string {
	if match := pattern.List("assigned-name").Find(s.CodeLine(line)); match != nil {
		return match[1]
	}
	return ""
}

// isMeasurement reports whether a line sets or returns something that is named like an observation.
func isMeasurement(s *delta.Side, line int) bool {
	name := assignedOn(s, line)
	if name == "" && syntax.FirstWord(s.BareLine(line)) == "return" {
		name = s.SymbolAt(line)
	}
	return isNamedLikeMeasurement(name)
}

func isNamedLikeMeasurement(name string) bool {
	words := delta.NameWords(name)
	return pattern.List("measurement-nouns").HasAny(words) && !pattern.List("setting-nouns").HasAny(words)
}

// isAmongFixedFigures reports whether a function that claims to measure fills several measurements with literals.
func isAmongFixedFigures(s *delta.Side, line int) bool {
	const reach, several = 8, 2
	words := delta.NameWords(s.SymbolAt(line))
	if !isMeasurement(s, line) || !pattern.List("measuring-names").HasAny(words) || pattern.List("setting-nouns").HasAny(words) {
		return false
	}
	count := 0
	for _, other := range s.ChangedIn(line, line+reach) {
		if s.Indent(other) == s.Indent(line) && pattern.List("fixed-figure").Match(s.BareLine(other)) && isMeasurement(s, other) && assignedOn(s, other) != "" &&
			(other == line || assignedOn(s, other) != assignedOn(s, line)) {
			count++
		}
	}
	return count >= several
}
