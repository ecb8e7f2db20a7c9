package code

import (
	"cmp"
	"slices"

	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Mark is a place on one side that looks like a fault. An exemption may still excuse it.
type Mark struct {
	Side *Side
	Line int
	// Node and Expr are what is at fault, where the detector knows, for the exemptions to look at.
	Node *syntax.Node
	Expr *syntax.Expr
	// Fact is anything else that a detector hands to the exemptions of its own rule.
	Fact any
	// Covers is the lines that the fault explains, where no other rule need speak. It defaults to Line.
	Covers Lines
	Symbol string
	// Text identifies the fault when it is moved, renamed or reformatted. It defaults to the code of Line.
	Text string
	// Quote defaults to the source of Line. With the rule, the path and Symbol it makes the finding's id.
	Quote string
	// QuotesAny is set when each line of Covers would do as the quote, as in a comment of several lines.
	QuotesAny bool
	Message   locale.Message
	// Level is set for a shape that is often innocent.
	Level work.Level
}

// NoteIf returns the mark, as a note if it is often innocent.
func (m Mark) NoteIf(innocent bool) Mark {
	if innocent {
		m.Level = work.Note
	}
	return m
}

// likeness is a way in which an old mark and a new one are the same fault.
type likeness struct{ path, symbol, text bool }

// likenesses has the closest first.
var likenesses = []likeness{
	{path: true, symbol: true, text: true}, // untouched or reformatted
	{symbol: true, text: true},             // moved
	{path: true, symbol: true},             // reworded
	{path: true, text: true},               // renamed
	{symbol: true},                         // moved and reworded
	{text: true},                           // moved and renamed
}

// key is the same for marks that are alike, and empty for one that cannot be like any in this way.
func (l likeness) key(m Mark) string {
	if !l.text && m.Symbol == "" {
		return ""
	}
	// With neither path nor name to go by, only a deleted file is taken to have moved.
	if !l.path && !l.symbol && !m.Side.IsNew() && m.Side.Of.Status != work.Deleted {
		return ""
	}
	key := string(m.Level)
	if l.text {
		key = m.Text
	}
	if l.path {
		key += "\x00" + m.Side.Of.Path
	}
	if l.symbol {
		key += "\x00" + m.Symbol
	}
	return key
}

// Fresh runs find on both sides of every file and returns the marks that the change brought in.
// One old mark accounts for one new mark, so a copy is new. The old sides are read only if there is a candidate.
func (c *Change) Fresh(find func(*Side) []Mark) []Mark {
	marks := c.collect(find, func(f *File) *Side { return f.New })
	if len(marks) == 0 {
		return nil
	}
	old := c.collect(find, func(f *File) *Side { return f.Old })
	for _, like := range likenesses {
		marks, old = cancel(marks, old, like.key)
	}
	return marks
}

func (c *Change) collect(find func(*Side) []Mark, side func(*File) *Side) (marks []Mark) {
	for _, f := range c.Files {
		s := side(f)
		if s.Source == "" || len(f.Hunks) == 0 {
			continue
		}
		for _, m := range find(s) {
			m.Side = s
			m.Text = Squeeze(cmp.Or(m.Text, s.CodeLine(m.Line), s.SourceLine(m.Line)))
			marks = append(marks, m)
		}
	}
	return marks
}

func cancel(marks, old []Mark, key func(Mark) string) (newLeft, oldLeft []Mark) {
	unused := map[string]int{}
	used := map[string]int{}
	for _, m := range old {
		unused[key(m)]++
	}
	delete(unused, "")
	for _, m := range marks {
		if k := key(m); unused[k] > 0 {
			unused[k]--
			used[k]++
		} else {
			newLeft = append(newLeft, m)
		}
	}
	return newLeft, slices.DeleteFunc(old, func(m Mark) bool {
		used[key(m)]--
		return used[key(m)] >= 0
	})
}
