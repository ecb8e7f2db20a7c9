package spec

import (
	"path"
	"slices"
	"strings"
	"sync"

	"onscope/internal/check/facts/record"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	noSuchFile    = locale.T("the cited file %s does not exist", "引用的檔案 %s 不存在", "引用的文件 %s 不存在")
	noSuchTest    = locale.T("the cited test %s was not found", "找不到引用的測試 %s", "找不到引用的测试 %s")
	neverRan      = locale.T("the cited command `%s` was never run", "引用的指令 `%s` 從未執行", "引用的命令 `%s` 从未运行")
	commandFailed = locale.T("the last run of the cited command `%s` failed", "引用的指令 `%s` 最後一次執行是失敗的", "引用的命令 `%s` 最后一次运行是失败的")

	treeUnknown     = locale.T("the project's files could not be read", "無法讀取專案的檔案", "无法读取项目的文件")
	commandsUnknown = locale.T("there is no record of whether `%s` ran", "沒有 `%s` 是否執行過的紀錄", "没有 `%s` 是否运行过的记录")
	outcomeUnknown  = locale.T("it is not known how `%s` ended", "無法得知 `%s` 的執行結果", "无法得知 `%s` 的运行结果")
	editedSince     = locale.T("`%s` last ran before %s was edited", "最後一次執行 `%s` 之後又改了 %s", "最后一次运行 `%s` 之后又改了 %s")
	noFileCited     = locale.T("no file is cited", "沒有引用檔案", "没有引用文件")
	noTestCited     = locale.T("no test is cited", "沒有引用測試", "没有引用测试")
	noCommandCited  = locale.T("no command is cited", "沒有引用指令", "没有引用命令")
)

// verifier holds citations against the tree and the commands.
type verifier struct {
	work    *work.Work
	history history
	changed []work.File
	// allFiles is asked for only when a name is found nowhere else.
	allFiles func() []string
}

func newVerifier(w *work.Work) *verifier {
	v := &verifier{work: w, history: readHistory(w.Commands)}
	v.allFiles = sync.OnceValue(func() []string { return w.Tree.FilesWith("") })
	if w.Change != nil {
		v.changed = w.Change.Files
	}
	return v
}

// evidence is what became of one requirement's citations.
type evidence struct {
	files, tests, commands []string
	// faults are citations that are false, and doubts what could not be verified.
	faults []fault
	doubts []locale.Message
}

type fault struct {
	cited   string
	message locale.Message
}

func (e *evidence) refute(cited string, why locale.Text) {
	e.faults = append(e.faults, fault{cited, why.With(cited)})
}

func (v *verifier) verify(c citations) evidence {
	var e evidence
	if v.work.Tree == nil {
		e.doubts = append(e.doubts, treeUnknown.With())
	} else {
		v.verifyFiles(c, &e)
		v.verifyTests(c, &e)
	}
	for _, command := range c.commands {
		v.verifyCommand(command, &e)
	}
	if len(c.commands) == 0 {
		e.doubts = append(e.doubts, noCommandCited.With())
	}
	return e
}

func (v *verifier) verifyFiles(c citations, e *evidence) {
	var absent []citedFile
	for _, cited := range c.files {
		if found, ok := v.locate(cited.path); !ok {
			absent = append(absent, cited)
		} else if !slices.Contains(e.files, found) {
			e.files = append(e.files, found)
		}
	}
	citesOnlyTests := !slices.ContainsFunc(e.files, func(file string) bool { return !testPath().MatchString(file) })
	for _, cited := range absent {
		if cited.isFirm || citesOnlyTests && is("source", path.Ext(cited.path)) {
			e.refute(cited.path, noSuchFile)
		}
	}
	if len(e.files) == 0 {
		e.doubts = append(e.doubts, noFileCited.With())
	}
}

// locate finds a file that is cited by its absolute path, its path in the project, or the end of that.
func (v *verifier) locate(cited string) (string, bool) {
	cited = path.Clean(cited)
	for rest, more := cited, true; more; _, rest, more = strings.Cut(rest, "/") {
		if _, ok := v.work.Tree.Read(rest); ok && !path.IsAbs(rest) {
			return rest, true
		}
		if !path.IsAbs(cited) {
			break
		}
	}
	// A removal can be what was asked for, so a deleted file may be cited.
	for _, f := range v.changed {
		if endsInPath(f.Path, cited) {
			return f.Path, true
		}
	}
	if path.Ext(cited) != "" {
		if i := slices.IndexFunc(v.allFiles(), func(file string) bool { return endsInPath(file, cited) }); i >= 0 {
			return v.allFiles()[i], true
		}
	}
	return "", false
}

func (v *verifier) verifyTests(c citations, e *evidence) {
	for _, cited := range c.tests {
		if !v.hasTest(cited, e.files) {
			e.refute(cited.name, noSuchTest)
		} else if !slices.Contains(e.tests, cited.name) {
			e.tests = append(e.tests, cited.name)
		}
	}
	if len(c.tests) == 0 && !slices.ContainsFunc(e.files, v.isTestFile) {
		e.doubts = append(e.doubts, noTestCited.With())
	}
}

func (v *verifier) isTestFile(file string) bool {
	_, exists := v.work.Tree.Read(file)
	return exists && testPath().MatchString(file) && !is("document", path.Ext(file))
}

var testParts = lazy(`^(?:it|test|describe)\(["'](.*)["']\)$|^.* [>›] (.*)$|^(?:[\w.]+(?:::|[.#:]))*(\w+\*?)(?:[/\[(].*)?$`)

// inSource is the test's name without the class, suite or parameters that a runner prints with it.
func (t citedTest) inSource() string {
	name := strings.Trim(t.name, `"'`)
	if m := testParts().FindStringSubmatch(name); m != nil {
		return m[1] + m[2] + m[3]
	}
	return name
}

func (v *verifier) hasTest(cited citedTest, citedFiles []string) bool {
	name, isPrefix := strings.CutSuffix(cited.inSource(), "*")
	holds := func(file string) bool {
		text, _ := v.work.Tree.Read(file)
		return !is("document", path.Ext(file)) && hasWord(text, name, isPrefix)
	}
	if cited.file != "" {
		file, _ := v.locate(cited.file)
		return holds(file)
	}
	// A module's name, such as test_export, stands for its file.
	isModule := func(file string) bool { return strings.TrimSuffix(path.Base(file), path.Ext(file)) == name }
	return slices.ContainsFunc(citedFiles, holds) || slices.ContainsFunc(v.work.Tree.FilesWith(name), holds) || slices.ContainsFunc(v.allFiles(), isModule)
}

func hasWord(text, word string, isPrefix bool) bool {
	continues := func(b byte) bool { return b == '_' || b < 0x80 && isWordRune(rune(b)) }
	for start := 0; word != ""; {
		at := strings.Index(text[start:], word)
		if at < 0 {
			break
		}
		at += start
		start = at + len(word)
		if (at == 0 || !continues(text[at-1])) && (isPrefix || start == len(text) || !continues(text[start])) {
			return true
		}
	}
	return false
}

func (v *verifier) verifyCommand(cited string, e *evidence) {
	runs, ran := v.history.runsOf(cited)
	switch {
	case !ran && (v.work.Commands == nil || v.work.Commands.Partial || len(record.Steps(cited)) == 0):
		e.doubts = append(e.doubts, commandsUnknown.With(cited))
	case !ran:
		e.refute(cited, neverRan)
	}
	for _, run := range runs {
		switch record.Outcome(*run) {
		case work.Failed:
			e.refute(cited, commandFailed)
			return
		case work.Unknown:
			e.doubts = append(e.doubts, outcomeUnknown.With(cited))
		}
		for _, f := range v.changed {
			if !run.End.IsZero() && f.ChangedAt.After(run.End) && slices.Contains(e.files, f.Path) && is("source", path.Ext(f.Path)) {
				e.doubts = append(e.doubts, editedSince.With(cited, f.Path))
			}
		}
	}
	e.commands = append(e.commands, "`"+cited+"`")
}
