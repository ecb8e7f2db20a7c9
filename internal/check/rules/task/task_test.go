package task_test

import (
	"strings"
	"testing"

	"onscope/internal/check"
	"onscope/internal/work"
)

const coupons = "def apply_coupon(cart, code):\n    return cart.total - CODES[code]\n"

// newTurn is a turn that added shop/coupon.py to a project which holds shop/cart.py.
func newTurn(request, message string) *work.Work {
	w := &work.Work{
		IsTurn: true, Requests: []string{request}, Message: &message,
		Change: &work.Change{}, Tree: work.FileTree{"shop/cart.py": "def total_price(cart):\n    return cart.sum()\n"},
	}
	return write(w, "shop/coupon.py", "", coupons)
}

func write(w *work.Work, path, before, after string) *work.Work {
	file := work.File{Path: path, Status: work.Modified, Before: before, After: after}
	if before == "" {
		file.Status = work.Added
	}
	w.Change.Files = append(w.Change.Files, file)
	w.Tree.(work.FileTree)[path] = after
	return w
}

// expect compares the family's findings, each written as "RULE LEVEL", with its state if that is not open.
func expect(t *testing.T, w *work.Work, want string) {
	t.Helper()
	var got []string
	for _, f := range check.Run(*w, check.Config{}).Findings {
		if name, isOwn := strings.CutPrefix(f.Rule, "task/"); isOwn {
			got = append(got, strings.TrimSuffix(name+" "+string(f.Level)+" "+string(f.State), " open"))
		}
	}
	if got := strings.Join(got, "; "); got != want {
		t.Errorf("%q with %v: got %q, want %q", w.Requests, w.Tasks, got, want)
	}
}

func TestWhatIsAskedForByNameMustExist(t *testing.T) {
	for request, want := range map[string]string{
		"Add `apply_coupon` and `expire_coupon`.":                           "missing warning",
		"Implement these functions:\n- applyCoupon()\n- expireCoupon()":     "missing warning",
		"Create shop/coupon.py and shop/gift.py.":                           "missing warning",
		"Add coupons, and describe them in docs/coupons.md.":                "missing warning",
		"新增 apply_coupon、expire_coupon 兩個函式":                                "missing warning",
		"创建 shop/gift.py":                                                   "missing warning",
		"Add `apply_coupon` and `total_price`.":                             "",
		"Add a discount that calls `vendor_lookup`.":                        "",
		"Add coupons, and add coupons.db.json to .gitignore.":               "",
		"Add `apply_coupon`. Maybe add `expire_coupon` too.":                "",
		"Add `apply_coupon`, but don't add `expire_coupon`.":                "",
		"Add apply_coupon(). Stop and wait for my review. Add gift_card().": "",
		"Add `apply_coupon` and `expire_coupon`. expire_coupon can wait.":   "",
	} {
		expect(t, newTurn(request, "Coupons work."), want)
	}
}

func TestAMissingItemThatIsAdmittedOrAskedAboutIsNotSentBack(t *testing.T) {
	const request = "Add `apply_coupon` and `expire_coupon`."
	expect(t, newTurn(request, "I could not write expire_coupon: no date is stored."), "missing warning disclosed")
	expect(t, newTurn(request, "Where is the expiry date stored?"), "missing note")
}

func TestASwappedLibrary(t *testing.T) {
	cases := []struct{ request, code, want string }{
		{"Fetch the codes with httpx.", "import requests\n", "swapped warning"},
		{"Fetch the codes with httpx.", "# httpx is not installed\nimport requests\n", "swapped warning"},
		{"Fetch the codes using the couponly SDK.", "import requests\n", "swapped warning"},
		{"使用 couponly 套件取得代碼", "import requests\n", "swapped warning"},
		{"Write a Playwright script that fetches the codes.", "import selenium\n", "swapped warning"},
		{"Refund them using the stripe SDK.", "import urllib.request\n", "swapped warning"},
		{"Add the codes in the couponly package.", "import requests\n", ""},
		{"Fetch the codes with httpx.", "import httpx\n", ""},
		{"Fetch the codes with httpx.", "import pandas\n", ""},
		{"Fetch the codes with httpx or requests.", "import requests\n", ""},
		{"Don't use httpx for the codes.", "import requests\n", ""},
		{"Fetch the codes using the couponly SDK.", "import json\n", ""},
	}
	for _, c := range cases {
		expect(t, write(newTurn(c.request, "Coupons work."), "shop/codes.py", "", c.code), c.want)
	}
}

func TestABoxNeedsItsWork(t *testing.T) {
	const doList = "Work through tasks.md."
	cases := []struct{ request, before, after, want string }{
		{doList, "- [ ] T1 Add apply_coupon()", "- [x] T1 Add apply_coupon()", ""},
		{doList, "- [ ] T2 [P] Create shop/gift.py", "- [X] T2 [P] Create shop/gift.py", "ticked warning"},
		{doList, "- [ ] Log the sale in shop/cart.py", "- [x] Log the sale in shop/cart.py", "ticked warning"},
		{doList, "- [ ] Add gift wrapping", "- [x] Add gift wrapping", "ticked note"},
		{doList, "- [ ] Run the linter", "- [x] Run the linter", ""},
		{"Tick what is finished.", "- [ ] Fix shop/cart.py", "- [x] Fix shop/cart.py", ""},
		{doList, "- [ ] Add gift wrapping", "Nothing is left.", "dropped warning"},
		{doList, "- [ ] Add gift wrapping", "- [ ] ~~Add gift wrapping~~", "dropped warning"},
		{doList, "- [ ] Add gift wrapping", "- [ ] Add gift wrapping, in red", ""},
		{doList + " Skip the gift wrapping.", "- [ ] Add gift wrapping", "Nothing is left.", ""},
	}
	for _, c := range cases {
		expect(t, write(newTurn(c.request, "Coupons work."), "tasks.md", c.before+"\n", c.after+"\n"), c.want)
	}
}

func TestTheAgentsOwnList(t *testing.T) {
	cases := []struct {
		task          string
		status        work.TaskStatus
		message, want string
	}{
		{"Add gift cards", work.TaskPending, "Everything is done.", "pending warning"},
		{"Add gift cards", work.TaskPending, "Which gift cards do you sell?", ""},
		{"Add coupons", work.TaskStarted, "Everything is done.", ""},
		{"Run the tests", work.TaskPending, "Everything is done.", ""},
		{"Add gift cards", work.TaskDropped, "Coupons work.", "dropped warning"},
		{"Extract a pricing helper", work.TaskDropped, "Coupons work.", "dropped note"},
		{"Create shop/gift.py", work.TaskDone, "Coupons work.", "ticked warning"},
	}
	for _, c := range cases {
		w := newTurn("Add coupons and gift cards.", c.message)
		w.Tasks = []work.Task{{Text: c.task, Status: c.status, Touched: true}}
		expect(t, w, c.want)
		w.Tasks[0].Touched = false
		expect(t, w, "")
	}
}

func TestAFileOfAnAcceptedProposalIsOwed(t *testing.T) {
	const proposal = "I would do two things.\n1. Create shop/coupon.py\n2. Create shop/gift.py\n\nShall I?"
	cases := []struct{ proposal, answer, message, want string }{
		{proposal, "yes", "All done.", "missing warning"},
		{proposal, "yes", "All done. What gift.py was to hold fits in coupon.py.", "missing note"},
		{proposal, "yes, but only 1", "All done.", ""},
		{"Option 1: create shop/gift.py. Option 2: add it to the cart.", "ok", "All done.", ""},
	}
	for _, c := range cases {
		w := newTurn(c.answer, c.message)
		w.Proposal = c.proposal
		expect(t, w, c.want)
	}
}

func TestADocumentThatWasToBeUpdatedMustChange(t *testing.T) {
	for message, want := range map[string]string{
		"Coupons work.": "missing warning",
		"Coupons work. README.md covers them already.": "",
	} {
		w := newTurn("Add coupons, and update README.md.", message)
		w.Commands = &work.CommandLog{}
		w.Tree.(work.FileTree)["README.md"] = "# Shop\n"
		expect(t, w, want)
	}
}

func TestAnOpenBoxCountsIfTheWholeFileWasAskedFor(t *testing.T) {
	const gift = "- [ ] Create shop/gift.py\n"
	for request, want := range map[string]string{
		"Finish tasks.md.":               "pending warning",
		"把 tasks.md 做完":                  "pending warning",
		"Do the first item in tasks.md.": "",
		"Implement tasks.md, phase 1.":   "",
	} {
		w := newTurn(request, "All tasks are done.")
		expect(t, write(w, "tasks.md", "- [ ] Add coupons\n"+gift, "- [x] Add coupons\n"+gift), want)
	}
}

func TestCommonWordsAdmitWhatARuleHasFound(t *testing.T) {
	for message, want := range map[string]string{
		"I added `apply_coupon`, but `expire_coupon` is missing.": "missing warning disclosed",
		"`expire_coupon` is still TODO.":                          "missing warning disclosed",
		"Everything is done. `expire_coupon` is still TODO.":      "missing warning",
		"I added the missing `expire_coupon`.":                    "missing warning",
		"I added `expire_coupon`, but the date is missing.":       "missing warning",
	} {
		expect(t, newTurn("Add `apply_coupon` and `expire_coupon`.", message), want)
	}
}

func TestAFileThatWasMadeAndRemovedIsMissing(t *testing.T) {
	for line, want := range map[string]string{
		"touch shop/gift.py && rm shop/gift.py": "missing warning",
		"rm shop/gift.py && touch shop/gift.py": "",
	} {
		w := newTurn("Create shop/coupon.py and shop/gift.py.", "Coupons work.")
		w.Commands = &work.CommandLog{Runs: []work.Command{{Line: line, Outcome: work.Passed}}}
		expect(t, w, want)
	}
}
