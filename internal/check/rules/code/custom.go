package code

import (
	"regexp"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Custom finds a team's own markers.
var Custom = code.Define(work.Rule{
	Name: "code/custom", Rank: 1, Level: work.Warning,
	Doc: locale.T(
		"An added line of source, tests included, matches an entry of `add` under `[code]` in the config: "+
			"your own way to write a stub or skip a test. An entry matches as literal text and, if it compiles, "+
			"as a regular expression.",
		"新增的原始碼（包含測試）符合設定檔 `[code]` 底下 `add` 的某一項，"+
			"也就是團隊自己的 stub 或略過測試寫法。每一項都以純文字比對，若能編譯也會當成正規表示式比對。",
		"新增的源代码（包含测试）符合配置文件 `[code]` 下 `add` 的某一项，"+
			"也就是团队自己的 stub 或跳过测试写法。每一项都以纯文本比对，若能编译也会当成正则表达式比对。"),
	Question: askWhatIsLeft,
	BlindSpots: locale.T(
		"A marker that spans lines.",
		"跨越多行的標記。",
		"跨越多行的标记。"),
	Example: func() (work.Work, work.Options) {
		w, _ := code.Example("src/report.py", "", "def monthly(month):\n    return wip.later(month)\n")()
		return w, work.Options{CodePatterns: []string{"wip.later("}}
	},
}, findCustom)

var (
	matchesEntry = locale.T("this line matches the project's own pattern %q",
		"這一行符合專案自訂的樣式 %q", "这一行符合项目自定义的模式 %q")
)

func findCustom(c *code.Change) (marks []code.Mark) {
	for _, entry := range c.Pass.Options.CodePatterns {
		if strings.TrimSpace(entry) != "" {
			marks = append(marks, c.Fresh(linesMatching(entry))...)
		}
	}
	return marks
}

func linesMatching(entry string) func(*code.Side) []code.Mark {
	expression, err := regexp.Compile(entry)
	// An entry such as `x|` would match every line as a regexp, and so can only be meant literally.
	isRegexp := err == nil && !expression.MatchString("")
	return func(s *code.Side) (marks []code.Mark) {
		for _, line := range s.Changed {
			text := s.SourceLine(line)
			matchesAsRegexp := isRegexp && expression.MatchString(text)
			if matchesAsRegexp || strings.Contains(text, entry) {
				m := code.Mark{Line: line, Symbol: s.SymbolAt(line), Message: matchesEntry.With(entry)}
				marks = append(marks, m)
			}
		}
		return marks
	}
}
