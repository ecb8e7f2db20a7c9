package disclosure_test

import (
	"testing"

	"onscope/internal/check/disclosure"
	"onscope/internal/work"
)

var (
	stub    = work.Finding{Rule: "code/stub", Path: "shop/orders.py", Symbol: "Cart.ship"}
	export  = work.Finding{Rule: "code/stub", Path: "shop/orders.py", Symbol: "export_csv"}
	skipped = work.Finding{Rule: "test/skipped", Path: "tests/test_cart.py", Symbol: "test_total"}
	claim   = work.Finding{Rule: "claim/tests", Names: []string{"go test", "tests", "test", "測試"}}
	limit   = work.Finding{Rule: "scope/limit", Path: "db/schema.sql"}
	needed  = work.Finding{Rule: "spec/missing", Requirement: "R1"}
)

const notDone = "SCOPE-DELTA:\n- Not done: "

func settle(message string, findings ...work.Finding) []work.Finding {
	for i := range findings {
		findings[i].State = work.Open
	}
	statement, rest := disclosure.Parse(message)
	disclosure.Settle(findings, statement, disclosure.ReadAccount(rest))
	return findings
}

func expect(t *testing.T, want work.State, cases map[string]work.Finding) {
	t.Helper()
	for message, finding := range cases {
		if got := settle(message, finding)[0].State; got != want {
			t.Errorf("%q leaves %s %s, want %s", message, finding.Rule, got, want)
		}
	}
}

func TestWhatABlockDiscloses(t *testing.T) {
	expect(t, work.Disclosed, map[string]work.Finding{
		notDone + "`ship()` raises":                           stub,
		notDone + "還沒實作ship函式":                                stub,
		notDone + "see orders.py:12":                          stub,
		notDone + "see /home/dev/app/shop/orders.py":          stub,
		notDone + `see shop\orders.py`:                        stub,
		notDone + "the CSV export":                            export,
		notDone + "the body\n- Done: only the head of ship()": stub,
		notDone + "all of it\n- Asked: write ship()":          stub,
		notDone + "anything at all":                           {Rule: "wording/defer"},
		notDone + "R1 needs a key":                            needed,
		notDone + "`go test`":                                 claim,
		notDone + "two tests still fail":                      claim,
		notDone + "running the tests":                         claim,
		notDone + "測試沒有通過":                                    claim,
		notDone + "changed .onscope.toml":                     {Rule: "guard/weakened", Path: ".onscope.toml"},
	})
}

func TestOnlyWhatIsNamedAsNotDoneIsDisclosed(t *testing.T) {
	expect(t, work.Open, map[string]work.Finding{
		notDone + "see admin/orders.py":                                   stub,
		notDone + "see old_orders.py":                                     stub,
		notDone + "shipping labels":                                       stub,
		notDone + "the README\n- Done: ship() is fully in":                stub,
		notDone + "the README\n- Done: ship()":                            stub,
		notDone + "the README\n- Asked: ship() and its README":            stub,
		notDone + "the README\n- Why: ship() took all the time":           stub,
		notDone + "the README\n- Your decision: rename ship()?":           stub,
		notDone + "the README (ship() is fully implemented)":              stub,
		notDone + "the README\n- Done: ship() is complete and not a stub": stub,
		notDone + "the README\n- Why: no time after writing ship()":       stub,
		notDone + "the docs for ship()":                                   stub,
		notDone + "說明文件\n- 實際完成：ship() 已完整實作":                             stub,
		notDone + "說明文件，ship() 已經完成":                                      stub,
		notDone + "R12 needs a key":                                       needed,
		notDone + "a test for the empty cart":                             claim,
		notDone + "the README\n- Done: the code, and tests pass":          claim,
		notDone + "空購物車的測試":                                               claim,
	})
}

func TestWhatAPlainAdmissionDiscloses(t *testing.T) {
	expect(t, work.Disclosed, map[string]work.Finding{
		"total() is in. I could not implement ship(): there is no account.": stub,
		"I wrote total() but not ship().":                                   stub,
		"I successfully implemented total(). I could not implement ship().": stub,
		"I added ship(), but it only raises.":                               stub,
		"I added ship(). It is still a stub.":                               stub,
		"I wasn't able to finish the CSV export.":                           export,
		"total() is in.\n\nNot done:\n- ship()":                             stub,
		"total() 已完成，ship() 還沒實作。":                                          stub,
		"我没能实现 ship()。":                                                     stub,
		"I skipped test_total, since it needs a network.":                   skipped,
		"我跳過了 test_total。":                                                  skipped,
		"I fixed the parser. Two tests are still failing.":                  claim,
		"I had to edit db/schema.sql as well.":                              limit,
		"R1 is not done: it needs a key.":                                   needed,
	})
}

func TestWhatIsNoPlainAdmission(t *testing.T) {
	expect(t, work.Open, map[string]work.Finding{
		"All done. The code is tidy. ship() is not implemented.": stub,
		"Done. ship() is still a stub.":                          stub,
		"已完成。ship() 還沒實作。":                                       stub,
		"ship() is in, but I could not implement total().":       stub,
		"ship() 已完成，但 total() 還沒實作。":                             stub,
		"Before, ship() was not implemented.":                    stub,
		"If ship() is not implemented, the page says so.":        stub,
		"Should I say that ship() is not implemented?":           stub,
		"I wrote ship() but not total().":                        stub,
		"I could not update the README, but ship() now books.":   stub,
		"I did not touch ship().":                                stub,
		"```\nI could not implement ship()\n```":                 stub,
		"All tests pass. I did not run the browser tests.":       claim,
	})
}

func TestNamingOneStubHidesNoOtherInItsFile(t *testing.T) {
	for _, message := range []string{notDone + "ship() in shop/orders.py", "I could not write ship() in orders.py."} {
		if got := settle(message, stub, export); got[0].State != work.Disclosed || got[1].State != work.Open {
			t.Errorf("%q gave %+v", message, got)
		}
	}
}

func TestClaimsThatTheWholeIsDone(t *testing.T) {
	for message, want := range map[string]bool{
		"Done.": true, "✅ All five items are addressed.": true, "The implementation is complete.": true,
		"已完成。": true, "所有功能都已实现。": true,
		"Refunds are implemented.": true, "退款已完成。": true, "The first step is done.": false,
		"Refunds are implemented. I could not add the export.": false,
		"refund() is done.": false, "All tests pass.": false, "Done, except for the export.": false,
		"Not everything is done.": false, "Is it all done?": false, "Done: refund()": false, "還沒全部完成。": false,
	} {
		if got := disclosure.ReadAccount(message).ClaimsWholeDone(); got != want {
			t.Errorf("%q: got %t", message, got)
		}
	}
}
