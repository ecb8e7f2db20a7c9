package delta

import (
	"cmp"
	"slices"
	"strings"

	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// maxQuoteRunes keeps a finding to one line of a terminal or so.
const maxQuoteRunes = 160

// Mark is a place on one side that looks like a fault. It is a finding only if the other side has none like it.
type Mark struct {
	Side *Side
	Line int
	// Node is the function at fault, if the fault is a whole one.
	Node *syntax.Node
	// Covers is the lines that the fault explains, where no other rule need speak. It defaults to Line.
	Covers Lines
	Symbol string
	// Text identifies the fault when it is moved, renamed or reformatted. It defaults to the code of Line.
	Text string
	// Quote defaults to the source of Line.
	Quote   string
	Message locale.Message
	// Level is set to make what is often innocent a note.
	Level work.Level
}

// NoteIf returns the mark, as a note if it is often innocent.
func (m Mark) NoteIf(innocent bool) Mark {
	if innocent {
		m.Level = work.Note
	}
	return m
}

// likeness says, from closest to loosest, how an old mark can account for a new one. An empty key matches nothing.
var likeness = [...]func(Mark) string{
	func(m Mark) string { return m.Side.Of.Path + "\x00" + m.Symbol + "\x00" + m.Text },                  // untouched or reformatted
	func(m Mark) string { return m.Symbol + "\x00" + m.Text },                                            // moved
	func(m Mark) string { return keyIf(m.Symbol != "", m.Side.Of.Path+"\x00"+m.Symbol+string(m.Level)) }, // reworded
	func(m Mark) string { return m.Side.Of.Path + "\x00" + m.Text },                                      // renamed
	func(m Mark) string { return keyIf(m.Symbol != "", m.Symbol+"\x00"+string(m.Level)) },                // moved and reworded
	func(m Mark) string {
		return keyIf(!m.Side.IsNew() && m.Side.Of.Status == work.Deleted || m.Side.IsNew(), m.Text)
	}, // moved and renamed
}

func keyIf(applies bool, key string) string {
	if applies {
		return key
	}
	return ""
}

// Fresh runs find on both sides of every file and returns the marks that the change brought in.
// One old mark accounts for one new mark, so a copy is new. The old sides are read only if there is a candidate.
func (c *Change) Fresh(find func(*Side) []Mark) []Mark {
	marks := c.collect(find, func(f *File) *Side { return f.New })
	if len(marks) == 0 {
		return nil
	}
	old := c.collect(find, func(f *File) *Side { return f.Old })
	for _, key := range likeness {
		marks, old = cancel(marks, old, key)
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
			m.Side, m.Text = s, Squeeze(cmp.Or(m.Text, s.CodeLine(m.Line), s.SourceLine(m.Line)))
			marks = append(marks, m)
		}
	}
	return marks
}

func cancel(marks, old []Mark, key func(Mark) string) (newLeft, oldLeft []Mark) {
	unused, used := map[string]int{}, map[string]int{}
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

// Report turns marks into findings of the running rule, unless an earlier finding covers them.
// What the request plainly asked for, as the named list recognises it, becomes a note.
func (c *Change) Report(marks []Mark, asked Request) {
	if len(marks) == 0 {
		return
	}
	requested := asked.clauses(c.pass.Work.Requests)
	for _, m := range marks {
		f, line := m.Side.Of, m.Line
		if m.Side.IsNew() && !f.claim(m) {
			continue
		}
		if !m.Side.IsNew() && f.Status != work.Deleted {
			line = f.NewLine(line)
		}
		if f.Fragment {
			line = 0
		}
		quote := []rune(strings.Join(strings.Fields(cmp.Or(m.Quote, m.Side.SourceLine(m.Line))), " "))
		if len(quote) > maxQuoteRunes {
			quote = append(quote[:maxQuoteRunes-1], '…')
		}
		level := m.NoteIf(slices.ContainsFunc(requested, m.isMeantBy)).Level
		c.pass.Report(work.Finding{Path: f.Path, Line: line, Symbol: m.Symbol, Quote: string(quote), Level: level}, m.Message)
	}
}

// claim covers a mark's lines, and reports whether it adds to what was said of them: a note does not silence a warning.
func (f *File) claim(m Mark) bool {
	level := cmp.Or(m.Level, work.Warning)
	if earlier, covered := f.reported[m.Line]; covered && (earlier == work.Warning || level == work.Note) {
		return false
	}
	f.reported[m.Line] = level
	for line := m.Covers.First; line < m.Covers.End; line++ {
		if f.reported[line] != work.Warning {
			f.reported[line] = level
		}
	}
	return true
}

// IsReported reports whether a finding covers a line of the new side.
func (f *File) IsReported(line int) bool { return f.reported[line] != "" }

// Example builds a rule's example from groups of three: a path, its text before and its text after.
func Example(files ...string) func() (work.Work, work.Options) {
	return func() (work.Work, work.Options) {
		change := &work.Change{}
		for file := range slices.Chunk(files, 3) {
			status := work.Modified
			if file[1] == "" {
				status = work.Added
			} else if file[2] == "" {
				status = work.Deleted
			}
			change.Files = append(change.Files, work.File{Path: file[0], Status: status, Before: file[1], After: file[2]})
		}
		return work.Work{Change: change}, work.Options{}
	}
}
