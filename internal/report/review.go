package report

import (
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	reviewCalls = plural{"1 call to the reviewer",
		locale.T("%d calls to the reviewer", "詢問審查者 %d 次", "询问审查者 %d 次")}
)

// ReviewFact says how much was sent to a reviewer, and how long it took to answer.
func ReviewFact(s Style, cost work.ReviewCost) string {
	return s.Say(reviewCost, s.count(reviewCalls, cost.Calls), float64(cost.Bytes)/1000, cost.Time().Seconds())
}
