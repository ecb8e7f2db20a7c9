package specfile

import (
	"slices"
	"strings"

	"onscope/internal/read/markdown"
	"onscope/internal/read/prose"
)

// rank is the reason for taking a line without an id for a requirement.
type rank int

const (
	// boxed has a task box, or stands in a list that has some.
	boxed rank = iota + 1
	// demanded stands under a heading such as "Must have", and added under one such as "Non-functional requirements".
	demanded
	added
	// told is a user story.
	told
	// worded says "must", under a heading that says nothing.
	worded
	// listed is any other list item, and aimed one under "Goals".
	listed
	aimed
	// titled is a numbered heading or row.
	titled
	// introduced says "must" in the document's opening words.
	introduced
)

// entry is a line that is, or may be, a requirement.
type entry struct {
	*node
	// id is empty until the entry is named, unless the file gives it one.
	id string
	// number is the file's own, such as 1.2.
	number string
	// text is the first line, without id and number.
	text string
	rank rank
	// isNamed is set when id is a title, and isSentence when text is one of several requirements of a paragraph.
	isNamed, isSentence bool
}

// isMarked reports whether the file itself calls an entry a requirement.
func (e entry) isMarked() bool { return e.id != "" || e.rank <= told }

func newEntry(n *node, r rank) entry {
	return entry{node: n, number: n.number(), text: n.unnumbered(), rank: r}
}

// candidates returns all that could be a requirement under a section, were there no ids.
func candidates(section *node) []entry {
	var found []entry
	amongBoxes := map[*node]bool{}
	for list := range section.lists() {
		hasBox := slices.ContainsFunc(list, func(n *node) bool { return n.Box != markdown.NoBox })
		for _, n := range list {
			amongBoxes[n] = hasBox
		}
	}
	isOpening := section.level == rootLevel || section.isTitle()
	for _, n := range section.children {
		switch {
		case n.isLeftOut(), n.isWrapped, n.Kind == markdown.Code:
		case n.level > 0:
			found = append(found, sectionCandidates(n)...)
		case n.role == context:
		case n.Kind == markdown.Item:
			found = append(found, itemCandidates(n, amongBoxes[n])...)
		case n.Kind == markdown.Row:
			found = append(found, rowCandidates(n)...)
		default:
			found = append(found, paragraphCandidates(n, isOpening)...)
		}
		isOpening = isOpening && !n.isListed() && !n.hasList
	}
	return found
}

// rankBy gives the rank that a node's headings earn it or, if they say nothing, its own words.
func (n *node) rankBy(text string, otherwise rank) rank {
	switch {
	case n.role == required:
		return demanded
	case n.role == supplement:
		return added
	case n.role == stories:
		return told
	case n.role == aims:
		return aimed
	case obliges(text), n.parent.level == leadInLevel && obliges(n.parent.Text):
		return worded
	}
	return otherwise
}

func itemCandidates(n *node, isAmongBoxes bool) []entry {
	isGroup := n.own != unknown || n.boxes > 0
	if n.Box == markdown.NoBox && isGroup {
		return candidates(n)
	}
	if !isAmongBoxes {
		return []entry{newEntry(n, n.rankBy(n.wrappedText(), listed))}
	}
	found := []entry{newEntry(n, boxed)}
	if n.hasNumberedBox && found[0].number == "" {
		// The "1" of "[ ] 1 Add the model" is a number because "[ ] 1.1" follows.
		if first, rest, _ := strings.Cut(n.Text, " "); strings.Trim(first, "0123456789") == "" {
			found[0].number = first
			found[0].text = rest
		}
	}
	// A step with a number of its own is answered for by itself. Any other is a detail of its task.
	for _, child := range n.children {
		isStep := child.Box != markdown.NoBox && child.number() != ""
		if isStep && !child.isLeftOut() {
			found = append(found, itemCandidates(child, true)...)
		}
	}
	return found
}

func rowCandidates(n *node) []entry {
	namesRequirements := slices.ContainsFunc(n.Header, func(header string) bool {
		return roleOf(header) == required || roleOf(header+"s") == required
	})
	switch {
	case len(n.Cells) > 1 && joinCells(n.Cells[1:]) == "":
		return nil
	case namesRequirements && n.role.asks(), n.parent.own.asks():
		return []entry{newEntry(n, n.rankBy("", listed))}
	case namesRequirements, n.number() != "":
		return []entry{newEntry(n, titled)}
	}
	return nil
}

// paragraphCandidates is told whether the paragraph is among the opening words of the document, ahead of any list.
func paragraphCandidates(n *node, isOpening bool) []entry {
	text := n.wrappedText()
	section := n.parent
	switch {
	case n.number() != "":
		return []entry{newEntry(n, n.rankBy(text, listed))}
	case section.boxes > 0, section.hasList && words.Mentions("list-intro", text):
		return nil
	case !obliges(text):
		if section.own.asks() && section.isOnlyProse() {
			return []entry{newEntry(n, n.rankBy(text, listed))}
		}
		return nil
	case isOpening:
		return sentences(n, introduced)
	}
	return sentences(n, n.rankBy(text, worded))
}

var sentenceEnd = lazy(`[.!?] +[A-Z]|[。！？]`)

// sentences makes a requirement of each sentence that says "must", with those after it that explain it.
func sentences(n *node, r rank) []entry {
	var found []entry
	for text := n.wrappedText(); text != "" && len(found) <= MaxRequirements; {
		end := len(text)
		if at := sentenceEnd().FindStringIndex(text); at != nil {
			end = len(strings.TrimRight(text[:at[1]], "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
		}
		if sentence := text[:end]; obliges(sentence) {
			found = append(found, entry{node: n, text: sentence, rank: r, isSentence: true})
		} else if len(found) > 0 && len(found[len(found)-1].text) < maxExplained {
			found[len(found)-1].text += sentence
		}
		text = text[end:]
	}
	return found
}

// maxExplained is the length in bytes past which a requirement in prose takes in no further sentence.
const maxExplained = 2000

func (n *node) isOnlyProse() bool {
	return !n.hasList && !slices.ContainsFunc(n.children, func(child *node) bool { return child.level > 0 })
}

// paragraphs returns the text of each paragraph right under a section.
func (n *node) paragraphs() []string {
	var texts []string
	for _, child := range n.children {
		if child.Kind == markdown.Paragraph && child.level == 0 {
			texts = append(texts, child.wrappedText())
		}
	}
	return texts
}

// sectionCandidates takes a section as one requirement if it is about one thing, and otherwise looks inside it.
func sectionCandidates(n *node) []entry {
	if n.role == context || n.own != unknown || n.isTitle() || n.level == leadInLevel {
		return candidates(n)
	}
	if m := part().FindStringSubmatch(prose.Fold(n.Text)); m != nil && !n.hasNumberedBox {
		return partCandidates(entry{node: n, number: m[2], text: after(n.Text, m[0]), rank: demanded}, m[1])
	}
	if n.Box != markdown.NoBox {
		return []entry{newEntry(n, boxed)}
	}
	r := n.rankAsWhole()
	if r == 0 {
		return candidates(n)
	}
	found := []entry{newEntry(n, r)}
	for _, child := range n.children {
		if child.Kind == markdown.Heading && child.number() != "" && !child.isLeftOut() {
			found = append(found, sectionCandidates(child)...)
		}
	}
	return found
}

// partCandidates takes a section such as "Feature 2" or "Story 3" whole, unless it is a story with its own tasks.
func partCandidates(e entry, noun string) []entry {
	if !words.Is("story", noun) {
		return []entry{e}
	}
	if e.boxes > 0 {
		return candidates(e.node)
	}
	e.rank = told
	return []entry{e}
}

// rankAsWhole returns 0 for a section that only groups requirements.
func (n *node) rankAsWhole() rank {
	if n.boxes > 0 || slices.ContainsFunc(n.children, (*node).isNumberedPart) {
		return 0
	}
	paragraphs := n.paragraphs()
	text := strings.Join(paragraphs, " ")
	isNumbered := n.number() != "" || lettered().MatchString(n.Text)
	describes := obliges(text) || n.role.asks()
	switch {
	case isNumbered && describes && len(paragraphs) > 0:
		return n.rankBy(text, worded)
	case !n.isOnlyProse():
		return 0
	case isNumbered:
		return n.rankBy(n.Text, titled)
	case describes && len(paragraphs) == 1:
		return n.rankBy(text, worded)
	case n.role.asks() && len(paragraphs) > 1 && !obliges(text):
		return n.rankBy(text, worded)
	}
	return 0
}

// isNumberedPart reports whether a line is numbered as "2.1" is under "2".
func (n *node) isNumberedPart() bool {
	return n.Kind != markdown.Heading && strings.Contains(n.number(), ".")
}
