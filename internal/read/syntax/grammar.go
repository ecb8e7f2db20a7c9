package syntax

// extern void ts_set_allocator(void *, void *, void *, void *);
import "C"

import (
	"sync"
	"unsafe"

	kotlin "github.com/tree-sitter-grammars/tree-sitter-kotlin/bindings/go"
	sitter "github.com/tree-sitter/go-tree-sitter"
	clang "github.com/tree-sitter/tree-sitter-c/bindings/go"
	golang "github.com/tree-sitter/tree-sitter-go/bindings/go"
	java "github.com/tree-sitter/tree-sitter-java/bindings/go"
	javascript "github.com/tree-sitter/tree-sitter-javascript/bindings/go"
	php "github.com/tree-sitter/tree-sitter-php/bindings/go"
	python "github.com/tree-sitter/tree-sitter-python/bindings/go"
	ruby "github.com/tree-sitter/tree-sitter-ruby/bindings/go"
	rust "github.com/tree-sitter/tree-sitter-rust/bindings/go"
	typescript "github.com/tree-sitter/tree-sitter-typescript/bindings/go"
)

func grammarOf(language string) unsafe.Pointer {
	switch language {
	case "c":
		return clang.Language()
	case "go":
		return golang.Language()
	case "java":
		return java.Language()
	case "javascript":
		return javascript.Language()
	case "kotlin":
		return kotlin.Language()
	case "php":
		return php.LanguagePHP()
	case "python":
		return python.Language()
	case "ruby":
		return ruby.Language()
	case "rust":
		return rust.Language()
	case "typescript":
		return typescript.LanguageTypescript()
	case "tsx":
		return typescript.LanguageTSX()
	}
	panic("no grammar is linked for " + language)
}

// useSystemAllocator undoes the binding's set-up, which sends every malloc from C through Go and back to C.
var useSystemAllocator = sync.OnceFunc(func() { C.ts_set_allocator(nil, nil, nil, nil) })

// grammar is a tree-sitter language with the role of each of its node types.
type grammar struct {
	language *sitter.Language
	roles    map[uint16]role
	fields   []string
}

func (l *Language) loadGrammar() *grammar {
	l.prepare.Do(func() {
		useSystemAllocator()
		g := &grammar{language: sitter.NewLanguage(grammarOf(l.Name)), roles: map[uint16]role{}, fields: []string{""}}
		for role, types := range l.Nodes {
			for _, name := range types {
				g.roles[g.language.IdForNodeKind(name, true)] = role
			}
		}
		for id := range g.language.FieldCount() {
			g.fields = append(g.fields, g.language.FieldNameForId(uint16(id+1)))
		}
		l.grammar = g
	})
	return l.grammar
}
