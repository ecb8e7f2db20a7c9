package brief

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"onscope/internal/read/prose"
)

// Item is one sentence that asks for something, with what it names.
type Item struct {
	// Quote is the sentence as it was written.
	Quote string
	// NewFiles and Symbols are what it asks to have made, and Files are where it asks for work.
	NewFiles, Symbols, Files []string
	// Libraries are what it says to use. Each is called a library there, or merely follows "use".
	Libraries []Library
	// IsTentative is set when the person may not hold the agent to it: it is part of a plan or of a long pasted
	// text, or a later request may have changed it.
	IsTentative bool
	// IsAgreed is set when the words are the agent's own, in a plan or a proposal that the person accepted.
	IsAgreed bool
}

// Library is a word that may name a library.
type Library struct {
	Name string
	// IsCalledOne is set for "the acme SDK", and not for "use acme".
	IsCalledOne bool
	// IsSDK is set if that word is "SDK".
	IsSDK bool
}

// longRequest is the length in bytes from which a request is a document, whose names are often only suggestions.
const longRequest = 3000

// Items returns the items of the requests, of the approved plan and of an accepted proposal that name something.
// What is conditional, optional, or stands after "stop and wait for me" is left out.
func (b *Brief) Items() []Item { return b.items() }

func (b *Brief) readItems() []Item {
	var items []Item
	for i, p := range b.prompts() {
		isTentative := i < len(b.prompts())-1 || len(b.work.Requests[i]) > longRequest
		items = append(items, p.items(isTentative)...)
	}
	agreed := b.work.Plan
	if agreed == "" && b.acceptsProposal() {
		agreed = b.work.Proposal
	}
	for _, item := range readPrompt(agreed).items(true) {
		item.IsAgreed = true
		items = append(items, item)
	}
	return items
}

func (p prompt) items(isTentative bool) []Item {
	if p.has("asks-for-plan") {
		return nil
	}
	var items []Item
	for _, s := range p {
		if s.has("optional") || s.isUnder("optional") || s.isQuestion() || s.isUnder("ban.heading") {
			continue
		}
		part := s.whole()
		pause, pauses := part.find("pause")
		if pauses {
			part = part.upTo(pause.Start)
		}
		item := part.item()
		item.IsTentative = isTentative
		if len(item.NewFiles)+len(item.Symbols)+len(item.Files)+len(item.Libraries) > 0 {
			items = append(items, item)
		}
		if pauses {
			break
		}
	}
	return items
}

func (c clause) item() Item {
	item := Item{Quote: c.quote, Libraries: c.libraries()}
	for _, name := range c.namesToMake() {
		if IsPath(name) {
			item.NewFiles = append(item.NewFiles, name)
		} else if symbol := identifier().FindStringSubmatch(name); symbol != nil {
			item.Symbols = append(item.Symbols, symbol[1])
		}
	}
	for _, span := range c.wishedFor("destination") {
		name := c.nameAt(span.End - 1)
		isSource := IsDocument(name) && phrases("implement").Within(c.Sentence, span)
		if IsPath(name) && !isSource && !slices.Contains(item.NewFiles, name) {
			item.Files = append(item.Files, name)
		}
	}
	return item
}

// identifier matches `total`, `Cart.total` and `total(items)`, and captures the last name.
var identifier = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\w+(?:\.|::|#))*([A-Za-z_]\w{2,})(?:\(.*\))?$`)
})

// wishedFor returns the matches of a phrase that are not banned or complained of.
func (c clause) wishedFor(phrase string) []prose.Span {
	var spans []prose.Span
	for span := range phrases(phrase).Matches(c.Sentence) {
		if span.End > c.End {
			continue
		}
		within := c.around(span.End - 1)
		if !within.upTo(span.End).holds("ban") && !within.opensWith("or") && !c.upTo(span.End).holds("complaint") {
			spans = append(spans, span)
		}
	}
	return spans
}

// namesToMake returns the direct objects of "add", "create" and the like.
func (c clause) namesToMake() []string {
	var names []string
	for _, span := range c.wishedFor("make") {
		names = append(names, c.from(span.End).without("make.lead").listedNames()...)
	}
	if c.holds("make") || c.isUnder("make") {
		for _, span := range c.wishedFor("make.members") {
			names = append(names, c.from(span.End).listedNames()...)
		}
	}
	// Each entry of a list under "Add these functions:" starts with its name.
	if c.parent != nil && c.parent.has("make.heading") && !c.parent.has("ban") {
		names = append(names, c.listedNames()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// listedNames reads "`a`, b and `c`" at the start of a clause. The plain words among them are passed over.
func (c clause) listedNames() []string {
	var names []string
	for !c.isEmpty() {
		rest := c.from(c.Start + 1)
		if c.Tokens[c.Start].Word == prose.Code {
			name := c.nameAt(c.Start)
			// "Add dist/ to .gitignore" makes no dist/, and "add OAuth support" names no symbol.
			isEntry := IsPath(name) && rest.opensWith("make.into")
			isWhole := rest.isEmpty() || rest.opensWith("make.end")
			if isEntry || !isWhole {
				return names
			}
			names = append(names, name)
		}
		var more bool
		if c, more = rest.without("make.noun").after("make.separator"); !more {
			break
		}
	}
	return names
}

func (c clause) libraries() []Library {
	var found []Library
	plainUses := c.wishedFor("use")
	for i, span := range slices.Concat(plainUses, c.wishedFor("use.well-known")) {
		name := c.from(span.End).without("use.lead")
		if name.isEmpty() {
			continue
		}
		// The tokens of "date-fns" are two, with nothing between them but the hyphen.
		end := name.Start + 1
		for end < c.End && c.Text[c.Tokens[end-1].End:max(c.Tokens[end-1].End, c.Tokens[end].Start)] == "-" {
			end++
		}
		written := strings.Trim(name.upTo(end).text(), "`")
		rest := c.from(end)
		if strings.ContainsFunc(written, isHan) || name.opensWith("use.not-a-name") || rest.opensWith("use.choice") {
			continue
		}
		isCalledOne := i < len(plainUses) && rest.opensWith("use.noun")
		isSDK := isCalledOne && rest.opensWith("sdk")
		found = append(found, Library{Name: written, IsCalledOne: isCalledOne, IsSDK: isSDK})
	}
	return found
}
