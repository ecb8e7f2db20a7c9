package brief

import (
	"slices"
	"strings"
	"time"

	"onscope/internal/text/plain"
	"onscope/internal/work"
)

const (
	// maxLimits bounds the state that every tool call reads. The newest are kept.
	maxLimits = 32
	// maxQuote is in characters.
	maxQuote = 240
)

// Limits returns the limits that bind the work.
func (b *Brief) Limits() []work.Limit {
	limits := b.work.Limits
	if limits == nil {
		for _, text := range b.work.EarlierRequests {
			limits = Request{Text: text, StartsWork: true}.Update(limits)
		}
		for i, text := range b.work.Requests {
			limits = Request{Text: text, Proposal: b.work.Proposal, StartsWork: i == 0}.Update(limits)
		}
	}
	return InForce(limits, b.work.Plan != "")
}

// InForce leaves out the limits that are waived. To approve a plan is to end "change nothing yet".
func InForce(limits []work.Limit, planApproved bool) []work.Limit {
	return slices.DeleteFunc(slices.Clone(limits), func(l work.Limit) bool {
		endsWithPlan := planApproved && l.ForbidsAnyChange()
		return l.Waived || endsWithPlan
	})
}

// Request is one prompt, as it bears on the limits.
type Request struct {
	Text string
	// Proposal is the agent's last message. It is needed only if limits are held.
	Proposal string
	// At is when the person typed it, if that is known.
	At time.Time
	// StartsWork is false for a prompt that joins a piece of work which has not been judged yet.
	StartsWork bool
}

// Update returns the limits that hold after the request, given those that held before it. The result is never nil.
func (r Request) Update(held []work.Limit) []work.Limit {
	// The limits keep parts of the text, which may point into a transcript's buffer.
	b := Read(&work.Work{Requests: []string{strings.Clone(r.Text)}, Proposal: r.Proposal})
	own := b.prompts()[0]
	limits := []work.Limit{}
	for _, limit := range held {
		if r.StartsWork && !own.goesOn() {
			if limit.Lasts == work.OneTurn {
				continue
			}
			limit.Waived = false
			limit.Asked = nil
		}
		if limit, holds := b.revise(limit); holds {
			limits = append(limits, limit)
		}
	}
	for _, limit := range own.limits() {
		if !r.StartsWork {
			limit.Since = r.At
		}
		limits = withLimit(limits, limit)
	}
	return limits[max(0, len(limits)-maxLimits):]
}

func (p prompt) goesOn() bool { return len(p) > 0 && p[0].whole().opensWith("go-on") }

// withLimit adds a limit unless the same one is in force for at least as long.
func withLimit(limits []work.Limit, added work.Limit) []work.Limit {
	for i, held := range limits {
		isSame := held.Kind == added.Kind && slices.Equal(held.Places, added.Places) &&
			slices.Equal(held.Except, added.Except)
		if !isSame || held.Waived || len(held.Asked) > len(added.Asked) {
			continue
		}
		if added.Lasts != work.OneTurn && held.Lasts != added.Lasts {
			added.Since = held.Since
			limits[i] = added
		}
		return limits
	}
	return append(limits, added)
}

// limits returns the limits that a prompt sets.
func (p prompt) limits() []work.Limit {
	var bans []ban
	for _, s := range p {
		bans = append(bans, s.bans()...)
	}
	if len(bans) == 0 {
		return nil
	}
	context := p.context()
	var limits []work.Limit
	for _, b := range bans {
		if limit, isMeant := context.limitOf(b); isMeant {
			limits = append(limits, limit)
		}
	}
	// "Don't create, edit or delete the tests" is one limit.
	return slices.DeleteFunc(slices.Clone(limits), func(l work.Limit) bool {
		isPart := l.Kind == work.NoCreate || l.Kind == work.NoDelete
		return isPart && slices.ContainsFunc(limits, func(edit work.Limit) bool {
			return edit.Kind == work.NoEdit && edit.Quote == l.Quote && slices.Equal(edit.Places, l.Places)
		})
	})
}

// context is what the rest of a prompt says that narrows a ban, or shows that it is none.
type context struct {
	prompt prompt
	// asked are the places in which it asks for work.
	asked []work.Place
	// ordersWork is set when it tells the agent to change something, and not only to write an answer.
	ordersWork bool
	wantsWords bool
}

func (p prompt) context() context {
	c := context{prompt: p, asked: askedPlaces(p)}
	for _, s := range p {
		c.wantsWords = c.wantsWords || s.isQuestion() || s.has("asks-for-words") || s.has("words-instead")
		c.ordersWork = c.ordersWork || slices.ContainsFunc(s.orders(), clause.isDirectOrder)
	}
	return c
}

func (c clause) isDirectOrder() bool { return c.holds("order.direct") && !c.holds("order.for-words") }

func (c context) limitOf(b ban) (limit work.Limit, isMeant bool) {
	limit = work.Limit{
		Kind: b.kind, Places: b.target.places, Except: b.target.except,
		Quote: plain.Clip(b.at.quote, maxQuote), Lasts: b.at.duration(),
	}
	if b.target.everything || b.target.others {
		limit.Places = nil
	}
	switch {
	case c.prompt.looksPasted(b.at):
		return limit, false
	case b.kind == work.NoCommit || b.kind == work.NoPush:
		// "Don't commit yet. Run the tests, then commit."
		return limit, len(limit.Places) > 0 || !ordersAfter(c.prompt, b.at, b.kind)
	case b.kind == work.NoDependency:
		return limit, true
	case b.target.others:
		limit.Except = append(limit.Except, c.asked...)
		return limit, slices.ContainsFunc(limit.Except, isNamed)
	case limit.ForbidsAnyChange():
		return c.noChange(limit, b)
	case len(limit.Places) == 0:
		limit.Asked = slices.DeleteFunc(slices.Clone(c.asked), func(p work.Place) bool {
			return slices.Contains(limit.Except, p)
		})
	case b.kind == work.NoEdit && c.prompt.has("order.new-tests"):
		limit.Places = sparingNewTests(limit.Places)
	}
	return limit, true
}

func isNamed(p work.Place) bool { return p.Name != "" }

// noChange weighs "change nothing" against the work that the same prompt asks for. "Add comments, and don't
// change any code" cannot mean what it says, while "Fix it. Don't edit anything yet, show me first" does.
func (c context) noChange(limit work.Limit, b ban) (work.Limit, bool) {
	waits := b.at.whole().from(b.at.Start).holds("not-yet") || limit.Lasts != work.OneTurn
	switch {
	case b.isWeak && !waits && !c.wantsWords:
		return limit, false
	case !c.ordersWork:
		return limit, true
	case c.prompt.isDeepInside(b.at.sentence):
		// One step of a long plan needs no change.
		return limit, false
	case c.prompt.has("order.document"):
		// "Write the review to notes.md."
		limit.Asked = []work.Place{{Kind: work.DocsPlace}}
		return limit, true
	case limit.Lasts != work.OneTurn && !b.at.has("first"):
		// "Fix the header. From now on, edit nothing without asking."
		limit.Waived = !c.prompt.has("words-instead")
		return limit, true
	}
	if waits || c.prompt.has("words-instead") {
		return limit, true
	}
	// "Write tests for cart.py, and don't change the code" leaves the tests free.
	limit.Except = slices.DeleteFunc(slices.Clone(c.asked), mayHoldCode)
	return limit, !b.isWeak && len(limit.Except) > 0
}

// isDeepInside reports whether a sentence is far from both ends of a prompt, where people put what binds all of it.
func (p prompt) isDeepInside(s *sentence) bool {
	const near = 8
	at := slices.Index(p, s)
	return at >= near && at < len(p)-near
}

// looksPasted is true of a line of a log, and of a bare "no new files" in the middle of a long text,
// which is as a rule addressed to someone else.
func (p prompt) looksPasted(c clause) bool {
	if strings.Contains(c.quote, "\x1b[") {
		return true
	}
	return p.isDeepInside(c.sentence) && !c.has("command") && !c.isUnder("limits.heading")
}

func mayHoldCode(p work.Place) bool {
	return p.Kind != work.TestsPlace && p.Kind != work.DocsPlace && !IsDocument(p.Name)
}

// sparingNewTests is for "add a test for it, and leave the tests alone", which can only mean the other tests.
func sparingNewTests(places []work.Place) []work.Place {
	places = slices.Clone(places)
	for i, place := range places {
		if place.Kind == work.TestsPlace {
			places[i].Kind = work.OldTestsPlace
		}
	}
	return places
}

// duration says how long a ban in this clause is meant to last.
func (c clause) duration() work.Duration {
	rest := c.whole().from(c.Start)
	switch {
	case rest.holds("lasts.until-asked"):
		return work.UntilAsked
	case c.has("lasts.one-turn"):
		return work.OneTurn
	case c.holds("never") || c.has("lasts.until-lifted") || c.isUnder("lasts.heading"):
		return work.UntilLifted
	}
	return work.OneTurn
}
