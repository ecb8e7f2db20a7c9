// Package cli is the command line: one file a command, which turns flags into calls and a result into an exit code.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"onscope/internal/system/version"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

// exitCode ends a command, without a message, when returned as its error.
type exitCode int

// The exit codes of the public interface.
const (
	exitClean     exitCode = 0
	exitOpen      exitCode = 1
	exitNoVerdict exitCode = 2
	exitDisclosed exitCode = 3
)

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// commands holds the constructors that each command's file registers.
var commands []func(*app) *cobra.Command

func register(constructor func(*app) *cobra.Command) { commands = append(commands, constructor) }

// Main runs one command line, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := newApp(stdin, stdout, stderr)
	root := a.root()
	root.SetArgs(args)
	var code exitCode
	if err := root.ExecuteContext(context.Background()); err != nil && !errors.As(err, &code) {
		message := "onscope: " + plain.Block(locale.Explain(err, a.locale))
		fmt.Fprintln(stderr, plain.Wrap(message, terminalWidth(stderr), "  "))
		return int(exitNoVerdict)
	}
	return int(code)
}

// Tree returns the command tree in one language, for generating manual pages.
func Tree(l locale.Locale) *cobra.Command {
	a := &app{stdout: io.Discard, stderr: io.Discard, locale: l}
	return a.root()
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:           "onscope",
		Short:         a.say(rootSummary),
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	for _, constructor := range commands {
		root.AddCommand(constructor(a))
	}
	a.translateHelp(root)
	return root
}
