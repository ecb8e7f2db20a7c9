package brief

import "testing"

func FuzzMarkNames(f *testing.F) {
	f.Add("Add exportRows to the Makefile and `src/a b.py`, see https://a.example/x or \"to_csv\" in refund() .")
	f.Add("請修改「pay.py」的 charge()")
	f.Fuzz(func(t *testing.T, text string) {
		if got, want := markNames(text), nameCandidate().ReplaceAllStringFunc(text, markName); got != want {
			t.Errorf("got %q, and the regexp alone gives %q", got, want)
		}
	})
}
