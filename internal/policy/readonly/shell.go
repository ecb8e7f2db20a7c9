// Package readonly proves that a command line of Bash, zsh or PowerShell only reads.
// Whatever it cannot prove, it denies.
//
// The line is parsed, never run. Each word becomes what is known of its value, and each
// simple command is looked up in the tables under table/.
package readonly

import (
	"errors"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"onscope/internal/read/shell"
	"onscope/internal/text/locale"
)

// Limits on a command line.
const (
	// MaxLine is the longest line, in bytes, that [Check] reads.
	MaxLine = 32 << 10
	// MaxDepth is how deep wrappers and inner shells may nest.
	MaxDepth = 16
)

// Result says whether a command line is proven read-only, and why.
type Result struct {
	ReadOnly bool
	Reason   locale.Message
}

// Check judges one command line.
func Check(line string) Result { return resultOf(checkLine(line, 0)) }

func resultOf(err error) Result {
	if err != nil {
		// Every error of this package is a Message; anything else still denies.
		return Result{Reason: asIs.With(err)}
	}
	return Result{ReadOnly: true, Reason: onlyReads.With()}
}

// checker holds what is known at one point of a command line.
type checker struct {
	line  string
	depth int
	vars  variables
}

func checkLine(line string, depth int) error {
	if err := checkText(line); err != nil {
		return err
	}
	file, err := shell.Parse(line)
	if errors.Is(err, shell.ErrTooDeep) {
		return tooDeep.With(shell.MaxBrackets)
	}
	if err != nil {
		return unparsable.With(quoted(err.Error()))
	}
	if len(file.Stmts) == 0 {
		return empty.With()
	}
	first := checker{line: line, depth: depth}
	if err := first.script(file); err != nil || len(first.vars.rebound) == 0 {
		return err
	}
	// In a loop, a later assignment reaches an earlier use: go again, trusting no variable that is set twice.
	second := checker{line: line, depth: depth, vars: variables{rebound: first.vars.rebound}}
	return second.script(file)
}

// checkText refuses text that the parser and a real shell may split differently.
func checkText(line string) error {
	if len(line) > MaxLine {
		return tooLong.With(MaxLine >> 10)
	}
	for offset, r := range line {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return controlCharacter.With(r)
		}
		if r == '\n' && strings.HasSuffix(line[:offset], `\`) && !continuesPlainly(line[:offset-1]) {
			return splitWord.With()
		}
	}
	return nil
}

// continuesPlainly reports whether a backslash and a newline after this text fall between two words, outside a comment.
func continuesPlainly(before string) bool {
	last := before[strings.LastIndexByte(before, '\n')+1:]
	if !strings.HasSuffix(last, " ") && !strings.HasSuffix(last, "\t") {
		return false
	}
	for offset := range len(last) {
		startsWord := offset == 0 || strings.IndexByte(" \t;&|()<>`", last[offset-1]) >= 0
		if startsWord && last[offset] == '#' {
			return false
		}
	}
	return true
}

func (c *checker) script(file *syntax.File) error {
	if err := c.statements(file.Stmts); err != nil {
		return err
	}
	return c.vars.checkCounters()
}

func (c *checker) quote(node syntax.Node) string { return quoted(shell.Source(c.line, node)) }
