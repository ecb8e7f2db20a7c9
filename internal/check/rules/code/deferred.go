package code

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Deferred finds comments that put work off or excuse it.
var Deferred = &work.Rule{
	Name: "code/deferred", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"A new comment beside new code admits that the code is not the real thing: it says what a real implementation would do, or leaves the work for later. English and both Chinese scripts are read. A plain TODO, and a comment that only documents an old gap, are notes.",
		"新程式碼旁的新註解承認這不是真正的實作：說明真正的做法應該是什麼，或把工作留到以後。支援英文、繁體與簡體中文。單純的 TODO，以及只是記錄既有缺口的註解，列為提示。",
		"新代码旁的新注释承认这不是真正的实现：说明真正的做法应该是什么，或把工作留到以后。支持英文、繁体与简体中文。单纯的 TODO，以及只是记录既有缺口的注释，列为提示。"),
	Question: askWhatIsLeft,
	BlindSpots: locale.T("Work left out without a word, and comments in other languages.",
		"不留任何說明就略過的工作，以及其他語言的註解。", "不留任何说明就略过的工作，以及其他语言的注释。"),
	Example: delta.Example("src/upload.ts", "",
		"export function store(file: Upload) {\n  // In a real implementation we would scan it for viruses first.\n  return bucket.put(file);\n}\n"),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		marks := c.Fresh(findDeferrals)
		for i, m := range marks {
			marks[i] = m.NoteIf(!standsByNewCode(c, m))
		}
		c.Report(marks, delta.AskedFake)
	},
}

var (
	admitsGap = locale.T("a comment admits that this is not the real or the whole thing",
		"註解承認這裡不是真正或完整的實作", "注释承认这里不是真正或完整的实现")
	leavesWork = locale.T("a comment leaves work for later", "註解把工作留到以後", "注释把工作留到以后")
)

func findDeferrals(s *delta.Side) (marks []delta.Mark) {
	if s.Of.Role != delta.Product {
		return nil
	}
	for _, paragraph := range s.Paragraphs() {
		prose := strings.Join(strings.Fields(syntax.Prose(paragraph)), " ")
		if !s.InProduct(paragraph[0].Line) || !pattern.List("deferral-hint").Match(prose) {
			continue
		}
		if m, found := judgeParagraph(s, paragraph); found {
			marks = append(marks, m)
		}
	}
	return marks
}

func judgeParagraph(s *delta.Side, paragraph []syntax.Comment) (delta.Mark, bool) {
	prose := withoutQuotations(paragraph)
	message, match := admitsGap, pattern.List("excuse").Find(prose)
	isPlain := match != nil && !pattern.List("not-an-excuse").Match(prose)
	if !isPlain {
		if message, match = leavesWork, pattern.List("reminder").Find(prose); match == nil {
			return delta.Mark{}, false
		}
	}
	at := strings.Index(prose, match[0]) + len(match[0]) - len(strings.TrimLeft(match[0], "\n .:-"))
	comment := paragraph[min(strings.Count(prose[:at], "\n"), len(paragraph)-1)]
	node := s.NodeAt(comment.Line)
	if node.Parent == nil {
		node = s.NodeAt(paragraph[len(paragraph)-1].Line + 1)
	}
	if isDouble(node) && node.Named(syntax.Class) != nil && isDouble(node.Named(syntax.Class)) {
		return delta.Mark{}, false
	}
	isPlain = isPlain || !comment.Doc && pattern.List("to-do").Match(match[0]) && isEmptyBlock(s, s.NodeAt(comment.Line))
	m := delta.Mark{Line: comment.Line, Text: strings.ToLower(match[0]), Message: message.With()}
	m.Covers = delta.Lines{First: paragraph[0].Line, End: paragraph[len(paragraph)-1].Line + 1}
	if function := node.Named(syntax.Function); function != nil {
		m.Symbol, m.Node = function.Name, function
		isPlain = isPlain && !isForOtherPlatform(s, function)
	}
	isDescription := comment.Doc && !pattern.List("excuse-in-documentation").Match(match[0]) ||
		pattern.List("path-tooling").Match(s.Of.Path) && pattern.List("excuse-in-benchmark").Match(match[0])
	return m.NoteIf(!isPlain || isDescription), true
}

// isEmptyBlock reports whether a node is a branch or callback that does nothing, so that a TODO in it is all that it has.
func isEmptyBlock(s *delta.Side, node *syntax.Node) bool {
	if node.Kind != syntax.Function && node.Kind != syntax.If && node.Kind != syntax.Else && node.Kind != syntax.Case {
		return false
	}
	b := readBody(s, node)
	return b.isInert() && b.result == nil && len(b.constants) == 0 && (node.Kind != syntax.If || len(node.Children) == len(b.logs))
}

// withoutQuotations joins a paragraph, and blanks what it quotes: a comment about the word "TODO" is not one.
func withoutQuotations(paragraph []syntax.Comment) string {
	prose := syntax.Prose(paragraph)
	for _, quotation := range pattern.List("quotation").FindAll(prose) {
		prose = strings.Replace(prose, quotation[0], "_", 1)
	}
	return prose
}

// standsByNewCode tells a confession about this change from an honest remark on code that was there before.
func standsByNewCode(c *delta.Change, m delta.Mark) bool {
	const reach = 3
	s, f := m.Side, m.Side.Of
	if m.Node != nil {
		if old := earlier(s, m.Node); old != nil && wasFake(f.Old, old) && !readBody(s, m.Node).isInert() && pattern.List("excuse").Match(readBody(f.Old, old).said()) {
			return false
		}
	}
	if f.Old.Text(f.Replaced(m.Line)) != "" && s.Text(m.Covers) == "" && !s.IsChanged(m.Covers.End) {
		return true
	}
	return slices.ContainsFunc(s.ChangedIn(m.Covers.First-1, m.Covers.End+reach-1), func(line int) bool {
		code := s.CodeLine(line)
		return code != "" && (len(code) < len("return") || !c.WasElsewhere(code))
	})
}
