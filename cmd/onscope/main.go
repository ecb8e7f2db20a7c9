// Command onscope keeps a coding agent to what it was asked.
package main

import (
	"os"

	"onscope/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
