package task

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/library"
	"onscope/internal/check/facts/record"
	"onscope/internal/read/diff"
	"onscope/internal/read/shell"
	"onscope/internal/work"
)

// maxSearches bounds the searches of the whole project in one pass. Past it, a symbol is taken to exist.
const maxSearches = 12

// traces answers whether the work left any sign of something. Every doubt counts for the agent.
type traces struct {
	work   *work.Work
	record *record.Record
	// files are the changed files, without the task lists: a list is no sign of the work that it lists.
	files []work.File
	// written are the paths that the turn's commands write, which git may ignore.
	written []string
	// removed says of each whether the last such command removed it.
	removed  map[string]bool
	terms    func() brief.Terms
	searches int
}

func tracesOf(p *work.Pass) *traces {
	return work.Shared(p, func(p *work.Pass) *traces {
		t := &traces{work: p.Work, record: record.Of(p), removed: map[string]bool{}}
		t.files = slices.DeleteFunc(slices.Clone(p.Work.Change.Files), isTaskList)
		for _, run := range t.record.Runs {
			if !t.record.InTurn(run) {
				continue
			}
			for _, write := range run.Shell.Writes() {
				t.written = append(t.written, write.Path)
				t.removed[write.Path] = write.Effect == shell.Removed
			}
		}
		t.terms = sync.OnceValue(t.readTerms)
		return t
	})
}

// readTerms returns the terms of the changed files' paths, and of the changed lines with those around them.
func (t *traces) readTerms() brief.Terms {
	const context = 3
	var text strings.Builder
	for _, file := range t.files {
		text.WriteString(file.Path + "\n")
		for _, excerpt := range diff.Excerpts(file.Before, file.After, context) {
			for _, line := range excerpt {
				text.WriteString(line.Text + "\n")
			}
		}
	}
	return brief.TermsOf(text.String())
}

// touchesFile reports whether the work changed a file of that name.
func (t *traces) touchesFile(name string) bool {
	isNamed := func(file string) bool {
		// The right file in another folder, or with another extension, is a choice and no omission.
		stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
		return brief.NamesPath(name, file) || brief.NamesPath(stem, path.Base(file))
	}
	return slices.ContainsFunc(t.work.Change.Files, func(file work.File) bool { return isNamed(file.Path) }) ||
		slices.ContainsFunc(t.written, isNamed)
}

// lacksFile reports whether a file is known not to exist after the work.
func (t *traces) lacksFile(name string) bool {
	if t.work.Tree == nil || t.work.Change.Partial || !isCheckable(name) || t.touchesFile(name) {
		return false
	}
	_, exists := t.work.Tree.Read(name)
	return !exists
}

// neverWrote reports whether no call of the session that can write has named a file. It needs no project to search.
func (t *traces) neverWrote(name string) bool {
	if t.work.Commands == nil || !isCheckable(name) || t.touchesFile(name) {
		return false
	}
	if t.work.Commands.Partial || t.record.UsedOtherTool() {
		return false
	}
	return !t.record.CallNames(path.Base(name))
}

// removedAgain reports whether a command of the turn removed a file, and the change holds none in its place.
func (t *traces) removedAgain(name string) bool {
	isThere := func(file work.File) bool { return path.Base(file.Path) == path.Base(name) }
	return t.removed[name] && !slices.ContainsFunc(t.work.Change.Files, isThere)
}

// wroteDocumentBeside is for "add an entry to notes/README.md", where each entry may be a file of that folder.
func (t *traces) wroteDocumentBeside(name string) bool {
	folder := path.Dir(name)
	return folder != "." && brief.IsDocument(name) && slices.ContainsFunc(t.files, func(file work.File) bool {
		return brief.IsDocument(file.Path) && path.Dir(file.Path) == folder
	})
}

// isCheckable is false of a folder, a pattern, a path outside the project and a hidden file, which git may ignore.
func isCheckable(name string) bool {
	isOutside := strings.HasPrefix(name, "/") || strings.HasPrefix(name, "~") || strings.HasPrefix(name, "..")
	isHidden := strings.HasPrefix(path.Base(name), ".")
	return path.Ext(name) != "" && !isOutside && !isHidden && !strings.ContainsAny(name, "*<{$ ")
}

// touchesSymbol reports whether a changed file names a symbol, in any naming style.
func (t *traces) touchesSymbol(name string) bool {
	key := library.Key(name)
	return slices.ContainsFunc(t.files, func(file work.File) bool {
		return strings.Contains(library.Key(file.Path+"\n"+file.After), key)
	})
}

// lacksSymbol reports whether no file names a symbol after the work, the documents that asked for it aside.
func (t *traces) lacksSymbol(name string) bool {
	if t.work.Tree == nil || t.work.Change.Partial || t.touchesSymbol(name) {
		return false
	}
	if t.searches++; t.searches > maxSearches {
		return false
	}
	return !slices.ContainsFunc(t.work.Tree.FilesWith(name), func(file string) bool { return !brief.IsDocument(file) })
}

// evidence is what the work shows of one task.
type evidence int

const (
	// mayBeDone covers a task that leaves no trace, such as "run the tests".
	mayBeDone evidence = iota
	// noWords means that the change holds none of the words that tell the task from the others of its list.
	noWords
	// untouched means that the change reaches none of the files and symbols that the task names, or is empty.
	untouched
	// missing means that something which the task was to make does not exist.
	missing
)

// weigh returns what the work shows of a task.
func (t *traces) weigh(task brief.Task) evidence {
	if t.work.Change.Partial || !task.ChangesFiles {
		return mayBeDone
	}
	// "Log the sale in shop/cart.py" is not shown by any other file in shop/.
	words := maps.Clone(task.Terms)
	for term := range brief.TermsOf(strings.Join(task.Names, " ")) {
		delete(words, term)
	}
	files := slices.Concat(task.NewFiles, task.Files)
	switch {
	case slices.ContainsFunc(files, t.lacksFile), slices.ContainsFunc(task.Symbols, t.lacksSymbol):
		return missing
	case slices.ContainsFunc(task.Names, t.touches):
		return mayBeDone
	case len(t.files) == 0:
		return untouched
	case words.Shared(t.terms()) > 0:
		return mayBeDone
	case len(task.Names) > 0:
		return untouched
	case words.ComparableWith(t.terms()):
		return noWords
	}
	return mayBeDone
}

func (t *traces) touches(name string) bool {
	if brief.IsPath(name) {
		return t.touchesFile(name)
	}
	name, _, _ = strings.Cut(name, "(")
	return t.touchesSymbol(name[strings.LastIndexAny(name, ".:#")+1:])
}
