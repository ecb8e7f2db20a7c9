package spec

import (
	"slices"
	"strings"

	"onscope/internal/read/prose"
	"onscope/internal/read/specfile"
	"onscope/internal/work"
)

// names finds requirements, by their place in a list, from what people and agents call them.
type names struct {
	// byKey holds ids, present and former, and byNumber the number of each id, if it has that number alone.
	byKey, byNumber map[string][]int
	// byTitle holds the ids that are not letters and a number: "loan limit", "api/r1".
	byTitle map[string]int
	// hasOwnNumbers is set when some id is a bare number, such as 1.2.
	hasOwnNumbers bool
}

var (
	usualID = lazy(`^(?:` + specfile.IDPattern + `|\d[\d.]*)$`)
	// token is an id or a number in folded text, with the noun that may stand before it: "r2", "task 1.1", "第 3".
	token = lazy(`(?:(\b(?:requirements?|tasks?|items?|steps?|features?|sections?|stor(?:y|ies)|points?|no\.)|` +
		`需求|要求|任务|项目|步骤|功能|第|#) *#? *)?` +
		`((?:\b(?:[a-z]{1,8}-)?[a-z]{1,12}[-_.]?|\b(?:r|req|fr|nfr|ac|us) )?)(\d{1,6}(?:\.\d{1,4})*[a-z]?)\b`)
	dashedPart = lazy(`^-\d{1,4}\b`)
	joiner     = lazy("^[*_`\\])项条个点]* *(?:(,|、|/|&|\\+|and|, and|和|与|及|以及|跟|还有)|" +
		"(-|–|—|~|〜|to|through|thru|until|至|到|\\.\\.+|…)) *[*_`\\[(]*$")
	titleEnd = lazy(`[:(|—–,.;。、"”」\x60*]| - | blocked|$`)
)

func newNames(requirements []work.Requirement) names {
	n := names{byKey: map[string][]int{}, byNumber: map[string][]int{}, byTitle: map[string]int{}}
	for i, r := range requirements {
		for _, former := range r.Former {
			n.addFormer(specfile.Key(former.ID), i, requirements)
		}
	}
	for i, r := range requirements {
		if !usualID().MatchString(r.ID) {
			n.byTitle[titleKey(r.ID)] = i
			continue
		}
		n.byKey[specfile.Key(r.ID)] = []int{i}
		number := strings.TrimLeftFunc(r.ID, func(r rune) bool { return r < '0' || r > '9' })
		n.hasOwnNumbers = n.hasOwnNumbers || number == r.ID
		n.byNumber[specfile.Key(number)] = append(n.byNumber[specfile.Key(number)], i)
	}
	return n
}

// addFormer lets the last file have an id that several use, since the first release read only that file.
func (n names) addFormer(key string, i int, requirements []work.Requirement) {
	if known := n.byKey[key]; len(known) > 0 && requirements[known[0]].Path != requirements[i].Path {
		delete(n.byKey, key)
	}
	if !slices.Contains(n.byKey[key], i) {
		n.byKey[key] = append(n.byKey[key], i)
	}
}

func titleKey(text string) string {
	return strings.Join(strings.FieldsFunc(prose.Fold(text), func(r rune) bool { return !isWordRune(r) }), " ")
}

// find looks up an id, or a number if the prefix is empty. A criterion, such as 2.3, stands for its requirement 2.
func (n names) find(prefix, number string) []int {
	for {
		if found := n.byKey[specfile.Key(prefix+number)]; found != nil {
			return found
		}
		if found := n.byNumber[specfile.Key(number)]; prefix == "" && len(found) == 1 {
			return found
		}
		dot := strings.LastIndex(number, ".")
		if dot < 0 {
			return nil
		}
		number = number[:dot]
	}
}

// mention is a stretch of text that names requirements: "R2", "R1, R3", "tasks 1.1 to 1.4".
type mention struct {
	start, end int
	// named are those spelled out, and spanned those that a range takes in.
	named, spanned []int
	isRange        bool
	// isBare is set when it starts with a number that may be any number.
	isBare bool
	// isVague is set for "step 2" or "#2", which is of the spec only if the spec is named beside it.
	isVague bool
	// prefix is that of its first id, which the 4 of "R2-4" shares.
	prefix string
}

func (m mention) all() []int { return slices.Concat(m.named, m.spanned) }

// mentionsIn reads folded text.
func (n names) mentionsIn(text string) []mention {
	var found []mention
	var open *mention
	for _, at := range token().FindAllStringSubmatchIndex(text, -1) {
		if open != nil && at[0] < open.end {
			continue
		}
		m := mention{start: at[0], end: at[1], prefix: text[at[4]:at[5]]}
		m.isBare = at[2] < 0 && m.prefix == ""
		var joint []string
		if open != nil {
			joint = joiner().FindStringSubmatch(text[open.end:m.start])
		}
		if joint != nil && m.isBare {
			m.prefix = open.prefix
		}
		n.resolve(&m, text[at[6]:at[7]], text[m.end:])
		switch {
		case m.named == nil:
		case joint == nil:
			found = append(found, m)
			open = &found[len(found)-1]
		default:
			open.extend(m, joint[2] != "")
		}
	}
	return found
}

func (n names) resolve(m *mention, number, following string) {
	// The dash of FR-1-2 is part of an id, and that of R1-4 makes a range.
	if part := dashedPart().FindString(following); part != "" && m.prefix != "" {
		if m.named = n.byKey[specfile.Key(m.prefix+number+part)]; m.named != nil {
			m.end += len(part)
			return
		}
	}
	m.named = n.find(m.prefix, number)
}

func (m *mention) extend(next mention, isRange bool) {
	if isRange {
		m.spanTo(next.named[0])
	}
	m.named = slices.Concat(m.named, next.named)
	m.end = next.end
}

// spanTo takes in the requirements after the last one that is named, up to an index.
func (m *mention) spanTo(end int) {
	m.isRange = true
	if len(m.named) == 0 || len(m.spanned) > specfile.MaxRequirements {
		return
	}
	for within := m.named[len(m.named)-1] + 1; within < end; within++ {
		m.spanned = append(m.spanned, within)
	}
}

// maxOpening is how many bytes at the start of a line are searched for the names of requirements.
const maxOpening = 400

// opening returns the requirements that a line starts with: "R1", "R1–R4", "BLOCKED: R2", "1.2:", "Loan limit:".
func (n names) opening(line string) []int {
	text := prose.Fold(line[:min(len(line), maxOpening)])
	if i, found := n.openingTitle(text); found {
		return []int{i}
	}
	mentions := n.mentionsIn(text)
	if len(mentions) == 0 {
		return nil
	}
	first := mentions[0]
	ahead := text[:first.start]
	isLed := lists.Is("blocked", ahead) || lists.Is("noun", ahead) || lists.Is("progress", ahead)
	if strings.ContainsFunc(ahead, isWordRune) && !isLed {
		return nil
	}
	if first.isBare && !isNumberOfLine(text[first.start:first.end], text[first.end:]) {
		return nil
	}
	return first.all()
}

var afterNumber = lazy("^[*_`\\])]* *(?:[:—–]|- |blocked)")

// isNumberOfLine tells "2: done" and "1.2 done" from "2 passed" and "1.2s".
func isNumberOfLine(number, following string) bool {
	last := number[len(number)-1]
	isDotted := strings.Contains(number, ".") && last <= '9'
	return isDotted || afterNumber().MatchString(following)
}

func (n names) openingTitle(text string) (index int, found bool) {
	if len(n.byTitle) == 0 {
		return 0, false
	}
	if ahead, rest, _ := strings.Cut(text, ":"); lists.Is("noun", ahead) || lists.Is("blocked", ahead) {
		text = rest
	}
	// The longest title wins.
	for _, at := range titleEnd().FindAllStringIndex(text, -1) {
		if i, known := n.byTitle[titleKey(text[:at[0]])]; known {
			index = i
			found = true
		}
	}
	return index, found
}
