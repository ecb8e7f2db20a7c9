package project

import (
	"go/ast"
	"regexp"
	"strings"
	"testing"
)

// TestImports enforces the rules of docs/architecture.md. Packages are named by their path below internal/.
func TestImports(t *testing.T) {
	const clients = `agent/(claude|codex|gemini|cursor|copilot)(/.*)?`
	rules := []struct{ reason, importer, imported, unlessImporter, unlessImported string }{
		{reason: "syntax is the only cgo package", importer: `.*`, imported: `C|.*tree-sitter.*`, unlessImporter: `syntax`},
		{reason: "work holds only types", importer: `work`, imported: `internal/.*`, unlessImported: `internal/locale`},
		{reason: "rules import work, never check", importer: `check/.*`, imported: `internal/check`},
		{reason: "the rules and the policy are pure", importer: `(check|policy)(/.*)?`,
			imported: `os|os/exec|net|net/http|internal/(agent|change|git|guard|journal|report|review|session|userdirs)(/.*)?`},
		{reason: "a client is reached through agent/clients", importer: `.*`, imported: `internal/` + clients, unlessImporter: `agent/clients|clienttest|agent/claude/plugin`},
		{reason: "only main and the tools call the command line", importer: `.*`, imported: `internal/cli`},
		{reason: "only the command line knows cobra", importer: `.*`, imported: `github.com/spf13/.*`, unlessImporter: `cli`},
		{reason: "the product links no test code", importer: `.*`, imported: `testing|internal/(clienttest|agent/agenttest)`, unlessImporter: `clienttest|agent/agenttest`},
	}
	source := productSource(t)
	for _, rule := range rules {
		importer, imported := whole(rule.importer), whole(rule.imported)
		unlessImporter, unlessImported := whole(rule.unlessImporter), whole(rule.unlessImported)
		for _, file := range source {
			if !importer.MatchString(file.pkg) || unlessImporter.MatchString(file.pkg) {
				continue
			}
			for _, spec := range file.Imports {
				path := strings.TrimPrefix(strings.Trim(spec.Path.Value, `"`), "onscope/")
				if imported.MatchString(path) && !unlessImported.MatchString(path) {
					t.Errorf("%s: imports %s, but %s", file.place(spec), path, rule.reason)
				}
			}
		}
	}
}

func whole(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(` + pattern + `)$`) }

func TestOnlyItsAdapterNamesAClient(t *testing.T) {
	name := regexp.MustCompile(`(?i:claude|codex|gemini|copilot)|PreToolUse|apply_patch|run_shell_command|^"(Bash|Edit|WebFetch)"$`)
	adapter := whole(`agent/[a-z]+(/.*)?|clienttest`)
	for _, file := range productSource(t) {
		if adapter.MatchString(file.pkg) {
			continue
		}
		ast.Inspect(file.File, func(node ast.Node) bool {
			var text string
			switch node := node.(type) {
			case *ast.Ident:
				text = node.Name
			case *ast.BasicLit:
				text = node.Value
			}
			if name.MatchString(text) {
				t.Errorf("%s: %s belongs in internal/agent/NAME", file.place(node), name.FindString(text))
			}
			return true
		})
	}
}
