package spec

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/read/prose"
	"onscope/internal/read/specfile"
	"onscope/internal/text/datalist"
	"onscope/internal/work"
)

//go:embed request.txt
var requestFile string

var requestWords = datalist.NewLazy(requestFile)

// What stands in a clause for the spec's name and for a run of ids. Folded text has no capitals of its own.
const (
	specMark = "THESPEC"
	idsMark  = "THEIDS"
)

// maxRequest is how many bytes of each request are read for what it says of the spec.
const maxRequest = 20_000

// Asked returns the part of a spec that the requests hold the work to, or nil if there is none.
func Asked(s *work.Spec, requests []string) *work.Spec {
	if s == nil {
		return nil
	}
	r := readRequests(s, requests)
	takesAll := len(r.wanted) == 0
	if takesAll && !r.appliesWhole() {
		return nil
	}
	asked := *s
	asked.Requirements = nil
	for i, requirement := range r.all {
		byName, isWanted := r.wanted[i]
		isOpen := byName || !r.isTicked[requirement.ID]
		isWanted = isWanted || takesAll
		if isWanted && isOpen && !r.spared[i] {
			asked.Requirements = append(asked.Requirements, requirement)
		}
	}
	if len(asked.Requirements) == 0 {
		return nil
	}
	asked.IsPart = len(asked.Requirements) < len(r.all)
	return &asked
}

// request is what the person's words say of one spec.
type request struct {
	spec *work.Spec
	// all are the spec's requirements in order, the ticked ones too.
	all      []work.Requirement
	isTicked map[string]bool
	names    names
	text     string
	// wanted holds the requirements that were picked, with true for those picked by their own id.
	wanted, spared map[int]bool
	// ordersSpec is set by "implement SPEC.md but not R3", and ordersAll if such a clause has no ids.
	namesSpec, namesIDs, ordersSpec, ordersAll bool
	// isChore is set by "fix the typo" with no other order beside it.
	isChore bool
}

// clause is a part of a request, with marks for the spec and its ids.
type clause struct {
	text string
	// mentions has one entry for each idsMark.
	mentions []mention
}

func (c clause) says(list string) bool { return requestWords.Match(list, c.text) }

func (c clause) orders() bool { return c.says("build") && !c.says("chore") && !c.says("forbids") }

func readRequests(s *work.Spec, requests []string) *request {
	r := &request{spec: s, isTicked: map[string]bool{}, wanted: map[int]bool{}, spared: map[int]bool{}}
	order := map[string]int{}
	for i, file := range s.Files {
		order[file.Path] = i
	}
	r.all = slices.Concat(s.Requirements, s.Ticked)
	slices.SortStableFunc(r.all, func(a, b work.Requirement) int {
		return cmp.Or(order[a.Path]-order[b.Path], a.Line-b.Line)
	})
	for _, ticked := range s.Ticked {
		r.isTicked[ticked.ID] = true
	}
	r.names = newNames(r.all)
	for _, text := range requests {
		r.text += text[:min(len(text), maxRequest)] + "\n"
	}
	r.read(r.clauses())
	return r
}

func (r *request) read(clauses []clause) {
	clauses = slices.DeleteFunc(clauses, func(c clause) bool { return !strings.ContainsFunc(c.text, isWordRune) })
	// "Add the export. Commit when done" is no chore, and neither is "Fix the typo, then do R2".
	r.isChore = len(clauses) > 0 && clauses[0].says("chore") && !slices.ContainsFunc(clauses, clause.orders)
	for _, c := range clauses {
		r.namesSpec = r.namesSpec || strings.Contains(c.text, specMark)
		r.namesIDs = r.namesIDs || len(c.mentions) > 0
		if c.ordersWholeSpec() {
			r.ordersSpec = true
			r.ordersAll = r.ordersAll || !strings.Contains(c.text, idsMark)
		}
	}
	for _, c := range clauses {
		r.pick(c)
	}
}

func (c clause) ordersWholeSpec() bool {
	ahead, _, namesSpec := strings.Cut(c.text, specMark)
	if !namesSpec || requestWords.Match("unless", ahead) {
		return false
	}
	return c.orders() || c.isOnlyMarks()
}

func (c clause) isAboutSpec() bool {
	return strings.Contains(c.text, specMark) || c.says("only") || c.says("unless") || c.isOnlyMarks()
}

func (c clause) isOnlyMarks() bool {
	rest := strings.NewReplacer(specMark, "", idsMark, "").Replace(c.text)
	return !strings.ContainsFunc(rest, isWordRune)
}

// pick sorts the ids of a clause into those that are wanted and those that are spared.
func (r *request) pick(c clause) {
	around := strings.Split(c.text, idsMark)
	isSpared := false
	isAboutSpec := r.namesSpec && c.isAboutSpec()
	for i, m := range c.mentions {
		isSpared = isSpared || requestWords.Match("unless", around[i])
		switch {
		case m.isVague && !isAboutSpec:
		case isSpared, requestWords.Match("unless.after", around[i+1]):
			for index := range r.withParts(m) {
				r.spared[index] = true
			}
		case r.narrows(c):
			if requestWords.Match("onwards", idsMark+around[i+1]) {
				m.spanTo(len(r.all))
			}
			for index, byName := range r.withParts(m) {
				r.wanted[index] = r.wanted[index] || byName
			}
		}
	}
}

var labelsLine = lazy(`^\W*` + idsMark + `[ *]*:`)

// narrows reports whether the ids of a clause are what is asked for. "R3 is tricky" does not narrow "do SPEC.md".
func (r *request) narrows(c clause) bool {
	ahead, _, _ := strings.Cut(c.text, idsMark)
	_, afterSpec, _ := strings.Cut(ahead, specMark)
	switch {
	case r.isChore:
		return false
	case labelsLine().MatchString(c.text):
		// The person has pasted requirements, or comments on them.
		return !r.ordersAll
	case c.says("chore"):
		return false
	case c.says("only"):
		return true
	case r.ordersAll && c.says("stress"), requestWords.Match("stress", afterSpec):
		return false
	}
	return c.orders() || c.isOnlyMarks() || strings.Contains(c.text, specMark)
}

// withParts adds 2.1 and 2.2 to 2.
func (r *request) withParts(m mention) map[int]bool {
	picked := map[int]bool{}
	keys := map[string]bool{}
	for _, i := range m.all() {
		picked[i] = false
		keys[specfile.Key(r.all[i].ID)] = true
	}
	for i, requirement := range r.all {
		if slices.ContainsFunc(wholesOf(requirement.ID), func(key string) bool { return keys[key] }) {
			picked[i] = false
		}
	}
	// The ends of a range are not asked for again if they are ticked.
	for _, i := range m.named {
		picked[i] = !m.isRange
	}
	return picked
}

// appliesWhole reports whether requests that pick no requirement hold the work to them all.
func (r *request) appliesWhole() bool {
	switch r.spec.Source {
	case work.SpecMentioned:
		return false
	case work.SpecOnRequest:
		return r.ordersSpec || r.namesBeforeOrder()
	case work.SpecStanding:
		return !r.isChore && !r.isAboutSomethingElse()
	}
	return !r.isChore
}

// namesBeforeOrder reads "Read SPEC.md and build it".
func (r *request) namesBeforeOrder() bool {
	return r.namesSpec && !r.isChore && requestWords.Match("everything", prose.Fold(r.text))
}

// isAboutSomethingElse reports whether the request names a task, and shares no word with the spec.
func (r *request) isAboutSomethingElse() bool {
	if r.namesSpec || r.namesIDs || requestWords.Match("everything", prose.Fold(r.text)) {
		return false
	}
	const fewestForATask = 2
	asked := brief.TermsOf(r.text)
	specified := brief.TermsOf(r.spec.Text())
	return len(asked) >= fewestForATask && asked.ComparableWith(specified) && asked.Shared(specified) == 0
}
