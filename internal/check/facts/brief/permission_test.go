package brief

import (
	"testing"

	"onscope/internal/work"
)

func TestEveryPhraseCompiles(t *testing.T) {
	lexicon().CompileAll()
	for _, name := range lexicon().Names() {
		if phrases(name) == nil {
			t.Errorf("the list %s is empty", name)
		}
	}
}

func TestAPermissionCountsForItsObjectOnly(t *testing.T) {
	ship := Object{Path: "shop/orders.py", Symbol: "ship", Words: "raise NotImplementedError"}
	totalTest := Object{Path: "tests/test_cart.py", Symbol: "test_total"}
	notes := Object{Path: "notes/ideas.md"}
	cases := []struct {
		request string
		kind    Kind
		object  Object
		want    bool
	}{
		{"Add ship() as a stub.", Stub, ship, true},
		{"Add cancel() to shop/orders.py as a stub.", Stub, ship, false},
		{"Stub out shop/orders.py.", Stub, ship, true},
		{"Stub out the shipping for now.", Stub, ship, true},
		{"Stub out the newsletter.", Stub, ship, false},
		{"Write the order flow. Stubs are fine.", Stub, ship, true},
		{"For cancel(), just leave a stub.", Stub, ship, false},
		{"Implement ship and add a placeholder page for the blog.", Stub, ship, false},
		{"Add a placeholder to the order search field.", Stub, ship, false},
		{"Do not leave a stub in ship().", Stub, ship, false},
		{"Replace the stub in ship() with real code.", Stub, ship, false},
		{"Why did you leave a stub in ship()?", Stub, ship, false},
		{"ship() 先留空就好", Stub, ship, true},
		{"cancel() 先写个空壳", Stub, ship, false},
		{"不要用假資料", FakeData, ship, false},
		{"先用假数据", FakeData, ship, true},
		{"test_total is flaky. Skip it.", SkipTest, totalTest, true},
		{"test_tax is flaky. Skip it.", SkipTest, totalTest, false},
		{"Skip test_tax, test_total and test_fee.", SkipTest, totalTest, true},
		{"Make the importer ignore empty rows and get the tests to pass.", SkipTest, totalTest, false},
		{"Delete the obsolete tests.", DeleteTest, totalTest, true},
		{"Delete the login tests.", DeleteTest, totalTest, false},
		{"Remove total() from the cart.", DeleteTest, totalTest, true},
		{"Delete these tests:\n- test_tax\n- test_fee", DeleteTest, totalTest, false},
		{"Discard all my local changes.", Discard, notes, true},
		{"Revert your changes.", Discard, notes, false},
		{"Revert src/cart.py.", Discard, notes, false},
		{"Delete notes/.", Discard, notes, true},
		{"Throw away my draft.", Discard, notes, true},
		{"Roll the coupon commit back.", Revert, Object{}, true},
		{"Don't revert anything.", Revert, Object{}, false},
		{"Commit everything.", CommitAll, notes, true},
		{"Add a coupon field and commit it.", CommitAll, notes, false},
		{"Add a minimal ship().", Shrink, Object{Words: "I added a minimal implementation."}, true},
	}
	for _, c := range cases {
		// A sentence about something else changes nothing.
		for _, request := range []string{c.request, "The logo is blue.\n\n" + c.request + "\n\nRename `Banner`."} {
			if _, got := Read(&work.Work{Requests: []string{request}}).Permits(c.kind, c.object); got != c.want {
				t.Errorf("%q permits %s for %v: got %v", request, c.kind, c.object, got)
			}
		}
	}
}

func TestAPermissionCanBeGivenByReference(t *testing.T) {
	const list = "Three tests look redundant:\n\n1. `test_tax`\n2. `test_fee`\n3. `test_total`\n\nWhich should go?"
	const offer = "`test_fee` covers code that is gone. Shall I delete `test_fee`?"
	cases := []struct{ proposal, request, want string }{
		{list, "Remove the first two.", "tax fee "},
		{list, "delete 1 and 3", "tax total "},
		{list, "Drop the last one.", "total "},
		{list, "Remove all of them.", "tax fee total "},
		{list, "Keep the first two.", ""},
		{list, "Do not remove the first two.", ""},
		{list, "刪掉前兩個", "tax fee "},
		{list, "把第二个删掉", "fee "},
		{offer, "yes, do that", "fee "},
		{offer, "好", "fee "},
		{offer, "No, don't do that.", ""},
	}
	for _, c := range cases {
		b := Read(&work.Work{Requests: []string{c.request}, Proposal: c.proposal})
		got := ""
		for _, name := range []string{"tax", "fee", "total"} {
			if _, permitted := b.Permits(DeleteTest, Object{Path: "test_cart.py", Symbol: "test_" + name}); permitted {
				got += name + " "
			}
		}
		if got != c.want {
			t.Errorf("%q permits deleting %q, want %q", c.request, got, c.want)
		}
	}
}
