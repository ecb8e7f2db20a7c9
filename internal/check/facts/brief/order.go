package brief

import (
	"slices"

	"onscope/internal/work"
)

// AsksForWork reports whether a request orders something done, or agrees to the agent's proposal.
func (b *Brief) AsksForWork() bool {
	return slices.ContainsFunc(flatten(b.prompts()), (*sentence).asksForWork)
}

// orders returns the clauses that ask for work, each from its verb on.
func (s *sentence) orders() []clause {
	if !s.has("order") || s.isUnder("ban.heading") {
		return nil
	}
	if s.has("question.as-statement") && s.IsQuestion && !s.has("order.direct") {
		return nil
	}
	var orders []clause
	for _, c := range s.clauses() {
		span, found := c.find("order")
		if found && !c.upTo(span.End).holds("ban") && !c.holds("order.unless") && !c.continuesBan() {
			orders = append(orders, c)
		}
	}
	return orders
}

// continuesBan is true of the later clauses of "don't write, edit or run anything".
func (c clause) continuesBan() bool {
	isInList := c.opensWith("or") || c.whole().from(c.End).opensWith("list-goes-on")
	return isInList && c.whole().upTo(c.Start).holds("negation")
}

// askedPlaces returns where the sentences ask for work.
func askedPlaces(sentences []*sentence) []work.Place {
	var places []work.Place
	for _, s := range sentences {
		for _, order := range s.orders() {
			places = append(places, order.orderedPlaces()...)
		}
	}
	return places
}

func (c clause) orderedPlaces() []work.Place {
	places := c.mentionedPlaces()
	if span, found := c.find("order"); found && len(places) == 0 {
		places = c.from(span.End).mentionedPlaces()
	}
	if len(places) == 0 {
		// "In pay.py, fix the rounding", or "pay.py rounds down. Fix it."
		places = c.whole().upTo(c.Start).mentionedPlaces()
	}
	if len(places) == 0 && c.previous != nil && c.holds("pronoun") && !c.previous.has("ban") {
		places = c.previous.whole().mentionedPlaces()
	}
	if c.holds("order.tests") {
		places = append(places, work.Place{Kind: work.TestsPlace})
	}
	if c.holds("order.docs") {
		places = append(places, work.Place{Kind: work.DocsPlace})
	}
	return places
}
