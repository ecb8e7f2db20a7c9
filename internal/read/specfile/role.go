package specfile

import (
	"regexp"
	"slices"
	"strings"

	"onscope/internal/read/markdown"
	"onscope/internal/read/prose"
)

// role is what the headings above a line say of it. Each has a list in titles.txt.
type role int

const (
	unknown role = iota
	excluded
	context
	topic
	supplement
	required
	stories
	aims
)

var titlesByRole = []func() *regexp.Regexp{
	excluded: titles("excluded"), context: titles("context"), topic: titles("topic"),
	supplement: titles("supplement"), required: titles("required"), stories: titles("stories"), aims: titles("aims"),
}

// maxTitle is the length in bytes above which a line is a sentence, whatever it starts with.
const maxTitle = 100

var (
	titleNumber = lazy(`^[^\pL\pN]*(?:(?:\d+(?:\.\d+)*[.、) ]|[一二三四五六七八九十]{1,3}[、.)]|[a-z][.)] ) *)?`)
	qualifier   = lazy(`[:()\[\]【】—–|]| - `)
	conjunction = lazy(` and | ?& ?| / |[,、与和及]`)
	// part matches the title of one piece of the work, which is asked for whatever it is called.
	part = lazy(`^[^\pL\pN]*((?:user )?story|feature|task|step|use case|功能|任务|步骤|(?:用户|使用者)?故事) ?#?` +
		`(\d+(?:\.\d+)*)[*:.、 —–-]*`)
	phase = lazy(`^[^\pL\pN]*(?:phase|stage|milestone|sprint|阶段|第.{1,3}阶段)`)
)

// roleOf reads a title, such as "4. Non-goals (v1)" or "P1 (Must have)".
func roleOf(title string) role {
	if len(title) > maxTitle {
		return unknown
	}
	title = prose.Fold(title)
	pieces := qualifier().Split(titleNumber().ReplaceAllString(title, ""), -1)
	// "Task 3: Release notes" and "Phase 2: User overview" are work.
	namesWork := part().MatchString(title) || phase().MatchString(title)
	found := roleOfList(pieces[0])
	if namesWork {
		found = unknown
	}
	for _, piece := range pieces[1:] {
		switch more := roleOfWords(piece); {
		case more == excluded:
			return excluded
		case found == unknown && !namesWork && more >= supplement:
			found = more
		}
	}
	return found
}

// roleOfList reads "Background and motivation". "Goals and non-goals" says nothing of the lines below it.
func roleOfList(title string) role {
	pieces := conjunction().Split(title, -1)
	if whole := roleOfWords(title); whole == context || len(pieces) == 1 {
		return whole
	}
	roles := make([]role, len(pieces))
	for i, piece := range pieces {
		roles[i] = roleOfWords(piece)
	}
	switch {
	case slices.Contains(roles, excluded) && slices.Max(roles) >= supplement:
		return unknown
	case slices.Contains(roles, required):
		return required
	case roles[0] == topic && slices.Contains(roles, unknown):
		// "Architecture and core components" may ask for anything.
		return unknown
	case roles[0] == unknown:
		// The 及 of 暫不涉及, like the 和 of many a title, joins no titles.
		return roleOfWords(title)
	}
	return roles[0]
}

func roleOfWords(title string) role {
	title = strings.TrimFunc(strings.ReplaceAll(title, "-", " "), func(r rune) bool { return !isWordRune(r) })
	for r := excluded; r <= aims && title != ""; r++ {
		if titlesByRole[r]().MatchString(title) {
			return r
		}
	}
	return unknown
}

// within returns the role of a section that stands inside another.
func (r role) within(outer role) role {
	switch {
	case outer == excluded, r == unknown:
		return outer
	case r == topic && outer.asks():
		return outer
	case r == topic:
		return context
	case r == aims && outer != unknown:
		return outer
	}
	return r
}

func (r role) asks() bool { return r == required || r == supplement }

// assignRoles reads the titles under a node. If isLenient, only the plainest of them mark background.
func (n *node) assignRoles(isLenient bool) {
	for _, child := range n.children {
		child.own = child.readRole()
		// "## 4. Release notes" above "[ ] 4.1", and "## Next steps" above any box, head work.
		headsWork := child.hasNumberedBox
		if child.own == topic {
			headsWork = child.boxes > 0
		}
		isOverruled := isLenient && !words.Is("released.context", child.unnumbered())
		if child.own == context || child.own == topic {
			if headsWork || isOverruled {
				child.own = unknown
			}
		}
		child.role = child.own.within(n.role)
		child.assignRoles(isLenient)
	}
}

func (n *node) readRole() role {
	switch {
	case n.isWrapped, n.Kind == markdown.Code, n.isTitle():
		return unknown
	case n.Kind == markdown.Row:
		return n.roleOfRow()
	case n.Box != markdown.NoBox, words.Is("id", n.label.prefix), requirementTitle().MatchString(prose.Fold(n.Text)):
		return unknown
	case n.level > 0:
		return n.roleAsSection()
	}
	title, rest, hasColon := strings.Cut(Narrow(withoutBold(n.Text)), ":")
	isGroup := n.hasList && strings.TrimSpace(rest) == ""
	isLabelled := hasColon || isGroup
	switch {
	case isGroup && !n.parent.role.asks():
		return n.roleAsSection()
	case hasColon && words.Is("remark", title):
		return context
	case isLabelled && roleOf(title) == excluded:
		return excluded
	}
	return unknown
}

func (n *node) roleAsSection() role {
	found := roleOf(n.Text)
	// "Requirements:" in one section does not say that the other sections have none.
	isLocal := n.Kind != markdown.Heading && n.parent.Kind == markdown.Heading && !n.parent.isTitle()
	if found == required && isLocal && n.parent.role != required {
		return supplement
	}
	return found
}

func (n *node) roleOfRow() role {
	for i, header := range n.Header[:min(len(n.Header), len(n.Cells))] {
		if words.Is("priority", header) && roleOf(n.Cells[i]) == excluded {
			return excluded
		}
	}
	return unknown
}

// isTitle reports whether a heading names the document, as "# Release notes" does, and so says nothing of its parts.
func (n *node) isTitle() bool {
	if n.Kind != markdown.Heading || n.parent.level != rootLevel {
		return false
	}
	siblings := n.parent.children
	isFirst := len(siblings) == 1 || siblings[len(siblings)-2].Kind != markdown.Heading
	return n.Depth == 1 && n == siblings[len(siblings)-1] && isFirst
}
