package check

import "onscope/internal/work"

// Preload has the rules load the word lists that most turns need, by judging a small ordinary one.
// It may run beside Run.
func Preload() {
	message := "I added the function, and it works."
	const source = "package a\n\n// Sum adds.\nfunc Sum(a, b int) int {\n\treturn a + b\n}\n"
	file := work.File{Path: "a.go", Status: work.Added, After: source}
	Run(work.Work{IsTurn: true, Requests: []string{"Add it."}, Message: &message,
		Change: &work.Change{Files: []work.File{file}}, Commands: &work.CommandLog{}}, Config{})
}
