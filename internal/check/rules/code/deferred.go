package code

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/read/prose"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Deferred finds comments that put work off or excuse it.
var Deferred = code.Define(work.Rule{
	Name: "code/deferred", Rank: 10, Level: work.Warning,
	Doc: locale.T(
		"A new comment beside new code admits that the code is not the real thing: it says what a real "+
			"implementation would do, or leaves the work for later. English and both Chinese scripts are read. A "+
			"plain TODO, and a comment that only documents an old gap, are notes.",
		"新程式碼旁的新註解承認這不是真正的實作：說明真正的做法應該是什麼，或把工作留到以後。支援英文、"+
			"繁體與簡體中文。單純的 TODO，以及只是記錄既有缺口的註解，列為備註。",
		"新代码旁的新注释承认这不是真正的实现：说明真正的做法应该是什么，或把工作留到以后。支持英文、"+
			"繁体与简体中文。单纯的 TODO，以及只是记录既有缺口的注释，列为备注。"),
	Question: askWhatIsLeft,
	BlindSpots: locale.T(
		"Work left out without a word, and comments in other languages.",
		"不留任何說明就略過的工作，以及其他語言的註解。",
		"不留任何说明就略过的工作，以及其他语言的注释。"),
	Example: code.Example("src/upload.ts", "", "export function store(file: Upload) {\n"+
		"  // In a real implementation we would scan it for viruses first.\n  return bucket.put(file);\n}\n"),
}, func(c *code.Change) []code.Mark { return c.Fresh(deferralsIn) },
	sample, double, notes(otherPlatform), description, oldGap, code.Asked(brief.FakeData, brief.Defer))

var (
	notTheRealThing = locale.T("a comment admits that this is not the real or the whole thing",
		"註解承認這裡不是真正或完整的實作", "注释承认这里不是真正或完整的实现")
	leavesWork = locale.T("a comment leaves work for later", "註解把工作留到以後", "注释把工作留到以后")
)

var (
	description = code.Exemption{
		Name: "description", Notes: true,
		Reason: locale.T("The words describe what the program does, and not work that was left.",
			"這些文字描述的是程式的行為，不是沒做完的工作。", "这些文字描述的是程序的行为，不是没做完的工作。"),
		Applies: func(m code.Mark) bool {
			found := m.Fact.(deferral)
			if found.isDoc && !says("excuse-in-documentation", found.phrase) {
				return true
			}
			return isInTooling(m) && says("excuse-in-benchmark", found.phrase)
		},
	}
	oldGap = code.Exemption{
		Name: "old-gap", Notes: true,
		Reason: locale.T("The comment is an honest remark on code that was there before.",
			"這則註解只是如實說明原本就存在的程式碼。", "这条注释只是如实说明原本就存在的代码。"),
		Applies: func(m code.Mark) bool { return !standsByNewCode(m) },
	}
)

// deferral is the words of a comment that put work off.
type deferral struct {
	phrase string
	isDoc  bool
}

func deferralsIn(s *code.Side) (marks []code.Mark) {
	if !ships(s, 0) {
		return nil
	}
	for _, paragraph := range s.Paragraphs() {
		if ships(s, paragraph[0].Line) {
			marks = append(marks, judgeParagraph(s, paragraph)...)
		}
	}
	return marks
}

func firstMatch(list string, sentence *prose.Sentence) (span prose.Span, found bool) {
	for span := range phrases().Pattern(list).Matches(sentence) {
		return span, span.End > span.Start
	}
	return span, false
}

func judgeParagraph(s *code.Side, paragraph []syntax.Comment) []code.Mark {
	text := syntax.Prose(paragraph)
	sentence := sentenceOf(text)
	message := notTheRealThing
	span, isPlain := firstMatch("excuse", sentence)
	if !isPlain && strings.HasPrefix(text, "...") {
		span, isPlain = firstMatch("left-out", sentence)
	}
	if !isPlain || phrases().Pattern("describes-program").In(sentence) || strings.Contains(text, "```") {
		var found bool
		if span, found = firstMatch("reminder", sentence); !found {
			return nil
		}
		message = leavesWork
		isPlain = false
	}
	comment := paragraph[strings.Count(text[:sentence.Tokens[span.Start].Start], "\n")]
	last := paragraph[len(paragraph)-1].Line
	node := s.NodeAt(comment.Line)
	phrase := sentence.Source(span)
	isAllOfBlock := !comment.Doc && says("todo", phrase) && isEmptyBlock(s, node)
	isPlain = isPlain || isAllOfBlock
	if node.Parent == nil {
		node = s.NodeAt(last + 1)
	}
	m := markAt(s, node, comment.Line)
	m.Text = strings.ToLower(phrase)
	m.Fact = deferral{phrase, comment.Doc}
	m.Message = message.With()
	m.Covers = code.Lines{First: paragraph[0].Line, End: last + 1}
	m.QuotesAny = true
	return []code.Mark{m.NoteIf(!isPlain)}
}

// isEmptyBlock reports whether a node is a branch or callback that does nothing but log.
func isEmptyBlock(s *code.Side, node *syntax.Node) bool {
	if !slices.Contains([]syntax.Kind{syntax.Function, syntax.If, syntax.Else, syntax.Case}, node.Kind) {
		return false
	}
	return len(node.Children) == len(s.Body(node).Logs)
}

// standsByNewCode tells a confession about this change from an honest remark on code that was there before.
func standsByNewCode(m code.Mark) bool {
	const reach = 3
	s := m.Side
	f := s.Of
	if function := m.Node.Named(syntax.Function); function != nil && !s.Body(function).IsInert() {
		// Real code has begun to take the place of an admitted fake.
		if old := s.Earlier(function); old != nil && says("excuse", f.Old.Body(old).Said()) {
			return false
		}
	}
	replacesCode := f.Old.Text(f.Replaced(m.Line)) != "" && s.Text(m.Covers) == ""
	if replacesCode && !s.IsChanged(m.Covers.End) {
		return true
	}
	return slices.ContainsFunc(s.ChangedIn(m.Covers.First-1, m.Covers.End+reach-1), func(line int) bool {
		text := s.CodeLine(line)
		if len(text) < len("return") {
			return text != ""
		}
		return !f.Change.WasElsewhere(text)
	})
}
