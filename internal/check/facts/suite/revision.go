package suite

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
	"onscope/internal/work"
)

// MaxRevised is how many assertions a test may lose or gain and still be compared. Past it, the test was rewritten.
const MaxRevised = 40

// Suite is what a change did to the tests that were there before it.
type Suite struct {
	// Revisions are the tests that are still there and changed, and Lost those of which no trace is left in their file.
	Revisions []*Revision
	Lost      []*Test
	// Current are the tests that the change touches, as they now are, and Gained those that it adds to an old file.
	Current, Gained []*Test
}

// Revision is one test before and after.
type Revision struct {
	Old, New *Test
	// Kept are the assertions that read as they did. Removed and Added are those that only one version has.
	Kept           []Pair
	Removed, Added []*Assertion
}

// Pair is an assertion before and after.
type Pair struct{ Old, New *Assertion }

// Of returns the facts that the rules of a pass share.
func Of(p *work.Pass) *Suite { return work.Shared(p, read) }

func read(p *work.Pass) *Suite {
	s := &Suite{}
	for _, f := range code.Of(p).Files {
		current := Touched(f.New)
		s.Current = append(s.Current, current...)
		if f.Old.Source != "" {
			s.pair(f, current)
			s.pairHelpers(f)
			s.pairReaders(f)
		}
	}
	return s
}

func (s *Suite) pair(f *code.File, current []*Test) {
	byName := map[string][]*Test{}
	for _, now := range current {
		byName[now.Name] = append(byName[now.Name], now)
	}
	earlier := Touched(f.Old)
	count := map[string]int{}
	for _, old := range earlier {
		count[old.Name]++
	}
	for _, now := range current {
		if count[now.Name] == 0 && now.Side.IsChanged(now.Node.Line) {
			s.Gained = append(s.Gained, now)
		}
	}
	for _, old := range earlier {
		now := successor(f, old, byName[old.Name], count[old.Name])
		switch {
		case now == nil && f.Old.IsChanged(old.Node.Line):
			s.Lost = append(s.Lost, old)
		case now == nil || now.Body.Broken || len(old.ChangedLines())+len(now.ChangedLines()) == 0:
		default:
			s.revise(old, now)
		}
	}
}

func (s *Suite) revise(old, now *Test) {
	if r := compare(old, now); max(len(r.Removed), len(r.Added)) <= MaxRevised {
		s.Revisions = append(s.Revisions, r)
	}
}

// successor finds a test by its name or, if that is new or shared, by the lines of its body that stayed.
func successor(f *code.File, old *Test, namesakes []*Test, oldNamesakes int) *Test {
	const shortestTellingLine = 12
	if len(namesakes) == 1 && oldNamesakes == 1 {
		return namesakes[0]
	}
	for line := old.Node.Line; line <= old.Node.LastLine; line++ {
		if f.Old.IsChanged(line) || len(f.Old.CodeLine(line)) < shortestTellingLine {
			continue
		}
		now := Around(f.New, f.NewLine(line))
		if now == nil {
			return nil
		}
		if now.Name == old.Name || !strings.Contains(f.Old.Source, now.Name) {
			return now
		}
	}
	return nil
}

func compare(old, now *Test) *Revision {
	r := &Revision{Old: old, New: now}
	waiting := map[string][]*Assertion{}
	for _, a := range now.Assertions() {
		waiting[a.Key()] = append(waiting[a.Key()], a)
	}
	isKept := map[*Assertion]bool{}
	for i, a := range old.Assertions() {
		if twins := waiting[a.Key()]; len(twins) > 0 {
			r.Kept = append(r.Kept, Pair{a, twins[0]})
			isKept[twins[0]] = true
			waiting[a.Key()] = twins[1:]
		} else if !isRepeat(old.Assertions(), i) {
			r.Removed = append(r.Removed, a)
		}
	}
	for i, a := range now.Assertions() {
		if !isKept[a] && !isRepeat(now.Assertions(), i) {
			r.Added = append(r.Added, a)
		}
	}
	return r
}

// isRepeat reports whether nothing but assertions stands between one and an earlier copy, so that it says nothing new.
func isRepeat(all []*Assertion, at int) bool {
	siblings := all[at].Node.Parent.Children
	for i := at - 1; i >= max(0, at-MaxRevised); i-- {
		earlier := slices.Index(siblings, all[i].Node)
		if earlier < 0 || slices.Index(siblings, all[i+1].Node) > earlier+1 {
			return false
		}
		if all[i].Key() == all[at].Key() {
			return true
		}
	}
	return false
}

// Successors returns the new assertions that speak of what a removed one spoke of.
func (r *Revision) Successors(old *Assertion) (found []*Assertion) {
	subject := old.Topic()
	if subject == "" {
		return nil
	}
	for _, now := range r.Added {
		if now.Topic() == subject {
			found = append(found, now)
		}
	}
	// What is said of a list's items does not answer for its length.
	if old.OfSize && slices.ContainsFunc(found, func(now *Assertion) bool { return now.OfSize }) {
		found = slices.DeleteFunc(found, func(now *Assertion) bool { return now.Relation == Contains })
	}
	peers := slices.DeleteFunc(slices.Clone(r.Removed), func(a *Assertion) bool { return a.Topic() != subject })
	if i := slices.Index(peers, old); len(peers) == len(found) && i >= 0 {
		return found[i : i+1]
	}
	if len(found) > 0 {
		return found
	}
	// route.price == 742 gives way to "route is defined", or x == 1 to x.a or x.b.
	return slices.DeleteFunc(slices.Clone(r.Added), func(now *Assertion) bool {
		if now.Relation == OneOf && len(r.Added) <= len(r.Removed)+1 {
			return !now.Reads(old.Subject) && !sharesVariable(old, now)
		}
		if now.onlyHasKeyOf(old) {
			return false
		}
		isOfWhole := strings.HasPrefix(subject, now.Topic()+".")
		return !isOfWhole || now.Strength() > Existence || len(r.Added) > len(r.Removed)
	})
}

func sharesVariable(old, now *Assertion) bool {
	return slices.ContainsFunc(now.Options, func(option *syntax.Expr) bool {
		return old.Reads(now.Test.Resolve(option))
	})
}

// Topic spells the subject out, without conversions such as toString.
func (a *Assertion) Topic() string {
	subject := a.Subject
	if subject == nil && a.Relation == Throws {
		return string(Throws)
	}
	for subject.Is(syntax.Call) && listed("conversions", subject.Text) {
		if subject.Target != nil {
			subject = subject.Target
		} else {
			subject = subject.Arg(0)
		}
	}
	return subject.String()
}

// Counterparts pairs the assertions that stayed, and each removed one with the added one that stands in its place.
func (r *Revision) Counterparts() []Pair {
	pairs := slices.Clone(r.Kept)
	free := slices.Clone(r.Added)
	for _, old := range r.Removed {
		i := slices.IndexFunc(free, func(now *Assertion) bool { return now.Topic() == old.Topic() })
		if i < 0 {
			shape := old.Input().Shape
			i = slices.IndexFunc(free, func(now *Assertion) bool { return now.Input().Shape == shape })
		}
		if i >= 0 && old.Topic() != "" {
			pairs = append(pairs, Pair{old, free[i]})
			free = slices.Delete(free, i, i+1)
		}
	}
	return pairs
}
