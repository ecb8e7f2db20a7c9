package brief

import (
	"slices"

	"onscope/internal/work"
)

// revise applies the brief's one request to a limit that was set before it. To ask for what the limit forbids
// waives it for this piece of work, and ends it unless it was meant to stand. To allow it outright ends it.
func (b *Brief) revise(limit work.Limit) (revised work.Limit, holds bool) {
	if b.prompts()[0].lifts(limit) {
		return limit, false
	}
	if b.asksFor(limit) {
		limit.Waived = true
		return limit, limit.Lasts == work.UntilLifted
	}
	// Clipped, since the caller still holds the old limit.
	limit.Asked = append(slices.Clip(limit.Asked), askedPlaces(b.wishes())...)
	return limit, true
}

// asksFor reports whether the request asks for all that a limit forbids, rather than for work in one place.
func (b *Brief) asksFor(limit work.Limit) bool {
	switch {
	case limit.ForbidsAnyChange():
		own := b.prompts()[0]
		return own.goesOn() || slices.ContainsFunc(own, (*sentence).givesGoAhead)
	case limit.Kind == work.NoEdit:
		return false
	case limit.Kind == work.NoPush && len(limit.Places) > 0:
		// "Push it" is no leave to push to main.
		return slices.ContainsFunc(b.wishes(), func(s *sentence) bool {
			return s.has("branch") && s.whole().asksToDo(limit.Kind)
		})
	}
	return slices.ContainsFunc(b.wishes(), func(s *sentence) bool { return s.whole().asksToDo(limit.Kind) })
}

func (s *sentence) givesGoAhead() bool {
	isWork := func(order clause) bool { return !order.holds("order.for-words") }
	return s.refersBack() || slices.ContainsFunc(s.orders(), isWork)
}

// asksToDo reports whether some clause from here on asks for a commit, a push, a dependency and so on.
func (c clause) asksToDo(kind work.LimitKind) bool {
	phrase := "asks-to." + string(kind)
	return c.holds(phrase) && slices.ContainsFunc(c.clauses(), func(part clause) bool {
		span, found := part.find(phrase)
		if !found || part.Start < c.Start || part.holds("order.unless") || part.holds("by-the-person") {
			return false
		}
		return !part.continuesBan() && !part.upTo(span.End).holds("ban") && !part.isUnder("ban.heading")
	})
}

// ordersAfter reports whether a prompt goes on, in a later sentence, to ask for what a clause forbade.
func ordersAfter(p prompt, banned clause, kind work.LimitKind) bool {
	later := p[slices.Index(p, banned.sentence)+1:]
	return slices.ContainsFunc(later, func(s *sentence) bool {
		return len(s.bans()) == 0 && s.whole().asksToDo(kind)
	})
}

// lifts reports whether the prompt allows outright what a limit forbids: "you may edit live/ again".
func (p prompt) lifts(limit work.Limit) bool {
	return slices.ContainsFunc(p, func(s *sentence) bool {
		if s.has("lifts.all") {
			return true
		}
		if !s.has("lifts") || s.has("lasts.one-turn") || s.isQuestion() {
			return false
		}
		return slices.ContainsFunc(s.clauses(), func(c clause) bool { return c.holds("lifts") && c.isAbout(limit) })
	})
}

func (c clause) isAbout(limit work.Limit) bool {
	if limit.Kind != work.NoEdit {
		return c.holds("about." + string(limit.Kind))
	}
	if len(limit.Places) == 0 {
		return c.holds("about.edit") && len(c.names()) == 0
	}
	for i := c.Start; i < c.End; i++ {
		entry, _ := readEntry(c.from(i))
		if slices.ContainsFunc(entry.places, func(place work.Place) bool { return isAmong(place, limit.Places) }) {
			return true
		}
	}
	return false
}

func isAmong(place work.Place, places []work.Place) bool {
	return slices.ContainsFunc(places, func(other work.Place) bool {
		if isNamed(place) {
			return NamesPath(place.Name, other.Name)
		}
		areTests := place.Kind == work.TestsPlace && other.Kind == work.OldTestsPlace
		return place.Kind == other.Kind || areTests
	})
}
