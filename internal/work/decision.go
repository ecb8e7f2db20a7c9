package work

import (
	"slices"
	"strings"
)

// noDecision lists the answers under "Your decision" that leave nothing to decide.
var noDecision = []string{
	"", "none", "nothing", "no", "n/a", "none needed", "not needed", "no decision needed",
	"無", "沒有", "不需要", "无", "没有",
}

// AsksForDecision reports whether there is a block, and it leaves something to the person.
func (d *Disclosure) AsksForDecision() bool {
	return d != nil && !slices.Contains(noDecision, strings.ToLower(strings.Trim(d.Decision, " \n.。-—*()（）")))
}
