package library

import (
	"strings"
	"testing"

	"onscope/internal/work"
)

func names(uses []Use) string {
	var found []string
	for _, use := range uses {
		found = append(found, use.Name)
	}
	return strings.Join(found, " ")
}

func TestOnlyANewDependencyIsDeclared(t *testing.T) {
	cases := []struct{ path, before, after, want string }{
		{"package.json", `{"dependencies": {"ky": "1"}}`,
			`{"scripts": {"a": "b"}, "dependencies": {"zod": "3"}, "devDependencies": {"ky": "2"}}`, "zod"},
		{"api/requirements-dev.txt", "Flask==2\n", "# tools\nflask>=3\n-r base.txt\nruff[all]~=1\n", "ruff"},
		{"pyproject.toml", "[project]\ndependencies = [\"rich>=1\"]\n",
			"[project]\ndependencies = [\"rich>=2\", \"httpx\"]\n[project.optional-dependencies]\ndev = [\"ruff\"]\n",
			"httpx ruff"},
		{"Cargo.toml", "[dependencies]\n", "[dependencies]\nserde = { version = \"1\" }\n", "serde"},
		{"go.mod", "go 1.24\n", "go 1.25\nrequire (\n\ta.io/b v1.0.0\n\ta.io/c v1.0.0 // indirect\n)\n", "a.io/b"},
		{"Gemfile", "", "gem 'rack', '~> 3'\n", "rack"},
		{"notes.txt", "", "flask==3\n", ""},
	}
	for _, c := range cases {
		if got := names(Declared([]work.File{{Path: c.path, Before: c.before, After: c.after}})); got != c.want {
			t.Errorf("%s declares %q, want %q", c.path, got, c.want)
		}
	}
}

func TestOnlyANewImportCounts(t *testing.T) {
	files := []work.File{
		{Path: "a.py", Before: "import os\n", After: "from httpx.auth import Basic\nfrom . import b\n"},
		{Path: "b.py", After: "import os\n"},
		{Path: "c.ts", After: "import { z } from 'zod'\nimport x from './x'\nimport y from '@/y'\n"},
	}
	if got := names(Imported(files)); got != "httpx zod" {
		t.Errorf("got %q", got)
	}
}

func TestRivals(t *testing.T) {
	if !AreRivals("Gin", "github.com/go-chi/chi/v5") || AreRivals("gin", "gin") || AreRivals("zod", "axios") {
		t.Error("rivals are two different libraries of one line")
	}
}
