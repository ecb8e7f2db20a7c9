package record

import (
	"slices"
	"testing"

	"onscope/internal/work"
)

func FuzzTaskFiles(f *testing.F) {
	f.Add("Makefile", "test: build \\\n  lint\n\t@$(GO) test ./... # all\nX := 1\n", "make test")
	f.Add("package.json", `{"scripts": {"test": "npm run unit", "unit": "jest && npm test"}}`, "npm test")
	f.Add("Taskfile.yml", "tasks:\n  test:\n    deps: [unit]\n    cmds: [pytest]\n", "task test")
	f.Fuzz(func(t *testing.T, name, text, line string) {
		project := readTasks(work.FileTree{name: text})
		for script := range project.scripts {
			if script.name != "" && !slices.Contains(project.lines, startLine(script)) {
				t.Errorf("no line starts %+v", script)
			}
		}
		// Tasks that start each other must not make this loop.
		for _, step := range Steps(line) {
			project.resolve(step, map[task]bool{})
		}
	})
}
