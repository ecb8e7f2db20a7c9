package project

import (
	"go/ast"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// installedTexts start the English of what init writes. Their translations must not change either: Codex's trust
// hangs on the hook lines, and other rules than those installed count as edited.
var installedTexts = []string{
	"onscope was not found, so this session is not guarded",
	"A prompt that starts with `ask:` or `/ask` is a question.",
	"Every prompt is a question, unless",
}

// term is a row of docs/glossary.md.
type term struct {
	traditional, simplified string
	rejected                []string
}

func readGlossary(t *testing.T) []term {
	t.Helper()
	_, rows, _ := strings.Cut(read(t, filepath.Join(repository, "docs", "glossary.md")), "---|\n")
	var terms []term
	for row := range strings.Lines(rows) {
		cells := strings.Split(strings.ReplaceAll(row, " ", ""), "|")
		if len(cells) > 5 && cells[5] != "" {
			terms = append(terms, term{cells[3], cells[4], strings.Split(cells[5], ",")})
		}
	}
	if len(terms) == 0 {
		t.Fatal("the glossary rejects no term")
	}
	return terms
}

func expectGlossaryTerms(t *testing.T, terms []term, place, text string) {
	t.Helper()
	for _, term := range terms {
		for _, word := range term.rejected {
			uses := strings.Count(text, word)
			// 提示 is rejected, but not as the start of 提示詞.
			for _, accepted := range []string{term.traditional, term.simplified} {
				if strings.Contains(accepted, word) {
					uses -= strings.Count(text, accepted)
				}
			}
			if uses > 0 {
				t.Errorf("%s: write %s (%s), not %s", place, term.traditional, term.simplified, word)
			}
		}
	}
}

func TestMessagesKeepToTheGlossary(t *testing.T) {
	terms := readGlossary(t)
	for _, file := range productSource(t) {
		ast.Inspect(file.File, func(node ast.Node) bool {
			call, ok := node.(*ast.CallExpr)
			if !ok || !isTranslation(call) {
				return true
			}
			english := literalText(call.Args[0])
			startsIt := func(start string) bool { return strings.HasPrefix(english, start) }
			if slices.ContainsFunc(installedTexts, startsIt) {
				return false
			}
			for _, arg := range call.Args[1:] {
				expectGlossaryTerms(t, terms, file.place(arg).String(), literalText(arg))
			}
			return false
		})
	}
}

func TestChinesePagesKeepToTheGlossary(t *testing.T) {
	terms := readGlossary(t)
	eachPage(t, func(t *testing.T, path, text string) {
		if strings.Contains(filepath.Base(path), ".zh-") {
			expectGlossaryTerms(t, terms, path, text)
		}
	})
}
