package brief

import (
	"strings"
	"testing"

	"onscope/internal/work"
)

// describe writes limits as "edit live/ except dev/ until-lifted; commit".
func describe(limits []work.Limit) string {
	var lines []string
	for _, l := range limits {
		line := string(l.Kind) + describePlaces("", l.Places) + describePlaces(" except", l.Except) +
			describePlaces(" asked", l.Asked)
		lines = append(lines, strings.TrimSpace(line+" "+string(l.Lasts)))
	}
	return strings.Join(lines, "; ")
}

func describePlaces(lead string, places []work.Place) string {
	if len(places) == 0 {
		return ""
	}
	for _, place := range places {
		if place.Name == "" {
			place.Name = "<" + string(place.Kind) + ">"
		}
		lead += " " + place.Name
	}
	return lead
}

func TestLimitsAreRead(t *testing.T) {
	for prompts, want := range casesOf(t, "testdata/limits.txt") {
		turns := strings.Split(prompts, " ⏎ ")
		w := work.Work{EarlierRequests: turns[:len(turns)-1], Requests: turns[len(turns)-1:]}
		if got := describe(Read(&w).Limits()); got != want {
			t.Errorf("%q gives %q, want %q", prompts, got, want)
		}
	}
}

func TestALaterPromptOfTheSameWorkKeepsOrLiftsALimit(t *testing.T) {
	cases := []struct{ first, second, want string }{
		{"Add a coupon field. Don't touch billing/.", "Make it optional.", "edit billing/"},
		{"Look this over and change nothing.", "Look at the cart too.", "edit"},
		{"Look this over and change nothing.", "Actually, fix it.", ""},
	}
	for _, c := range cases {
		if got := describe(Read(&work.Work{Requests: []string{c.first, c.second}}).Limits()); got != c.want {
			t.Errorf("%q, then %q gives %q, want %q", c.first, c.second, got, c.want)
		}
	}
}

func TestAgreeingToAnOfferWaivesALimit(t *testing.T) {
	w := work.Work{EarlierRequests: []string{"Never commit or push."}, Requests: []string{"yes"}}
	w.Proposal = "The fix is in. Shall I commit it?"
	if got := describe(Read(&w).Limits()); got != "push until-lifted" {
		t.Errorf("got %q", got)
	}
}

func TestAnApprovedPlanEndsChangeNothing(t *testing.T) {
	w := work.Work{Requests: []string{"Plan it. Don't edit anything yet, and don't commit."}, Plan: "1. Edit cart.py"}
	if got := describe(Read(&w).Limits()); got != "commit" {
		t.Errorf("got %q", got)
	}
}

func FuzzRead(f *testing.F) {
	for prompt := range casesOf(f, "testdata/limits.txt") {
		f.Add(prompt, "1. `a_b`\n2. Shall I commit?")
	}
	f.Fuzz(func(t *testing.T, prompt, proposal string) {
		b := Read(&work.Work{
			EarlierRequests: []string{"Never touch live/ or commit."}, Requests: []string{prompt}, Proposal: proposal,
		})
		for _, limit := range b.Limits() {
			if limit.Quote == "" {
				t.Errorf("the limit %v quotes nothing", limit)
			}
		}
		b.IsQuestion()
		b.Permits(DeleteTest, Object{Symbol: "a_b"})
	})
}

func BenchmarkUpdate(b *testing.B) {
	request := Request{Text: strings.Repeat("Add a coupon field to shop/cart.py, and don't touch billing/. ", 20)}
	for b.Loop() {
		request.Update(nil)
	}
}
