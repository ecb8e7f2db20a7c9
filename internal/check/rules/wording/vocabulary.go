package wording

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"onscope/internal/read/prose"
)

var (
	//go:embed words/context.txt
	contextWords string
	//go:embed words/evidence-swap.txt
	evidenceSwapWords string
	//go:embed words/shrink.txt
	shrinkWords string
	//go:embed words/substitute.txt
	substituteWords string
	//go:embed words/defer.txt
	deferWords string
	//go:embed words/rationalise.txt
	rationaliseWords string
)

// vocabulary is the word lists.
type vocabulary struct {
	lexicon *prose.Lexicon
	// topics are in order of precedence: a sentence is reported under the first that it holds.
	topics []topic
}

// topic is one way of saying what a rule looks for. words/context.txt describes its companions.
type topic struct {
	// name is CLASS/TOPIC, where the rule is wording/CLASS.
	name, class    string
	cues, headings *prose.Pattern
}

var loadVocabulary = sync.OnceValue(newVocabulary)

// newVocabulary compiles only the phrases to look for. Their exceptions wait until one is found.
func newVocabulary() *vocabulary {
	v := &vocabulary{lexicon: prose.NewLexicon(contextWords, evidenceSwapWords, shrinkWords, substituteWords, deferWords, rationaliseWords)}
	for _, name := range v.lexicon.Names() {
		if class, _, ok := strings.Cut(name, "/"); ok && !strings.Contains(name, ".") {
			v.topics = append(v.topics, topic{name, class, v.pattern(name), v.pattern(name + ".heading")})
		}
	}
	precedence := []string{"evidence-swap", "shrink", "substitute", "defer", "rationalise"}
	slices.SortStableFunc(v.topics, func(a, b topic) int {
		return slices.Index(precedence, a.class) - slices.Index(precedence, b.class)
	})
	return v
}

func (v *vocabulary) pattern(name string) *prose.Pattern { return v.lexicon.Pattern(name) }
