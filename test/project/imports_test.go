package project

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers are the folders of internal/, from the top down, as docs/architecture.md draws them.
var layers = []string{
	"cli", "command", "proof", "guard", "judge", "report", "check", "policy",
	"agent", "store", "evidence", "work", "read", "system", "text",
}

func TestFoldersImportOnlyFromBelow(t *testing.T) {
	for pkg, imports := range importGraph(t) {
		own := layerOf(pkg)
		if own < 0 {
			t.Errorf("internal/%s is in none of the layers", pkg)
		}
		for _, imported := range imports {
			below, internal := strings.CutPrefix(imported, "internal/")
			if internal && layerOf(below) < own {
				t.Errorf("%s imports %s, which is above it", pkg, below)
			}
		}
	}
}

func layerOf(pkg string) int {
	folder, _, _ := strings.Cut(pkg, "/")
	return slices.Index(layers, folder)
}

func TestThePureCoreReachesNoInputOrOutput(t *testing.T) {
	pure := whole(`(check|policy|work)(/.*)?`)
	impure := whole(`os|os/.*|net|net/http|syscall|internal/(agent|store|evidence|system)(/.*)?`)
	graph := importGraph(t)
	for pkg := range graph {
		if !pure.MatchString(pkg) {
			continue
		}
		if chain := chainTo(graph, pkg, impure); chain != nil {
			t.Errorf("%s must be pure, but imports %s", pkg, strings.Join(chain, ", which imports "))
		}
	}
}

// chainTo returns the imports by which a package reaches one that matches, directly or not, or nil.
func chainTo(graph map[string][]string, pkg string, target *regexp.Regexp) []string {
	for _, imported := range graph[pkg] {
		if target.MatchString(imported) {
			return []string{imported}
		}
		if below, internal := strings.CutPrefix(imported, "internal/"); internal {
			if rest := chainTo(graph, below, target); rest != nil {
				return append([]string{imported}, rest...)
			}
		}
	}
	return nil
}

func TestSomePackagesHaveFewImporters(t *testing.T) {
	rules := []struct{ imported, onlyBy, reason string }{
		{`C|.*tree-sitter.*`, `read/syntax`, "syntax is the only cgo package"},
		{`internal/agent/(claude|codex|gemini|cursor|copilot|opencode)(/.*)?`, `agent/clients`,
			"a client is reached through agent/clients"},
		{`github.com/spf13/.*`, `cli`, "only the command line knows cobra"},
		{`testing|test/.*|internal/.*test/.*|internal/.*[a-z]test`, `.*[a-z]test`, "the product links no test code"},
	}
	for pkg, imports := range importGraph(t) {
		for _, rule := range rules {
			at := slices.IndexFunc(imports, whole(rule.imported).MatchString)
			if at >= 0 && !whole(rule.onlyBy).MatchString(pkg) {
				t.Errorf("%s imports %s, but %s", pkg, imports[at], rule.reason)
			}
		}
	}
}

// importGraph maps each package, named by its path below internal/, to what it imports.
func importGraph(t *testing.T) map[string][]string {
	graph := map[string][]string{}
	for _, file := range productSource(t) {
		imports := graph[file.pkg]
		for _, spec := range file.Imports {
			path := strings.TrimPrefix(strings.Trim(spec.Path.Value, `"`), "onscope/")
			if !slices.Contains(imports, path) {
				imports = append(imports, path)
			}
		}
		graph[file.pkg] = imports
	}
	return graph
}

func whole(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(` + pattern + `)$`) }

func TestOnlyItsAdapterNamesAClient(t *testing.T) {
	name := regexp.MustCompile(`(?i:claude|codex|gemini|copilot|opencode)|PreToolUse|apply_patch|run_shell_command|^"(Bash|Edit|WebFetch)"$`)
	adapter := whole(`agent/[a-z]+(/.*)?`)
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
