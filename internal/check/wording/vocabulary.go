package wording

import (
	_ "embed"
	"strings"
	"sync"

	"onscope/internal/prose"
)

var (
	//go:embed words/en.txt
	english string
	//go:embed words/zh.txt
	chinese string
)

// vocabulary is the word lists.
type vocabulary struct {
	lexicon *prose.Lexicon
	topics  []topic
}

// topic is one way of saying what a rule looks for. Its exceptions are the patterns named NAME.unless and so on.
type topic struct {
	// name is CLASS/TOPIC, where the rule is wording/CLASS.
	name, class string
	cues        *prose.Pattern
}

var loadVocabulary = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{lexicon: prose.NewLexicon(english, chinese)}
	for _, name := range v.lexicon.Names() {
		if class, _, ok := strings.Cut(name, "/"); ok && !strings.Contains(name, ".") {
			v.topics = append(v.topics, topic{name, class, v.pattern(name)})
		}
	}
	return v
})

func (v *vocabulary) pattern(name string) *prose.Pattern { return v.lexicon.Pattern(name) }
