// Command onscope keeps a coding agent to what it was asked.
package main

import (
	"os"
	"runtime"

	"onscope/internal/cli"
	"onscope/internal/guard"
)

func main() {
	// The hook runs on every tool call, so it skips the command line's set-up.
	if len(os.Args) > 2 && os.Args[1] == "hook" && os.Args[2] != "--help" && os.Args[2] != "-h" {
		reserveStack(false)
		os.Exit(guard.Main(os.Args[2:], os.Stdin, os.Stdout, os.Stderr))
	}
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// reserveStack grows the stack once, while it is shallow. Each later growth would read the binary's tables for
// every function on it, and paging those in is a good part of what a tool call costs.
//
//go:noinline
func reserveStack(touch bool) {
	// The frame is reserved on entry, and its pages stay untouched.
	if touch {
		var frame [48 << 10]byte
		runtime.KeepAlive(&frame)
	}
}
