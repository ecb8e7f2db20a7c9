// The process is too short-lived to follow a change in its share of the CPU.
//go:debug updatemaxprocs=0

// Command onscope keeps a coding agent to what it was asked.
package main

import (
	"os"

	"onscope/internal/cli"
	"onscope/internal/guard"
	_ "onscope/internal/system/stack" // It makes every start cheaper.
)

func main() {
	// The hook runs on every tool call, so it skips the command line's set-up.
	if len(os.Args) > 2 && os.Args[1] == "hook" && os.Args[2] != "--help" && os.Args[2] != "-h" {
		os.Exit(guard.Main(os.Args[2:], os.Stdin, os.Stdout, os.Stderr))
	}
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
