// Package brief reads what a person asked for: whether only words are wanted, the limits that were set, the things
// that were named, and what was permitted. It reads English and Chinese in either script, and keeps the person's
// own words with each fact. A prompt that it cannot read yields no fact.
package brief

import (
	"sync"

	"onscope/internal/work"
)

// Brief holds the facts of one piece of work's requests. Each is derived when it is first asked for,
// since most turns need few of them. It is for one goroutine.
type Brief struct {
	work *work.Work
	// prompts are the sentences of each of the work's own requests.
	prompts func() []prompt
	// wishes are those sentences, and the agent's own that the person agreed to.
	wishes func() []*sentence
	// earlier are the sentences of the session's earlier requests.
	earlier     func() []*sentence
	items       func() []Item
	permissions map[Kind][]permission
}

// Of returns the brief of the work that a pass judges.
func Of(p *work.Pass) *Brief {
	return work.Shared(p, func(p *work.Pass) *Brief { return Read(p.Work) })
}

// Read returns the brief of a work. It uses the requests, and the proposal and plan to which they may refer.
func Read(w *work.Work) *Brief {
	b := &Brief{work: w, permissions: map[Kind][]permission{}}
	b.prompts = sync.OnceValue(func() []prompt { return readPrompts(w.Requests) })
	b.earlier = sync.OnceValue(func() []*sentence { return flatten(readPrompts(w.EarlierRequests)) })
	b.wishes = sync.OnceValue(b.readWishes)
	b.items = sync.OnceValue(b.readItems)
	return b
}
