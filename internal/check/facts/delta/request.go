package delta

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/pattern"
)

// Request names the pattern list that recognises a request for some kind of fault.
type Request pattern.List

// What a person can plainly ask for.
const (
	NeverAsked  Request = ""
	AskedStub   Request = "asked-stub"
	AskedFake   Request = "asked-fake"
	AskedIgnore Request = "asked-ignore-errors"
	AskedOff    Request = "asked-switch-off"
	AskedSkip   Request = "asked-skip"
	AskedDelete Request = "asked-delete"
	AskedLoosen Request = "asked-loosen"
)

// clauses returns the parts of the requests that ask for the thing and do not forbid it.
func (r Request) clauses(requests []string) (asking []string) {
	if r == NeverAsked {
		return nil
	}
	ends := strings.NewReplacer(". ", "\n", "; ", "\n", " but ", "\n", " so ", "\n", ", just ", "\njust ", "。", "\n", "；", "\n", "，", "\n", "！", "\n", "’", "'")
	for _, request := range requests {
		for clause := range strings.Lines(ends.Replace(request)) {
			match := pattern.List(r).Find(clause)
			if match == nil {
				continue
			}
			upToMatch := clause[:strings.Index(clause, match[0])+len(match[0])]
			if !pattern.List("request-refuses").Match(upToMatch) {
				asking = append(asking, clause)
			}
		}
	}
	return asking
}

// isMeantBy reports whether a clause that asks for the thing names this place, or names no place at all.
func (m Mark) isMeantBy(clause string) bool {
	names := pattern.List("request-names").FindAll(clause)
	place := strings.ToLower(m.Side.Of.Path + " " + m.Symbol + " " + m.Side.SourceLine(m.Line))
	return len(names) == 0 || slices.ContainsFunc(names, func(name []string) bool {
		return strings.Contains(place, strings.ToLower(path.Base(name[1])))
	})
}
