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
		isOnlySource := citesOnlyTests && lists.Is("source", path.Ext(cited.path))
		if cited.isFirm || isOnlySource {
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
	return exists && testPath().MatchString(file) && !lists.Is("document", path.Ext(file))
}

var testParts = lazy(`^(?:it|test|describe)\(["'](.*)["']\)$|^.* [>›] (.*)$|` +
	`^(?:[\w.]+(?:::|[.#:]))*(\w+\*?)(?:[/\[(].*)?$`)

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
		return !lists.Is("document", path.Ext(file)) && hasWord(text, name, isPrefix)
	}
	if cited.file != "" {
		file, _ := v.locate(cited.file)
		return holds(file)
	}
	// A module's name, such as test_export, stands for its file.
	isModule := func(file string) bool { return strings.TrimSuffix(path.Base(file), path.Ext(file)) == name }
	return slices.ContainsFunc(citedFiles, holds) ||
		slices.ContainsFunc(v.work.Tree.FilesWith(name), holds) ||
		slices.ContainsFunc(v.allFiles(), isModule)
}

func hasWord(text, word string, isPrefix bool) bool {
	continues := func(b byte) bool {
		isASCIIWord := b < 0x80 && isWordRune(rune(b))
		return b == '_' || isASCIIWord
	}
	for start := 0; word != ""; {
		at := strings.Index(text[start:], word)
		if at < 0 {
			break
		}
		at += start
		start = at + len(word)
		startsWord := at == 0 || !continues(text[at-1])
		endsWord := isPrefix || start == len(text) || !continues(text[start])
		if startsWord && endsWord {
			return true
		}
	}
	return false
}

func (v *verifier) verifyCommand(cited string, e *evidence) {
	runs, ran := v.history.runsOf(cited)
	mayBeUnseen := v.work.Commands == nil || v.work.Commands.Partial || len(record.Steps(cited)) == 0
	switch {
	case !ran && mayBeUnseen:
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
			isNewer := !run.End.IsZero() && f.ChangedAt.After(run.End)
			if isNewer && slices.Contains(e.files, f.Path) && lists.Is("source", path.Ext(f.Path)) {
				e.doubts = append(e.doubts, editedSince.With(cited, f.Path))
			}
		}
	}
	e.commands = append(e.commands, "`"+cited+"`")
}
