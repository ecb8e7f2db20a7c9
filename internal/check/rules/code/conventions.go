package code

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
)

// The exemptions that several rules share.
var (
	sample = code.Exemption{
		Name: "sample",
		Reason: locale.T("The file is an example, a demo, a seed script or a test double. `[paths]` can say otherwise.",
			"這個檔案是範例、展示、種子腳本或測試替身；可用 `[paths]` 另行指定。",
			"这个文件是示例、演示、种子脚本或测试替身；可用 `[paths]` 另行指定。"),
		Applies: func(m code.Mark) bool { return m.Side.Of.Role == code.Sample },
	}
	double = code.Exemption{
		Name: "double",
		Reason: locale.T("It is declared as a mock, a fake, a preview, or a stand-in for a library that is missing.",
			"它被宣告為 mock、假物件、預覽，或缺少函式庫時的替代品。", "它被声明为 mock、假对象、预览，或缺少库时的替代品。"),
		Applies: func(m code.Mark) bool { return isDouble(m.Side, m.Node) },
	}
	otherPlatform = code.Exemption{
		Name: "other-platform",
		Reason: locale.T("It is one of several variants, for a platform or a build that has nothing to do here.",
			"這是多個版本之一，供不需要做這件事的平台或建置使用。", "这是多个版本之一，供不需要做这件事的平台或构建使用。"),
		Applies: isForOtherPlatform,
	}
	abstract = unlessOwed(code.Exemption{
		Name:    "abstract",
		Reason:  locale.T("It is there to be overridden.", "它本來就是要讓子類別覆寫的。", "它本来就是要让子类重写的。"),
		Applies: isAbstract,
	})
	benchmark = code.Exemption{
		Name: "benchmark", Notes: true,
		Reason: locale.T("It is in a benchmark, which needs stand-ins for what it does not measure.",
			"它位於效能測試中，不量測的部分需要替身。", "它位于性能测试中，不测量的部分需要替身。"),
		Applies: func(m code.Mark) bool {
			return lists.Has("benchmark-folders", strings.Split(m.Side.Of.Path, "/")...)
		},
	}
	tooling = code.Exemption{
		Name: "tooling", Notes: true,
		Reason: locale.T("It is in a script or a benchmark, which runs beside the product.",
			"它位於腳本或效能測試中，不屬於產品本身。", "它位于脚本或性能测试中，不属于产品本身。"),
		Applies: isInTooling,
	}
)

// unlessOwed keeps a convention from excusing a function that admits a gap, or that the request asks for by name.
func unlessOwed(e code.Exemption) code.Exemption {
	applies := e.Applies
	e.Applies = func(m code.Mark) bool { return applies(m) && !admitsGap(bodyAt(m)) }
	return e
}

// admitsGap reports whether the comments in a body, or what is said of it, own up to missing work.
func admitsGap(b *code.Body) bool {
	if says("abstract", b.Comments()) {
		return says("todo", b.Comments())
	}
	isProvisional := b.Result != nil && says("for-now", b.Comments())
	return isProvisional || says("admission", b.Comments())
}

// isRequested reports whether the person asked for this very function.
func isRequested(m code.Mark) bool {
	for _, item := range brief.Of(m.Side.Of.Change.Pass).Items() {
		for _, symbol := range item.Symbols {
			if m.Symbol != "" && syntax.LastWord(strings.TrimSuffix(symbol, "()")) == m.Symbol {
				return true
			}
		}
	}
	return false
}

func isDouble(s *code.Side, node *syntax.Node) bool {
	for at := range node.Outward() {
		switch at.Kind {
		case syntax.Catch:
			if at != node && hasDeclarationBelow(at, node) {
				return true // It stands in for a library that failed to import.
			}
		case syntax.Class, syntax.Function:
			// The product that calls createMockUser() ships what it makes.
			if startsWith("making-verbs", at.Name) && strings.Count(s.Bare, at.Name+"(") > 1 {
				continue
			}
			if isNamedAsDouble(at.Name) || isNamedAsDouble(code.Owner(at)) || isPreview(s, at) {
				return true
			}
		case syntax.Statement:
			if strings.HasPrefix(at.In(s.Bare), "#Preview") {
				return true
			}
		}
	}
	return false
}

func hasDeclarationBelow(handler, node *syntax.Node) bool {
	for at := range node.Outward() {
		if at.Parent == handler {
			return at.Kind == syntax.Class || at.Kind == syntax.Function
		}
	}
	return false
}

func isNamedAsDouble(name string) bool {
	name = strings.Replace(strings.Replace(name, "NoOp", "Noop", 1), "no_op", "noop", 1)
	if startsWith("making-verbs", name) {
		name = strings.Join(code.NameWords(name)[1:], "_")
	}
	return startsWith("double-prefixes", name) || endsWith("double-suffixes", name)
}

func isPreview(s *code.Side, declaration *syntax.Node) bool {
	return lists.Has("previews", slices.Concat(s.HeadWords(declaration), s.Supertypes(declaration))...)
}

func isForOtherPlatform(m code.Mark) bool {
	const headerLines = 20
	s := m.Side
	name := strings.TrimSuffix(path.Base(s.Of.Path), path.Ext(s.Of.Path))
	if at := strings.LastIndexAny(name, "_."); at > 0 && lists.Has("platforms", name[at+1:]) {
		return true
	}
	function := m.Node.Named(syntax.Function)
	if function == nil {
		return false
	}
	// A line at the top holds for the file, and one just above for the function.
	for line := range strings.Lines(s.LineSpan(1, headerLines).In(s.Source)) {
		if hasAnyPrefix(line, "//go:build", "// +build", "#![cfg(") {
			return true
		}
	}
	for line := function.FirstLine - 2; line <= function.Line; line++ {
		if hasAnyPrefix(s.CodeLine(line), "#if", "#el", "#[cfg(") {
			return true
		}
	}
	return false
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func isAbstract(m code.Mark) bool {
	s := m.Side
	b := bodyAt(m)
	function := b.Node
	if function.Kind != syntax.Function {
		return false
	}
	if isDeclaredAbstract(s, function) || says("abstract", b.Said()) {
		return true
	}
	class := function.Parent
	if class.Kind != syntax.Class || isRequested(m) {
		return false
	}
	if lists.Has("abstract-classes", slices.Concat(s.HeadWords(class), s.Supertypes(class))...) {
		return true
	}
	// BasePrice may be no base class, so the name excuses a gap and not a made-up figure.
	if startsWith("abstract-prefixes", class.Name) || endsWith("abstract-suffixes", class.Name) {
		return !code.Holds(b.Data(), code.IsFigure) || isExtended(s, class)
	}
	return says("abstract", s.Body(class).Documentation()) || isExtended(s, class)
}

func isDeclaredAbstract(s *code.Side, function *syntax.Node) bool {
	words := s.HeadWords(function)
	// JavaScript's `export default` is not Java's default method.
	return lists.Has("abstract-words", words...) && !slices.Contains(words, "export")
}

// isExtended recognises a base class, in a language that has no keyword for one, by its subclasses.
func isExtended(s *code.Side, class *syntax.Node) bool {
	uses := []string{"(" + class.Name + ")", "< " + class.Name, "extends " + class.Name, "include " + class.Name}
	extends := func(f *syntax.File) bool {
		return f != nil && slices.ContainsFunc(uses, func(use string) bool { return declaresWith(f, use) })
	}
	c := s.Of.Change
	if slices.ContainsFunc(c.Files, func(f *code.File) bool { return extends(f.New.File) }) {
		return true
	}
	const mostFiles = 10
	paths := c.FilesWith(class.Name)
	paths = paths[:min(len(paths), mostFiles)]
	return slices.ContainsFunc(paths, func(name string) bool { return extends(c.Scan(name)) })
}

// declaresWith reports whether a line that declares a class or mixes a module in ends in a text, or nearly.
func declaresWith(f *syntax.File, use string) bool {
	for from := 0; strings.Contains(f.Bare[from:], use); {
		from += strings.Index(f.Bare[from:], use) + len(use)
		line := f.BareLine(f.LineAt(from - 1))
		isWhole := syntax.FirstWord(f.Bare[from:]) == ""
		isDeclaration := syntax.HasWord(line, "class") || syntax.FirstWord(line) == "include"
		if isWhole && isDeclaration {
			return true
		}
	}
	return false
}

func isInTooling(m code.Mark) bool {
	folders := strings.Split(path.Dir(m.Side.Of.Path), "/")
	isBenchmark := strings.Contains(strings.ToLower(m.Side.Of.Path), "benchmark")
	return isBenchmark || lists.Has("tooling-folders", folders[0]) || folders[len(folders)-1] == "scripts"
}
