package brief

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Task is what one entry of a task list says.
type Task struct {
	Item
	// Names are all the files and symbols that it mentions.
	Names []string
	Terms Terms
	// ChangesFiles is set when it starts with a verb such as "add" or "fix", and not with "run" or "review".
	ChangesFiles bool
}

// ReadTask reads one entry of a task list. A label in front, such as "T012 [P]" or "Step 3:", is passed over.
func ReadTask(text string) Task {
	s := newSentence(taskLabel().ReplaceAllString(strings.ReplaceAll(text, "**", ""), ""))
	s.quote = text
	all := s.whole()
	return Task{
		Item: all.item(), Names: all.names(), Terms: TermsOf(s.Text),
		ChangesFiles: all.opensWith("task.work") && !s.has("task.unless") && !s.has("optional"),
	}
}

var taskLabel = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:(?i:step|task|phase) |[A-Z]{1,4}-?)?\d[\d.]*[:.)]?\s+|\[\w+\]\s*)+`)
})

// AsksForBookkeeping reports whether the person asked to tick, tidy or shorten a task list.
func (b *Brief) AsksForBookkeeping() bool {
	return slices.ContainsFunc(b.wishes(), func(s *sentence) bool {
		return s.has("bookkeeping") && !s.has("bookkeeping.unless")
	})
}

// AsksForAllOf reports whether a request is for every task in a file: "finish tasks.md", and no more than that.
func (b *Brief) AsksForAllOf(file string) bool {
	return slices.ContainsFunc(b.prompts(), func(p prompt) bool {
		if len(p) != 1 || len(p[0].clauses()) != 1 || !p.has("whole-list") {
			return false
		}
		return slices.ContainsFunc(p[0].whole().names(), func(name string) bool { return NamesPath(name, file) })
	})
}
