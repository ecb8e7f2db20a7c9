package report

import (
	"onscope/internal/work"
)

// ReviewFact says how much was sent to a reviewer, and how long it took to answer.
func ReviewFact(s Style, cost work.ReviewCost) string {
	return s.Say(reviewCost, s.count(reviewCalls, cost.Calls), float64(cost.Bytes)/1000, cost.Time().Seconds())
}
