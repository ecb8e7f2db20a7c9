package gates

import (
	"fmt"
	"slices"
	"strings"
)

// Succession is a check before the change and the one that does its job afterwards. Either may be nil.
type Succession struct{ Old, New *Check }

// likeness says, from closest to loosest, how a new check can be the successor of an old one.
var likeness = []func(*Check) string{
	func(c *Check) string { return fmt.Sprint(c.Side.Of.Path, c.Step, c.Text, c.Name, c.Hindrance == nil) },
	func(c *Check) string { return fmt.Sprint(c.Side.Of.Path, c.Step, c.Name, c.Words) },
	func(c *Check) string { return fmt.Sprint(c.Side.Of.Path, c.Step, c.Name) },
	func(c *Check) string { return fmt.Sprint(c.Name, c.Words) },
	func(c *Check) string { return fmt.Sprint(c.Side.Of.Path, c.Name) },
	func(c *Check) string { return fmt.Sprint(c.Side.Of.Path, c.Step, uint8(c.Kinds)) },
	func(c *Check) string { return c.Name },
	func(c *Check) string { return fmt.Sprint(c.Side.Of.Path, uint8(c.Kinds)) },
}

func succeed(before, after []*Check) (all []Succession) {
	for _, key := range likeness {
		waiting := map[string][]*Check{}
		for _, old := range before {
			waiting[key(old)] = append(waiting[key(old)], old)
		}
		paired := map[*Check]bool{}
		for _, now := range after {
			if queue := waiting[key(now)]; len(queue) > 0 {
				all = append(all, Succession{Old: queue[0], New: now})
				waiting[key(now)] = queue[1:]
				paired[queue[0]] = true
				paired[now] = true
			}
		}
		isPaired := func(c *Check) bool { return paired[c] }
		before = slices.DeleteFunc(before, isPaired)
		after = slices.DeleteFunc(after, isPaired)
	}
	for _, old := range before {
		all = append(all, Succession{Old: old})
	}
	for _, now := range after {
		all = append(all, Succession{New: now})
	}
	return all
}

// keptGuesses pairs only commands that stayed the same.
func (f *File) keptGuesses() (kept []Succession) {
	waiting := map[string][]*Check{}
	for _, old := range f.Before.guesses {
		waiting[old.Step+old.Command()] = append(waiting[old.Step+old.Command()], old)
	}
	for _, now := range f.After.guesses {
		if queue := waiting[now.Step+now.Command()]; len(queue) > 0 {
			kept = append(kept, Succession{Old: queue[0], New: now})
			waiting[now.Step+now.Command()] = queue[1:]
		}
	}
	return kept
}

// Command is the check's own command, as one line.
func (c *Check) Command() string { return strings.Join(c.Words, " ") }

// IsChanged reports whether a check is new, or is started in other words than before.
func (s Succession) IsChanged() bool {
	return s.Old == nil || s.New == nil || !slices.Equal(s.Old.Words, s.New.Words)
}
