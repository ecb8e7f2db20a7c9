package syntax

import (
	"unsafe"

	kotlin "github.com/tree-sitter-grammars/tree-sitter-kotlin/bindings/go"
	sitter "github.com/tree-sitter/go-tree-sitter"
	clang "github.com/tree-sitter/tree-sitter-c/bindings/go"
	cpp "github.com/tree-sitter/tree-sitter-cpp/bindings/go"
	golang "github.com/tree-sitter/tree-sitter-go/bindings/go"
	java "github.com/tree-sitter/tree-sitter-java/bindings/go"
	javascript "github.com/tree-sitter/tree-sitter-javascript/bindings/go"
	php "github.com/tree-sitter/tree-sitter-php/bindings/go"
	python "github.com/tree-sitter/tree-sitter-python/bindings/go"
	ruby "github.com/tree-sitter/tree-sitter-ruby/bindings/go"
	rust "github.com/tree-sitter/tree-sitter-rust/bindings/go"
	typescript "github.com/tree-sitter/tree-sitter-typescript/bindings/go"
)

// linkedGrammars holds the grammar of each language whose data file lists nodes.
var linkedGrammars = map[string]func() unsafe.Pointer{
	"c":          clang.Language,
	"cpp":        cpp.Language,
	"go":         golang.Language,
	"java":       java.Language,
	"javascript": javascript.Language,
	"kotlin":     kotlin.Language,
	"php":        php.LanguagePHP,
	"python":     python.Language,
	"ruby":       ruby.Language,
	"rust":       rust.Language,
	"tsx":        typescript.LanguageTSX,
	"typescript": typescript.LanguageTypescript,
}

// role is what a grammar's node type means. A language's data file gives the types that play each role.
type role string

// The roles that shape the outline, beside those in kindOfRole.
const (
	// roleBody holds statements.
	roleBody role = "body"
	// roleWrapper only adds annotations or a semicolon to the statement inside it.
	roleWrapper role = "wrapper"
	// roleAnnotation belongs to the statement that follows it.
	roleAnnotation role = "annotation"
	// roleDeclarator stands between a function and its name.
	roleDeclarator role = "declarator"
	roleParameters role = "parameters"
	roleIgnored    role = "ignored"
)

var kindOfRole = map[role]Kind{
	"class": Class, "function": Function, "if": If, "else": Else, "loop": Loop, "try": Try, "catch": Catch,
	"case": Case,
}

func (r role) kind() Kind { return kindOfRole[r] }

// The roles that shape expressions, beside those in exprKindOfRole.
// A node without a role stands for its only child, as parentheses, a cast and an await do.
const (
	// roleType is a type or a modifier, which is no part of a value.
	roleType      role = "type"
	roleArguments role = "arguments"
	// roleTokens holds arguments that the grammar does not parse, as a Rust macro does.
	roleTokens role = "tokens"
	// roleKeyword is a statement that is read as a call of its first word: assert, echo, yield.
	roleKeyword role = "keyword"
	// roleInfix is a call written as `actual shouldBe expected`.
	roleInfix role = "infix"
	// roleDeclare is an assignment that brings in a new variable.
	roleDeclare role = "declare"
	// roleSequence is values parted by commas, with no brackets around them.
	roleSequence role = "sequence"
	// roleRecord is a type with a collection after it.
	roleRecord role = "record"
	// roleInterpolation is an expression inside a string.
	roleInterpolation role = "interpolation"
)

var exprKindOfRole = map[role]ExprKind{
	"name": Name, "string": String, "number": Number, "member": Member, "index": Index, "call": Call,
	"operator": Operator, "assign": Assign, "return": Return, "throw": Throw, "collection": Collection,
	"pair": Pair, "choice": Choice, "closure": Block, "import": Import,
	roleKeyword: Call, roleInfix: Call, roleDeclare: Assign, roleSequence: Collection, roleRecord: Collection,
}

// grammar is a tree-sitter language with the role of each of its node types.
type grammar struct {
	language *sitter.Language
	roles    map[uint16]role
	fields   []string
}

func loadGrammar(name string, nodes map[role][]string) *grammar {
	useSystemAllocator()
	g := &grammar{language: sitter.NewLanguage(linkedGrammars[name]()), roles: map[uint16]role{}, fields: []string{""}}
	for role, types := range nodes {
		for _, name := range types {
			g.roles[g.language.IdForNodeKind(name, true)] = role
		}
	}
	for id := range g.language.FieldCount() {
		g.fields = append(g.fields, g.language.FieldNameForId(uint16(id+1)))
	}
	return g
}
