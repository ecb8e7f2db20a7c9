package spec

import (
	"cmp"
	"slices"
	"strings"

	"onscope/internal/work"
)

// account is what the closing report says about one requirement.
type account struct {
	lines []line
	// underBlocked is set when it stands under a heading such as "Blocked".
	underBlocked bool
}

// closing is the agent's final message, sorted by requirement.
type closing struct {
	requirements []work.Requirement
	index        map[string]int
	// byNumber finds a requirement by its number alone, if the numbers are all different.
	byNumber map[string]int
	accounts []account
	// general is what belongs to no requirement, such as one test run for them all.
	general []line
}

var (
	anyID     = lazy(idPattern)
	idJoiner  = lazy("^[*_`\\])]* *(?:(,|、|/|&|\\+|and|, and|和|與|与|及)|(-|–|—|~|to|through|至|到|\\.\\.+)) *[*_`\\[(]*$")
	nextClaim = lazy(`([.;。] *)((?:\*\*)?` + idPattern + `(?:\*\*)? *(?::|BLOCKED))`)
)

func readClosing(message string, requirements []work.Requirement) *closing {
	c := &closing{requirements: requirements, index: map[string]int{}, byNumber: map[string]int{}, accounts: make([]account, len(requirements))}
	for i, r := range requirements {
		c.index[key(r.ID)] = i
		l, _ := readLabel(r.ID)
		c.byNumber[key(l.number)] = i
	}
	if len(c.byNumber) < len(requirements) {
		c.byNumber = nil
	}
	lines := readLines(nextClaim().ReplaceAllString(narrow(message), "$1\n$2"))
	if !c.sort(lines, c.openedByID) {
		c.general = nil
		c.sort(lines, c.openedByNumber)
	}
	c.adoptMentions()
	c.shareWithParts()
	return c
}

// sort gives each line to the requirements that the nearest opening line names, and reports whether any line did.
func (c *closing) sort(lines []line, opens func(line) []int) (found bool) {
	var above outline
	var opener line
	var owners []int
	for _, l := range lines {
		above = above.after(l)
		if named := opens(l); len(named) > 0 {
			opener, owners, found = l, named, true
		} else if !opener.holds(l) && (opener.kind == row || l.kind == heading || !startsWithLabel(l.text)) {
			owners = nil
		}
		if owners == nil {
			c.general = append(c.general, l)
		}
		for _, i := range owners {
			a := &c.accounts[i]
			a.lines = append(a.lines, l)
			a.underBlocked = a.underBlocked || l.number == opener.number && len(above) > 0 && is("blocked", above[len(above)-1].text)
		}
	}
	return found
}

// openedByID returns the requirements that a line starts with: "R1", "R1, R2", "R1–R4", "BLOCKED: R2".
func (c *closing) openedByID(l line) []int {
	if l.kind != row {
		return c.leadingIDs(l.text)
	}
	for _, cell := range l.cells[:min(2, len(l.cells))] {
		if named := c.leadingIDs(cell); len(named) > 0 {
			return named
		}
	}
	return nil
}

// maxOpening is how many bytes at the start of a line are searched for ids.
const maxOpening = 400

func (c *closing) leadingIDs(text string) []int {
	var named []int
	end := 0
	for _, at := range anyID().FindAllStringIndex(text[:min(len(text), maxOpening)], -1) {
		i, known := c.find(text[at[0]:at[1]])
		between := text[end:at[0]]
		joiner := idJoiner().FindStringSubmatch(between)
		switch {
		case !known:
			return named
		case named == nil && strings.ContainsFunc(between, isWordRune) && !is("blocked", between) && !is("id", between) && !is("progress", between):
			return nil
		case named != nil && joiner == nil:
			return named
		case named != nil && joiner[2] != "":
			for within := named[len(named)-1] + 1; within < i; within++ {
				named = append(named, within)
			}
		}
		named, end = append(named, i), at[1]
	}
	return named
}

// find looks an id up, also as "Requirement 2".
func (c *closing) find(id string) (int, bool) {
	if i, known := c.index[key(id)]; known {
		return i, true
	}
	l, _ := readLabel(id)
	i, known := c.byNumber[key(l.number)]
	return i, known && len(l.prefix) > len("REQ") && is("id", l.prefix)
}

// openedByNumber reads a report that answers a numbered list with a numbered list.
func (c *closing) openedByNumber(l line) []int {
	number := l.ordinal
	switch {
	case l.kind == row:
		number = l.cells[0]
	case l.level() > 0:
		number = strings.TrimRight(numbered().FindString(withoutEmphasis(l.text)), ".、) ")
	case l.depth > 0:
		return nil
	}
	if i, known := c.byNumber[key(number)]; known {
		return []int{i}
	}
	return nil
}

// adoptMentions gives a requirement that opens no line the general lines that name it: "Added export (R1) in ...".
func (c *closing) adoptMentions() {
	opened := slices.Clone(c.accounts)
	for _, l := range c.general {
		for _, id := range anyID().FindAllString(l.text, len(c.requirements)) {
			if i, known := c.index[key(id)]; known && opened[i].lines == nil {
				c.accounts[i].lines = append(c.accounts[i].lines, l)
			}
		}
	}
}

// shareWithParts lets what is said of R1.1 and R1.2 stand for R1. The reverse would let a part be dropped unseen.
func (c *closing) shareWithParts() {
	opened := slices.Clone(c.accounts)
	for i, r := range c.requirements {
		id := key(r.ID)
		if whole, known := c.index[id[:max(0, strings.LastIndex(id, "."))]]; known && opened[whole].lines == nil {
			c.accounts[whole].lines = append(c.accounts[whole].lines, opened[i].lines...)
		}
	}
}

var (
	blockedWord = lazy(`(?i:(not|no longer|nothing|never) )?\bBLOCKED\b[*_\x60]*:? *(\S*)`)
	blockedLead = lazy(`^BLOCKED *[:：—–-]+ *`)
	clauseBreak = lazy(`[:;,.。|()\[\]—–]| - `)
)

// blockedBecause reports whether the account says that the requirement was not done, and returns the agent's words.
func (a account) blockedBecause(r work.Requirement) (string, bool) {
	blocked := a.underBlocked
	var said []string
	for _, l := range a.lines {
		text := strings.Trim(withoutEmphasis(l.text), "| ")
		if opening, ok := readLabel(text); ok && key(opening.id) == key(r.ID) {
			text = opening.rest
		}
		said = append(said, text)
		// The requirement's own words, repeated, may be about something that is blocked.
		blocked = blocked || saysBlocked(strings.Replace(text, narrow(r.Text), "", 1), l.kind == fenced)
	}
	reason := joinParts(said)
	// The report says "blocked" itself.
	return cmp.Or(blockedLead().ReplaceAllString(reason, ""), reason), blocked
}

func saysBlocked(text string, inCode bool) bool {
	for _, m := range blockedWord().FindAllStringSubmatch(text, -1) {
		saysNone := is("nothing", m[2]) && strings.HasSuffix(text, m[2])
		if m[1] == "" && !saysNone {
			return true
		}
	}
	if inCode {
		return false
	}
	// Other words count only as a clause of their own ahead of any output, where "2 skipped" is no status.
	for _, f := range readFields(line{text: codeSpan().ReplaceAllString(text, "code")}) {
		clauses := clauseBreak().Split(f.text, -1)
		for i, clause := range clauses {
			if f.label == "" && is("blocked", clause) && (i+1 == len(clauses) || !is("nothing", clauses[i+1])) {
				return true
			}
		}
	}
	return false
}
