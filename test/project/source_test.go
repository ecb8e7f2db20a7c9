// Package project tests what must hold across the whole source tree and its manual.
package project

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

const repository = "../.."

// sourceFile is one file of the product, with its package's path below internal/.
type sourceFile struct {
	*ast.File
	pkg       string
	positions *token.FileSet
}

func (f sourceFile) place(node ast.Node) token.Position { return f.positions.Position(node.Pos()) }

func productSource(t *testing.T) []sourceFile {
	t.Helper()
	var (
		found     []sourceFile
		positions = token.NewFileSet()
		root      = filepath.Join(repository, "internal")
	)
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "testdata") {
			return err
		}
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		pkg, _ := filepath.Rel(root, filepath.Dir(path))
		found = append(found, sourceFile{file, filepath.ToSlash(pkg), positions})
		return err
	})
	if err != nil || len(found) == 0 {
		t.Fatalf("reading the source: %d files, %v", len(found), err)
	}
	return found
}
