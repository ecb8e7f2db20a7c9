package library

import (
	"testing"

	"onscope/internal/work"
)

func FuzzManifestsAndImports(f *testing.F) {
	f.Add("package.json", `{"dependencies": {"left-pad": "1"}}`)
	f.Add("requirements.txt", "requests[socks]>=2 # why\r\n-r other.txt\n")
	f.Add("pyproject.toml", "[project]\ndependencies = [\"httpx\"]\n")
	f.Add("go.mod", "require (\n\texample.com/a/v2 v2.0.0\n)\n")
	f.Add("pom.xml", "<project><dependencies><dependency><artifactId>junit</artifactId></dependency></dependencies>")
	f.Add("Gemfile", "gem 'rails'\n")
	f.Add("a.py", "import os, yaml\nfrom a.b import c\n")
	f.Add("a.ts", "import x from '@a/b/c'\nconst y = require('y')\n")
	f.Fuzz(func(t *testing.T, path, text string) {
		untouched := []work.File{{Path: path, Status: work.Modified, Before: text, After: text}}
		if uses := append(Declared(untouched), Imported(untouched)...); len(uses) > 0 {
			t.Errorf("a file that did not change adds %+v", uses)
		}
	})
}
