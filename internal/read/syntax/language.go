// Package syntax turns source text into plain facts: what is comment, string and code, and an
// outline of classes, functions and statements. It is the only package that uses cgo.
//
// Scan is cheap and works for every known language. Outline drives a tree-sitter grammar where
// there is one, follows the braces where there is none, and reads only the parts asked for.
package syntax

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

//go:embed languages/*.toml
var languageFiles embed.FS

// Language describes one language. The values come from languages/*.toml.
type Language struct {
	Name string
	// Kin names a language whose files this one can import.
	Kin string
	// Files holds extensions, with their dot, and whole file names, in lower case.
	Files []string
	// Config is set for formats that hold settings, not programs.
	Config bool
	// Sections is set when a line such as [name] heads the lines below it.
	Sections bool
	// Braces is set for a language without a grammar whose outline can be read from its braces.
	Braces bool
	// Semicolons is set when the end of a line never ends a statement.
	Semicolons bool
	// TypeFirst is set when a parameter's name follows its type.
	TypeFirst bool
	// ImplicitReturn is set when a body's last expression is its value.
	ImplicitReturn bool
	// ImplicitSelf is set when a method calls another of its class by the bare name.
	ImplicitSelf bool
	// CapitalFunctions is set when Name(...) is an ordinary call, not a constructor.
	CapitalFunctions bool
	// Imports is set when a file must name the file from which it takes a function.
	Imports bool
	// ErrorValues is set when an error is a value, which reaches the caller only if it is passed on.
	ErrorValues bool
	// FailuresAreErrors is set when a handler for any exception does not catch a failed assertion.
	FailuresAreErrors bool
	// ParseWhole is set when a part of a file cannot be parsed alone.
	ParseWhole bool

	// Decorator is what opens a decorator, annotation or attribute.
	Decorator string
	// TestMarker is an attribute that makes test code of the declaration after it, in any file.
	TestMarker string
	// TestPrefixes start the name of a function that a runner takes for a test without any mark.
	TestPrefixes []string
	// Dialects maps the name of a further grammar with the same node types to its Files.
	Dialects map[string][]string

	Lexicon lexicon
	// Nodes maps a role to the grammar's node types that play it.
	Nodes map[role][]string

	grammar func() *grammar
}

// Family returns the name of the language with which this one can share code, which is mostly its own.
func (l *Language) Family() string { return cmp.Or(l.Kin, l.Name) }

// HasOutline reports whether the language's classes, functions and statements can be read.
func (l *Language) HasOutline() bool { return len(l.Nodes) > 0 || l.Braces }

// lexicon says how a language writes comments and strings.
type lexicon struct {
	LineComments  []string
	BlockComments [][2]string
	// Quotes open and close a string on one line.
	Quotes []string
	// LongStrings and RawStrings are pairs that may span lines; a raw string has no escapes.
	LongStrings, RawStrings [][2]string
	// Interpolations stand before a name inside a string. Only a language without a grammar needs them.
	Interpolations []string
	// SpacedComments is set when a comment marker counts only at the start of a word.
	SpacedComments                           bool
	Docstrings, Heredocs, Regexps, Lifetimes bool
}

// dataFile is one of languageFiles. It is parsed only for a change that has a file in one of its languages.
type dataFile struct {
	text   string
	byFile func() map[string]*Language
}

var dataFiles = sync.OnceValue(func() (all []dataFile) {
	names, _ := fs.Glob(languageFiles, "languages/*.toml")
	for _, name := range names {
		data, _ := languageFiles.ReadFile(name)
		byFile := sync.OnceValue(func() map[string]*Language { return readLanguages(name, data) })
		all = append(all, dataFile{string(data), byFile})
	}
	return all
})

func readLanguages(fileName string, data []byte) map[string]*Language {
	var file struct{ Language []*Language }
	if err := toml.Unmarshal(data, &file); err != nil {
		panic(fmt.Sprintf("embedded %s: %v", fileName, err))
	}
	byFile := map[string]*Language{}
	for _, language := range file.Language {
		register(byFile, language)
		for name, files := range language.Dialects {
			dialect := *language
			dialect.Name = name
			dialect.Files = files
			register(byFile, &dialect)
		}
	}
	return byFile
}

// languageOf returns the language that has an entry among its Files, or nil.
func languageOf(entry string) *Language {
	quoted := `"` + entry + `"`
	for _, file := range dataFiles() {
		if !strings.Contains(file.text, quoted) {
			continue
		}
		if language := file.byFile()[entry]; language != nil {
			return language
		}
	}
	return nil
}

func register(byFile map[string]*Language, l *Language) {
	l.grammar = sync.OnceValue(func() *grammar { return loadGrammar(l.Name, l.Nodes) })
	for _, key := range l.Files {
		byFile[key] = l
	}
}

// Detect returns the language of a file, from its slash-separated path or its #! line, or nil.
func Detect(name, source string) *Language {
	base := strings.ToLower(path.Base(name))
	if language := languageOf(base); language != nil {
		return language
	}
	if language := languageOf(path.Ext(base)); language != nil {
		return language
	}
	if line, _, _ := strings.Cut(source, "\n"); strings.HasPrefix(line, "#!") {
		for word := range strings.FieldsSeq(line) {
			if language := languageOf("#!" + strings.TrimRight(path.Base(word), "0123456789.")); language != nil {
				return language
			}
		}
	}
	return nil
}
