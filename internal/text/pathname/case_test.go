package pathname

import "testing"

func TestLetterCaseCountsOnlyWhereTheSystemTellsItApart(t *testing.T) {
	defer func(was bool) { ignoresCase = was }(ignoresCase)
	for _, ignoresCase = range []bool{false, true} {
		relative, inside := Within("/Users/Ann/Pay", "/users/ann/pay/Src/./Main.go")
		if inside != ignoresCase || inside != (relative == "Src/Main.go") {
			t.Errorf("ignoring case %v: Within gave %q, %v", ignoresCase, relative, inside)
		}
		if Match([]string{"tests/**"}, "Tests/a.py") != ignoresCase || Same("/A", "/a") != ignoresCase {
			t.Errorf("ignoring case %v: Match or Same does otherwise", ignoresCase)
		}
		if _, inside := Within("/Users/Ann/Pay", "/Users/Ann/Payroll"); inside {
			t.Errorf("ignoring case %v: a neighbour is inside", ignoresCase)
		}
	}
}
