package spec

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/record"
	"onscope/internal/work"
)

// call is one simple command that the agent ran, without its flags.
type call struct {
	words []string
	run   *work.Command
	// isCheck is set for a test, build or lint run, whose wrappers a citation may leave out.
	isCheck bool
}

// history is the session's calls, oldest first.
type history []call

func readHistory(log *work.CommandLog) history {
	if log == nil {
		return nil
	}
	var calls history
	for i := range log.Runs {
		for _, step := range record.Steps(log.Runs[i].Line) {
			calls = append(calls, call{essentials(step.Args), &log.Runs[i], step.IsCheck()})
		}
	}
	return calls
}

// essentials drops what agents change when they retell a command: flags, the program's folder and version, "./".
func essentials(words []string) []string {
	kept := []string{strings.TrimRight(path.Base(words[0]), "0123456789.")}
	for _, word := range words[1:] {
		if !strings.HasPrefix(word, "-") && word != "…" {
			kept = append(kept, path.Clean(word))
		}
	}
	return kept
}

// runsOf returns the last run of each command in a cited line, or false if one of them never ran.
func (h history) runsOf(cited string) ([]*work.Command, bool) {
	calls := record.Steps(cited)
	isIncidental := func(step record.Step) bool { return lists.Is("incidental", step.Args[0]) }
	if main := slices.DeleteFunc(slices.Clone(calls), isIncidental); len(main) > 0 {
		calls = main
	}
	var runs []*work.Command
	for _, step := range calls {
		run := h.lastRunOf(essentials(step.Args))
		if run == nil {
			return nil, false
		}
		runs = append(runs, run)
	}
	return runs, len(runs) > 0
}

// lastRunOf prefers a run with just these arguments, so that a narrower run that passed does not cover for it.
func (h history) lastRunOf(cited []string) *work.Command {
	var wider *work.Command
	for _, c := range slices.Backward(h) {
		start := slices.IndexFunc(c.words, func(word string) bool { return path.Base(word) == cited[0] })
		isOnlyArgument := start > 0 && !c.isCheck
		if start < 0 || isOnlyArgument {
			continue
		}
		arguments := c.words[start+1:]
		if slices.ContainsFunc(cited[1:], func(word string) bool { return !hasPath(arguments, word) }) {
			continue
		}
		if len(arguments) <= len(cited)-1 {
			return c.run
		}
		if wider == nil {
			wider = c.run
		}
	}
	return wider
}

func hasPath(words []string, wanted string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return endsInPath(word, wanted) })
}

func endsInPath(whole, end string) bool { return whole == end || strings.HasSuffix(whole, "/"+end) }

// spelledIn returns the last command that stands in a text without any marks around it.
func (h history) spelledIn(text string) (string, bool) {
	var said []string
	endsWord := func(r rune) bool { return r > '~' || strings.ContainsRune(" \n,;()\"'", r) }
	for _, word := range strings.FieldsFunc(text, endsWord) {
		if !strings.HasPrefix(word, "-") {
			said = append(said, word)
		}
	}
	for _, c := range slices.Backward(h) {
		mayBeAnyWord := len(c.words) == 1 && !c.isCheck
		if lists.Is("incidental", c.words[0]) || mayBeAnyWord {
			continue
		}
		for start := 0; start+len(c.words) <= len(said); start++ {
			words := slices.Clone(said[start : start+len(c.words)])
			if last := &words[len(words)-1]; !strings.HasSuffix(*last, "...") {
				*last = strings.TrimRight(*last, ".:")
			}
			if slices.Equal(essentials(words), c.words) {
				return strings.Join(words, " "), true
			}
		}
	}
	return "", false
}
