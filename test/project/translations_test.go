package project

import (
	"go/ast"
	"go/token"
	"maps"
	"regexp"
	"strconv"
	"testing"
)

var formatVerb = regexp.MustCompile(`%[-+# 0-9.]*(?:\[(\d+)\])?([a-zA-Z%])`)

// go vet cannot see through locale.T, so a translation with the wrong verbs would show only in its own locale.
func TestTranslationsTakeTheSameArguments(t *testing.T) {
	count := 0
	for _, file := range productSource(t) {
		ast.Inspect(file.File, func(node ast.Node) bool {
			call, ok := node.(*ast.CallExpr)
			if !ok || !isTranslation(call) {
				return true
			}
			count++
			english := literalText(call.Args[0])
			for _, arg := range call.Args[1:] {
				if text := literalText(arg); !maps.Equal(argumentsOf(text), argumentsOf(english)) || (text == "") != (english == "") {
					t.Errorf("%s: %q does not match %q", file.place(arg), text, english)
				}
			}
			return true
		})
	}
	if count == 0 {
		t.Fatal("found no translations")
	}
}

func isTranslation(call *ast.CallExpr) bool {
	function, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || function.Sel.Name != "T" {
		return false
	}
	pkg, ok := function.X.(*ast.Ident)
	return ok && pkg.Name == "locale"
}

// literalText joins the string literals of an expression.
func literalText(expression ast.Expr) (text string) {
	ast.Inspect(expression, func(node ast.Node) bool {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			part, _ := strconv.Unquote(literal.Value)
			text += part
		}
		return true
	})
	return text
}

// argumentsOf maps each argument of a format to whether it is a number. Locales may quote text in their own way.
func argumentsOf(format string) map[int]bool {
	arguments, position := map[int]bool{}, 0
	for _, verb := range formatVerb.FindAllStringSubmatch(format, -1) {
		if verb[2] == "%" {
			continue
		}
		if position++; verb[1] != "" {
			position, _ = strconv.Atoi(verb[1])
		}
		arguments[position] = verb[2] == "d" || verb[2] == "f"
	}
	return arguments
}
