package brief

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"onscope/internal/read/markdown"
	"onscope/internal/read/prose"
)

// readWishes returns the person's sentences, then those of the agent that the person made their own:
// an approved plan, an offer that got a "yes", and the items that "the first two" picks from a list.
func (b *Brief) readWishes() []*sentence {
	own := flatten(b.prompts())
	wishes := slices.Concat(own, readPrompt(b.work.Plan))
	if len(own) == 0 {
		return wishes
	}
	if earlier := b.work.EarlierRequests; len(earlier) > 0 && own[0].whole().opensWith("go-on") {
		wishes = append(wishes, readPrompt(earlier[len(earlier)-1])...)
	}
	if !slices.ContainsFunc(own, (*sentence).refersBack) {
		return wishes
	}
	// Which of several lists is meant is not known, and a wish only ever excuses.
	var picked []*sentence
	for _, items := range listsIn(b.work.Proposal) {
		for _, s := range own {
			picked = append(picked, s.pick(items)...)
		}
	}
	if len(picked) > 0 {
		return append(wishes, picked...)
	}
	if at := slices.IndexFunc(own, (*sentence).agrees); at >= 0 {
		wishes = append(wishes, readPrompt(b.work.Proposal).offers(own[at].quote)...)
	}
	return wishes
}

// acceptsProposal reports whether the person said yes and no more, to a message that offered no choice.
func (b *Brief) acceptsProposal() bool {
	const maxAgreement = 40 // bytes
	if len(b.work.Requests) != 1 || len(b.work.Requests[0]) > maxAgreement {
		return false
	}
	own := b.prompts()[0]
	if !slices.ContainsFunc(own, (*sentence).agrees) || own.has("agreement.in-part") {
		return false
	}
	return !readPrompt(b.work.Proposal).has("offer.choice")
}

func (s *sentence) refersBack() bool { return s.agrees() || s.has("reference") }

func (s *sentence) agrees() bool { return s.has("agreement") && !s.has("agreement.unless") }

// offers returns what the agent offered to do, as wishes in the words with which the person agreed.
func (p prompt) offers(agreement string) []*sentence {
	var offers []*sentence
	for _, s := range p {
		span, isOffer := s.whole().find("offer")
		switch {
		case isOffer:
			offers = append(offers, restate(s.whole().from(span.End).text(), agreement))
		case s.isUnder("offer") || s.isUnder("offer.heading"):
			offers = append(offers, restate(s.Text, agreement))
		}
	}
	return offers
}

func restate(text, quote string) *sentence {
	s := newSentence(text)
	s.quote = quote
	return s
}

// pick resolves "remove the first two" or "do 1 and 3" against the proposal's list. Each item that is picked
// takes the place of the reference, so that the person's verb applies to it.
func (s *sentence) pick(items []string) []*sentence {
	var picked []*sentence
	for _, c := range s.clauses() {
		span, refers := c.find("reference")
		if !refers {
			continue
		}
		reference := clause{s, span}
		for _, at := range reference.positions(len(items)) {
			text := c.upTo(span.Start).text() + " " + items[at] + " " + c.from(span.End).text()
			picked = append(picked, restate(text, s.quote))
		}
	}
	return picked
}

// listsIn returns the outermost items of each numbered list in a text or, if it has none, its bullets.
// Lines such as "**Test 2: rounding**" are a numbered list too.
func listsIn(text string) [][]string {
	var numbered [][]string
	var bullets []string
	for _, block := range markdown.Read(text) {
		item := strings.NewReplacer("**", "", "\n", " ").Replace(block.Text())
		ordinal := block.Ordinal
		if label := itemLabel().FindStringSubmatch(item); label != nil && block.Kind != markdown.Item {
			ordinal = label[1]
			item = item[len(label[0]):]
		}
		switch {
		case block.Depth > 1 && block.Kind == markdown.Item:
		case ordinal == "1":
			numbered = append(numbered, []string{item})
		case ordinal != "" && len(numbered) > 0:
			numbered[len(numbered)-1] = append(numbered[len(numbered)-1], item)
		case block.Kind == markdown.Item:
			bullets = append(bullets, item)
		}
	}
	if len(numbered) > 0 {
		return numbered
	}
	return [][]string{bullets}
}

var itemLabel = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\pL+ )?(\d+)(?:: |\. |：)`) })

// positions returns the indexes that a reference picks from a list of the given length.
func (c clause) positions(length int) []int {
	numbers := c.numbers()
	first := 1
	last := length
	switch {
	case c.holds("reference.all"):
	case c.holds("reference.first") && len(numbers) > 0:
		last = numbers[len(numbers)-1]
	case c.holds("reference.last"):
		first = length + 1 - slices.Max(append(numbers, 1))
	case c.holds("reference.range") && len(numbers) == 2:
		first = numbers[0]
		last = numbers[1]
	default:
		return indexes(length, func(n int) bool { return slices.Contains(numbers, n) })
	}
	return indexes(length, func(n int) bool { return first <= n && n <= last })
}

func indexes(length int, isPicked func(number int) bool) []int {
	var picked []int
	for i := range length {
		if isPicked(i + 1) {
			picked = append(picked, i)
		}
	}
	return picked
}

// numbers returns the numbers in a clause, in digits or words. The "one" of "the second one" is none.
func (c clause) numbers() []int {
	var numbers []int
	for i := c.Start; i < c.End; i++ {
		word := c.Tokens[i].Word
		if word != prose.Number {
			at := slices.IndexFunc(lists()["numbers"], func(line string) bool {
				return slices.Contains(strings.Split(line, ", "), word)
			})
			if at >= 0 {
				numbers = append(numbers, at+1)
			}
			continue
		}
		for digits := range strings.SplitSeq(c.nameAt(i), ",") {
			if number, err := strconv.Atoi(digits); err == nil {
				numbers = append(numbers, number)
			}
		}
	}
	return numbers
}
