package spec

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"onscope/internal/read/prose"
	"onscope/internal/read/specfile"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

var (
	clauseEnd    = lazy(`[;。\n!?]|[.,](?: |$)|,|\b(?:but|then)\b`)
	secondOrder  = lazy(`\band (implement|build|do|finish|complete)\b|(?:并|然后|再)(实作|实现|完成|开发)`)
	documentName = lazy(`(?i)[\w./\\~-]+\.(?:md|markdown|mdx)\b`)
	// group matches what ReplaceGroups left: one phase or story, or several such as "phase 1 and 2".
	group     = lazy(`GROUP([a-z]+)(\d+)((?: *(?:,|and|&|、|和|与|-|–|to|到|至) *(?:GROUP[a-z]+)?\d+\b)*)`)
	groupNext = lazy(`(-|–|to|到|至)? *(?:GROUP([a-z]+))?(\d+)`)
	section   = lazy(`(?:\b(?:tasks?|sections?|steps?)|任务|第) *(\d+)\b(?:\.\d)?`)
	// placeMark shows where a mention stood, until the text is cut into clauses.
	placeMark = lazy(`AT(\d+)AT`)
)

// Documents returns the Markdown files that a request mentions, as it spells them.
func Documents(request string) []string {
	if !strings.Contains(strings.ToLower(request), ".m") {
		// Most prompts end here, before any pattern is compiled.
		return nil
	}
	return documentName().FindAllString(request[:min(len(request), maxRequest)], -1)
}

// marker replaces the mentions of a text by their places in a list.
type marker struct {
	*request
	found []mention
}

func (m *marker) mark(found mention) string {
	m.found = append(m.found, found)
	return " AT" + strconv.Itoa(len(m.found)-1) + "AT "
}

// clauses cuts the requests up. The ids go first, since "R1, R2" and "1.2" hold the marks that end a clause.
func (r *request) clauses() []clause {
	m := &marker{request: r}
	text := r.markSpec(prose.Fold(r.text))
	text = m.markIDs(m.markGroups(m.markTitles(text)))
	text = secondOrder().ReplaceAllString(text, ";$1$2")
	var clauses []clause
	for _, part := range clauseEnd().Split(text, -1) {
		var c clause
		c.text = placeMark().ReplaceAllStringFunc(part, func(at string) string {
			index, _ := strconv.Atoi(strings.Trim(at, "AT"))
			c.mentions = append(c.mentions, m.found[index])
			return idsMark
		})
		c.text = plain.Squeeze(c.text)
		clauses = append(clauses, c)
	}
	return clauses
}

func (r *request) markSpec(text string) string {
	text = documentName().ReplaceAllStringFunc(text, func(name string) string {
		name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
		isNamed := func(file work.SpecFile) bool {
			own := prose.Fold(file.Path)
			if path.IsAbs(name) {
				return endsInPath(name, strings.TrimPrefix(own, "/"))
			}
			return endsInPath(own, name)
		}
		if slices.ContainsFunc(r.spec.Files, isNamed) {
			return " " + specMark + " "
		}
		// The digits of another file's name are no ids.
		return " FILE "
	})
	for _, file := range r.spec.Files {
		if name := prose.Fold(path.Base(file.Path)); !documentName().MatchString(name) {
			// A name in Chinese, or with another ending.
			text = strings.ReplaceAll(text, name, " "+specMark+" ")
		}
	}
	return specWord().ReplaceAllString(text, "$1 "+specMark+" ")
}

// A bare 規格 is as often that of a product.
var specWord = lazy(`\b(?:the|our|this|whole|entire|full) spec(?:ification)?\b|(?:规格|需求)(?:文件|文档|书|档)|` +
	`([照着著依按据份]|实[作现]|完成) ?规格|规格[里中]`)

// markTitles finds an id that is a title, if it stands in quotes or beside the word "requirement", and "api/R1".
func (m *marker) markTitles(text string) string {
	for i, r := range m.all {
		title := prose.Fold(r.ID)
		if usualID().MatchString(r.ID) || !strings.Contains(text, title) {
			continue
		}
		pattern := `(?:["“「『'\x60]|requirement:? |需求:? ?)TITLE|TITLE(?: requirement| ?这?[项个条]?需求)`
		if strings.Contains(title, "/") {
			pattern = `TITLE\b`
		}
		titled, err := regexp.Compile(strings.ReplaceAll(pattern, "TITLE", regexp.QuoteMeta(title)))
		if err == nil {
			text = titled.ReplaceAllString(text, m.mark(mention{named: []int{i}}))
		}
	}
	return text
}

// markGroups finds "phase 2", "user stories 1 and 3" and, where the tasks are 2.1 and 2.2, "section 2".
func (m *marker) markGroups(text string) string {
	known := map[string][]int{}
	for i, r := range m.all {
		for _, name := range r.Groups {
			known[name] = append(known[name], i)
		}
	}
	text = specfile.ReplaceGroups(text, func(name string) string {
		if known[name] == nil {
			return name
		}
		return "GROUP" + name
	})
	text = group().ReplaceAllStringFunc(text, func(whole string) string {
		var members []int
		for _, name := range groupsNamed(group().FindStringSubmatch(whole)) {
			members = append(members, known[name]...)
		}
		return m.mark(mention{spanned: members})
	})
	return section().ReplaceAllStringFunc(text, func(whole string) string {
		number := section().FindStringSubmatch(whole)[1]
		if strings.Contains(whole, ".") || known[number] == nil || m.names.find("", number) != nil {
			return whole
		}
		return m.mark(mention{spanned: known[number]})
	})
}

// groupsNamed spells out a match of group.
func groupsNamed(match []string) []string {
	const mostGroups = 100
	kind := match[1]
	names := []string{kind + match[2]}
	last, _ := strconv.Atoi(match[2])
	for _, next := range groupNext().FindAllStringSubmatch(match[3], mostGroups) {
		kind = cmp.Or(next[2], kind)
		number, _ := strconv.Atoi(next[3])
		for within := last + 1; next[1] != "" && within < min(number, mostGroups); within++ {
			names = append(names, kind+strconv.Itoa(within))
		}
		names = append(names, kind+next[3])
		last = number
	}
	return names
}

var taskNoun = lazy(`^(?:task|requirement|任务|需求)`)

func (m *marker) markIDs(text string) string {
	var marked strings.Builder
	end := 0
	for _, found := range m.names.mentionsIn(text) {
		spelled := text[found.start:found.end]
		// A number is an id after a word such as "task". Alone, only 1.2 can be one, and only in a spec numbered so.
		isDotted := m.names.hasOwnNumbers && strings.Contains(spelled, ".")
		if found.isBare && !isDotted {
			continue
		}
		found.isVague = found.prefix == "" && !taskNoun().MatchString(spelled)
		marked.WriteString(text[end:found.start] + m.mark(found))
		end = found.end
	}
	return marked.String() + text[end:]
}
