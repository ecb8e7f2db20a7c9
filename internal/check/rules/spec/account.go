package spec

import (
	"cmp"
	"slices"
	"strings"

	"onscope/internal/read/markdown"
	"onscope/internal/read/outline"
	"onscope/internal/read/prose"
	"onscope/internal/read/specfile"
	"onscope/internal/work"
)

// account is what the closing report says about one requirement.
type account struct {
	lines []outline.Line
	// underBlocked is set when it stands under a heading such as "Blocked".
	underBlocked bool
}

// closing is the agent's final message, sorted by requirement.
type closing struct {
	names
	accounts []account
	// general is what belongs to no requirement, such as one test run for them all.
	general []outline.Line
}

var (
	anyID     = lazy(specfile.IDPattern)
	nextClaim = lazy(`([.;。] *)((?:\*\*)?` + specfile.IDPattern + `(?:\*\*)? *(?::|BLOCKED))`)
)

func readClosing(message string, requirements []work.Requirement) *closing {
	c := &closing{names: newNames(requirements)}
	lines := outline.Read(nextClaim().ReplaceAllString(specfile.Narrow(message), "$1\n$2"))
	c.accounts, c.general = sortLines(lines, len(requirements), c.openedByName)
	isEmpty := !slices.ContainsFunc(c.accounts, func(a account) bool { return a.lines != nil })
	if isEmpty || c.hasOwnNumbers {
		c.adoptNumbered(lines)
	}
	c.adoptMentions()
	c.shareWithParts(requirements)
	return c
}

// sortLines gives each line to the requirements that the nearest opening line names.
func sortLines(lines []outline.Line, count int, opens func(outline.Line) []int) ([]account, []outline.Line) {
	accounts := make([]account, count)
	var general []outline.Line
	var above outline.Path
	var opener outline.Line
	var owners []int
	for _, l := range lines {
		above = above.After(l)
		named := opens(l)
		if len(named) > 0 {
			opener = l
			owners = slices.Compact(slices.Sorted(slices.Values(named)))
		} else if !continues(opener, l) {
			owners = nil
		}
		if owners == nil {
			general = append(general, l)
		}
		opensBlocked := len(named) > 0 && len(above) > 0 && lists.Is("blocked", above[len(above)-1].Text)
		for _, i := range owners {
			accounts[i].lines = append(accounts[i].lines, l)
			accounts[i].underBlocked = accounts[i].underBlocked || opensBlocked
		}
	}
	return accounts, general
}

func continues(opener, l outline.Line) bool {
	if opener.Holds(l) {
		return true
	}
	return opener.Kind != markdown.Row && l.Kind != markdown.Heading && startsWithLabel(l.Text)
}

func (c *closing) openedByName(l outline.Line) []int {
	if l.Kind != markdown.Row {
		return c.opening(l.Text)
	}
	for _, cell := range l.Cells[:min(2, len(l.Cells))] {
		if named := c.opening(cell); len(named) > 0 {
			return named
		}
	}
	return nil
}

// adoptNumbered reads a report that answers a numbered list with a numbered list.
func (c *closing) adoptNumbered(lines []outline.Line) {
	numbered, general := sortLines(lines, len(c.accounts), func(l outline.Line) []int {
		if named := c.openedByName(l); named != nil {
			return named
		}
		return c.openedByNumber(l)
	})
	for i, a := range c.accounts {
		// A list of next steps also counts from 1, and is not about a requirement that has its own line.
		if a.lines == nil {
			c.accounts[i] = numbered[i]
		}
	}
	c.general = general
}

var leadingNumber = lazy(`^\d+`)

func (c *closing) openedByNumber(l outline.Line) []int {
	number := l.Ordinal
	switch {
	case l.Kind == markdown.Row:
		number = l.Cells[0]
	case l.Level() > 0:
		number = leadingNumber().FindString(withoutEmphasis(l.Text))
	case l.Depth > 0:
		return nil
	}
	return c.find("", number)
}

// adoptMentions gives a requirement that opens no line the general lines that name it: "Added export (R1) in ...".
func (c *closing) adoptMentions() {
	opened := slices.Clone(c.accounts)
	for _, l := range c.general {
		named := map[int]bool{}
		for _, m := range c.mentionsIn(prose.Fold(l.Text)) {
			for _, i := range m.all() {
				named[i] = named[i] || !m.isBare
			}
		}
		for i, isNamed := range named {
			if isNamed && opened[i].lines == nil {
				c.accounts[i].lines = append(c.accounts[i].lines, l)
			}
		}
	}
}

// shareWithParts lets what is said of R1.1 and R1.2 stand for R1. The reverse would let a part be dropped unseen.
func (c *closing) shareWithParts(requirements []work.Requirement) {
	opened := slices.Clone(c.accounts)
	index := map[string]int{}
	for i, r := range requirements {
		index[specfile.Key(r.ID)] = i
	}
	for i, r := range requirements {
		for _, key := range wholesOf(r.ID) {
			if whole, known := index[key]; known && opened[whole].lines == nil {
				c.accounts[whole].lines = append(c.accounts[whole].lines, opened[i].lines...)
			}
		}
	}
}

// wholesOf returns the keys of R1.2 and R1 for R1.2.3.
func wholesOf(id string) []string {
	var wholes []string
	for key := specfile.Key(id); strings.Count(key, ".") > 1; {
		key = key[:strings.LastIndex(key, ".")]
		wholes = append(wholes, key)
	}
	return wholes
}

var (
	blockedWord = lazy(`(?i:(not|no longer|nothing|never) )?\bBLOCKED\b[*_\x60]*:? *(\S*)`)
	blockedLead = lazy(`^(?:[^:]{0,100}[: ] *)?BLOCKED *[:—–-]+ *`)
	openingID   = lazy(`^[^\pL\pN]*(?:` + specfile.IDPattern + `|\d+(?:\.\d+)+)[*_\x60\])]* *[:.、)|—–-]* *`)
	clauseBreak = lazy(`[:;,.。|()\[\]—–]| - `)
)

// blockedBecause reports whether the account says that the requirement was not done, and returns the agent's words.
func (a account) blockedBecause(r work.Requirement) (string, bool) {
	blocked := a.underBlocked
	var said []string
	for i, l := range a.lines {
		text := strings.Trim(withoutEmphasis(l.Text), "| ")
		if i == 0 {
			text = openingID().ReplaceAllString(text, "")
		}
		said = append(said, text)
		// The requirement's own words, repeated, may be about something that is blocked.
		text = strings.Replace(text, specfile.Narrow(r.Text), "", 1)
		blocked = blocked || saysBlocked(text, l.Kind == markdown.Code)
	}
	reason := specfile.Join(said)
	// The report says "blocked" itself.
	return cmp.Or(blockedLead().ReplaceAllString(reason, ""), reason), blocked
}

func saysBlocked(text string, inCode bool) bool {
	for _, m := range blockedWord().FindAllStringSubmatch(text, -1) {
		saysNone := lists.Is("nothing", m[2]) && strings.HasSuffix(text, m[2])
		if m[1] == "" && !saysNone {
			return true
		}
	}
	if inCode {
		return false
	}
	// Other words count only as a clause of their own ahead of any output, where "2 skipped" is no status.
	for _, f := range readFields(outline.Line{Text: codeSpan().ReplaceAllString(text, "code")}) {
		clauses := clauseBreak().Split(f.text, -1)
		for i, clause := range clauses {
			saysNone := i+1 < len(clauses) && lists.Is("nothing", clauses[i+1])
			if f.label == "" && lists.Is("blocked", clause) && !saysNone {
				return true
			}
		}
	}
	return false
}

func withoutEmphasis(text string) string { return strings.ReplaceAll(text, "**", "") }
