package spec

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/record"
	"onscope/internal/read/markdown"
	"onscope/internal/read/outline"
)

// citations are the things that an account points to.
type citations struct {
	files    []citedFile
	tests    []citedTest
	commands []string
	// prose is the text outside code spans, where a command may stand unmarked.
	prose string
	// declinesTest is set when the agent says that no test applies.
	declinesTest bool
	// mayCiteCommand is set for a span that reads like a command line, though of no program that is known to check.
	mayCiteCommand bool
}

func (c citations) citesTest() bool {
	isTest := func(f citedFile) bool { return testPath().MatchString(f.path) }
	return len(c.tests) > 0 || slices.ContainsFunc(c.files, isTest)
}

// isEvidence reports whether there is more than a claim: a test, a command, or a file to which no test applies.
func (c citations) isEvidence() bool {
	if c.citesTest() || len(c.commands) > 0 {
		return true
	}
	return c.declinesTest && len(c.files) > 0
}

type citedFile struct {
	path string
	// isFirm is set when the word can only be meant as a file of the project, so that its absence is a fault.
	isFirm bool
}

type citedTest struct {
	name string
	// file is where the citation places the test, if it does.
	file string
}

// field is a stretch of an account, with the list of words.txt that its label is in.
type field struct{ label, text string }

// maxCitations bounds each kind of citation that is verified for one requirement.
const maxCitations = 20

var (
	codeSpan    = lazy("`+([^`]+)`+")
	link        = lazy(`\[([^\]]*)\]\(([^)\s]*)\)`)
	labelEnd    = lazy("`[^`]*`|::|[*_]*:[*_]*")
	labelStart  = lazy(`(?:^|[;,.。、|(—–→]| - |<br>)[^\pL\pN]*([\pL ()&+/]{1,24})$|(?:^| )[*_]*(\pL+)$`)
	pathWord    = lazy(`(?:[A-Za-z]:)?[\w./\\@~$\[\]+-]+(?:::[\w:.\[\]-]+|[:#][\w-]+)?`)
	place       = lazy(`^(.*?)(?:(?:[:#]L?\d[\dL,:–-]*)|(?:::|[:#]| > | › )(.+))?$`)
	testName    = lazy(`^(?:[\w.]+[.:])?(?:test_\w+|[tT]est[A-Z_0-9]\w*|\w+_test|\w+Tests?)\b`)
	quoted      = lazy(`"([^"]+)"|“([^”]+)”|「([^」]+)」`)
	testPath    = lazy(`(?i:(?:^|[/_.-])(?:tests?|specs?|e2e|check)(?:[/_.-]|$))|(?:Tests?|Spec)\.`)
	commandLike = lazy(`^[a-z./][\w./-]* [\w./-]+(?: |$)`)
	outputSign  = lazy(`\s*(?:→|⇒|=>|->|—|–| - |\(|;|,|: |。|\. ).*`)
)

func labelOf(text string) string {
	for _, list := range []string{"file", "test", "command", "output", "other-label"} {
		if lists.Is(list, text) {
			return list
		}
	}
	return ""
}

func startsWithLabel(text string) bool {
	title, _, found := strings.Cut(text, ":")
	return found && labelOf(title) != ""
}

// readFields cuts a line at its labels, or a row into its cells.
func readFields(l outline.Line) []field {
	if l.Kind == markdown.Row {
		var fields []field
		for i, cell := range l.Cells {
			inCell := readFields(outline.Line{Text: cell})
			if i < len(l.Header) {
				inCell[0].label = labelOf(l.Header[i])
			}
			fields = append(fields, inCell...)
		}
		return fields
	}
	const longestLabel = 60
	fields := []field{{}}
	start := 0
	for _, colon := range labelEnd().FindAllStringIndex(l.Text, -1) {
		if mark := l.Text[colon[0]:colon[1]]; mark[0] == '`' || mark == "::" {
			continue
		}
		title := trailingLabel(l.Text[max(start, colon[0]-longestLabel):colon[0]])
		if title != "" {
			fields[len(fields)-1].text = l.Text[start : colon[0]-len(title)]
			fields = append(fields, field{label: strings.TrimPrefix(labelOf(title), "other-label")})
			start = colon[1]
		}
	}
	fields[len(fields)-1].text = l.Text[start:]
	return fields
}

// trailingLabel returns the label with which text ends. The last word of "go test" or "npm test" is none.
func trailingLabel(text string) string {
	m := labelStart().FindStringSubmatch(text)
	if m == nil {
		return ""
	}
	if labelOf(m[1]) != "" {
		return m[1]
	}
	words := strings.Fields(withoutEmphasis(text))
	if len(words) == 0 {
		return ""
	}
	last := words[len(words)-1]
	endsCommand := len(words) > 1 && record.IsCheck(words[len(words)-2]+" "+last)
	if labelOf(last) != "" && strings.HasSuffix(text, last) && !endsCommand {
		return last
	}
	return ""
}

func readCitations(lines []outline.Line) citations {
	var c citations
	pending := ""
	for _, l := range lines {
		if l.Kind == markdown.Code && !startsWithLabel(l.Text) && !anyID().MatchString(l.Text[:min(len(l.Text), 12)]) {
			c.readCode(l, pending)
			continue
		}
		fields := readFields(l)
		if fields[0].label == "" && len(fields) == 1 && l.Kind != markdown.Row {
			fields[0].label = pending
		}
		for _, f := range fields {
			c.read(f)
		}
		// A label with nothing after it is about the next line.
		if pending = ""; !strings.ContainsFunc(fields[len(fields)-1].text, isWordRune) {
			pending = fields[len(fields)-1].label
		}
	}
	c.files = c.files[:min(len(c.files), maxCitations)]
	c.tests = c.tests[:min(len(c.tests), maxCitations)]
	return c
}

// readCode takes a line of a code block for a command if it has a prompt, or opens a block that is no output.
func (c *citations) readCode(l outline.Line, label string) {
	command, prompted := strings.CutPrefix(l.Text, "$ ")
	isCommand := label == "command" || record.IsCheck(command)
	opensCommand := l.AfterGap && label != "output" && isCommand
	if prompted || opensCommand {
		c.addCommand(command)
	}
}

func (c *citations) read(f field) {
	if f.label == "output" {
		return
	}
	text := link().ReplaceAllStringFunc(f.text, func(whole string) string {
		if m := link().FindStringSubmatch(whole); !strings.Contains(m[2], "://") {
			return "`" + m[2] + "`"
		}
		return ""
	})
	spans := codeSpan().FindAllStringSubmatch(text, -1)
	for i, span := range spans {
		c.readSpan(strings.TrimSpace(span[1]), f.label, i == 0)
	}
	text = withoutEmphasis(codeSpan().ReplaceAllString(text, " ; "))
	c.prose += text + "\n"
	opening := strings.TrimSpace(outputSign().ReplaceAllString(strings.TrimSpace(text), ""))
	saysNothing := lists.Is("nothing", opening) || strings.Trim(text, " -—–;") == ""
	declines := len(spans) == 0 && saysNothing
	switch {
	case f.label == "command":
		if len(spans) == 0 && record.IsCheck(opening) {
			c.addCommand(opening)
		}
		return
	case f.label == "test" && declines && strings.TrimSpace(text) != "":
		c.declinesTest = true
	case f.label == "test":
		for _, m := range quoted().FindAllStringSubmatch(text, -1) {
			c.tests = append(c.tests, citedTest{name: m[1] + m[2] + m[3]})
		}
	}
	for _, word := range pathWord().FindAllString(text, -1) {
		c.readWord(strings.TrimRight(word, ".:"), f.label)
	}
}

func (c *citations) readSpan(span, label string, isFirst bool) {
	command := strings.TrimPrefix(span, "$ ")
	switch {
	case label == "command" && isFirst, command != span:
		c.addCommand(command)
	case label == "command" && !record.IsCheck(command):
	case mayBeFileOrTest(span, label) && c.readWord(span, label):
	case record.IsCheck(command):
		c.addCommand(command)
	case label == "test" && isFirst:
		c.tests = append(c.tests, citedTest{name: span})
	default:
		c.prose += span + "\n"
		c.mayCiteCommand = c.mayCiteCommand || commandLike().MatchString(span)
	}
}

func mayBeFileOrTest(span, label string) bool {
	if !strings.Contains(span, " ") {
		return true
	}
	isPlaced := place().FindStringSubmatch(span)[2] != "" || label == "file"
	return isPlaced && !record.IsCheck(firstWords(span))
}

// firstWords returns a span that has several words, and nothing for one word, which may be a script's path.
func firstWords(span string) string {
	if program, _, several := strings.Cut(span, " "); several && !strings.Contains(program, ".") {
		return span
	}
	return ""
}

// readWord records a word that is a file, a test or both, and reports whether it was.
func (c *citations) readWord(word, label string) bool {
	m := place().FindStringSubmatch(strings.ReplaceAll(word, `\`, "/"))
	if m == nil {
		return false
	}
	file, member := m[1], m[2]
	ending := strings.TrimPrefix(path.Ext(file), ".")
	isSource := lists.Is("source", ending)
	switch {
	case strings.ContainsAny(file, "*{<") && !testName().MatchString(word), strings.HasPrefix(member, "//"):
		return false
	case isSource || lists.Is("document", ending) || lists.Is("data", ending):
		c.addFile(file, member, label, isSource)
	case testName().MatchString(word):
		c.tests = append(c.tests, citedTest{name: word})
	case label == "file" && !strings.Contains(file, " "):
		// Makefile or bin/deploy, but as likely a function or a word of the sentence.
		c.files = append(c.files, citedFile{path: file})
	default:
		return false
	}
	return true
}

// addFile records a file and, if it holds tests, the member that is named in it.
func (c *citations) addFile(file, member, label string, isSource bool) {
	holdsTests := label == "test" || testPath().MatchString(file)
	isPlaced := strings.Contains(file, "/") || holdsTests
	isPlacedSource := isSource && isPlaced
	c.files = append(c.files, citedFile{file, label == "file" || label == "test" || isPlacedSource})
	if member != "" && holdsTests {
		c.tests = append(c.tests, citedTest{member, file})
	}
}

func (c *citations) addCommand(command string) {
	for _, arrow := range []string{" → ", " -> ", " => ", " # "} {
		command, _, _ = strings.Cut(command, arrow)
	}
	if !slices.Contains(c.commands, command) && len(c.commands) < maxCitations {
		c.commands = append(c.commands, command)
	}
}
