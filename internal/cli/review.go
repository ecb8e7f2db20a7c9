package cli

import (
	"bufio"
	"fmt"
	"slices"
	"strings"
)

// sayAsking shows that a review is under way, since it may take a minute.
func (a *app) sayAsking(bytes int) { a.warn(askingReviewer.With(kilobytes(bytes))) }

func kilobytes(bytes int) int { return (bytes + 999) / 1000 }

// confirmed asks a question on stderr, and reports whether the answer on stdin is yes.
func (a *app) confirmed(question string) bool {
	fmt.Fprint(a.stderr, question)
	// No answer at all is a no.
	answer, _ := bufio.NewReader(a.stdin).ReadString('\n')
	if !isTerminal(a.stdin) {
		fmt.Fprintln(a.stderr)
	}
	return slices.Contains([]string{"y", "yes", "ｙ", "是"}, strings.ToLower(strings.TrimSpace(answer)))
}
