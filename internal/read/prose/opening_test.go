package prose

import (
	"slices"
	"testing"
)

func FuzzPostponedPhrasesMatchAlike(f *testing.F) {
	const source = `== verb
fail+s+ed | can't run | cannot | 無法 (執行|編譯) | [still] [not] (skip+ped | left [out]) ~2 CODE
== phrase
^ [i | we] @verb | !(no | not) !@verb test+s $ | (~1 a | [b] c) NUM | hard-coded | 沒有測試 | [very]
`
	f.Add("We can’t run it, and the tests failed; x a 12 hard-coded, not left out in `a.py`")
	f.Add("无法编译，沒有測試")
	postponing := NewLexicon(source)
	eager := NewLexicon(source)
	eager.CompileAll()
	f.Fuzz(func(t *testing.T, text string) {
		s := NewSentence(text)
		for _, name := range eager.Names() {
			got := slices.Collect(postponing.Pattern(name).Matches(s))
			if want := slices.Collect(eager.Pattern(name).Matches(s)); !slices.Equal(got, want) {
				t.Errorf("%s matches %v, but %v when it is compiled at once", name, got, want)
			}
		}
	})
}
