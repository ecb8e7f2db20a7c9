package test

import (
	"strconv"
	"strings"

	"onscope/internal/check/facts/pattern"
)

// How one assertion is judged to ask for less than another.

// looserThan returns the assertion that took an old one's place, if all that is now said of its subject is looser.
func (r revision) looserThan(old assertion, candidates []assertion) (looser assertion, found bool) {
	subject := old.subject()
	for _, now := range candidates {
		isSuccessor := now.subject() == subject ||
			len(r.removed) == 1 && len(r.added) == 1 && (strings.HasPrefix(subject, now.subject()+".") || now.alternatives() > 0 && strings.HasPrefix(now.subject(), subject+"."))
		if subject == "" || !isSuccessor {
			continue
		}
		if now.strength() >= old.strength() && now.alternatives() <= old.alternatives() && !lowersBound(old, now) {
			return assertion{}, false
		}
		looser, found = now, true
	}
	return looser, found
}

// lowersBound reports whether two assertions differ only in a limit, and the new limit lets more through.
func lowersBound(old, now assertion) bool {
	for list, sign := range map[pattern.List]float64{"lower-bound": -1, "upper-bound": 1, "tolerance": 1, "digits": -1} {
		before, after := list.Find(oneLine(old.bare)), list.Find(oneLine(now.bare))
		if before == nil || after == nil || pattern.List("timing").Match(old.bare) {
			continue
		}
		if strings.HasPrefix(old.bare, "if ") {
			sign = -sign
		}
		from, _ := strconv.ParseFloat(before[1], 64)
		to, _ := strconv.ParseFloat(after[1], 64)
		if (to-from)*sign > 0 {
			return true
		}
	}
	return false
}

// saysLess tells a match on a part of the old value from one that only allows for rounding or for what surrounds it.
func saysLess(old, now assertion) bool {
	stated := func(a assertion) (length int) {
		for _, literal := range pattern.List("literal").FindAll(a.code) {
			length += len(literal[0])
		}
		return length
	}
	return !pattern.List("checks-closeness").Match(now.bare) && 0 < stated(now) && 3*stated(now) < 2*stated(old)
}
