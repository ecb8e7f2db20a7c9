package wiring

import (
	"strings"

	"onscope/internal/read/jsondoc"
	"onscope/internal/system/files"
)

// Markers are the two lines between which onscope writes in a file of the user's.
type Markers struct{ Begin, End string }

// Markdown marks our block in a rules file or a template.
var Markdown = Markers{"<!-- onscope:begin -->", "<!-- onscope:end -->"}

// span is a block's place, from the start of its first marker to the end of its second.
type span struct{ from, to int }

// find returns the complete blocks of a text, and an error if a marker stands alone.
func (m Markers) find(path, text string) ([]span, error) {
	var spans []span
	offset := len(text) - len(strings.TrimPrefix(text, jsondoc.ByteOrderMark))
	open := -1
	openLine := 0
	number := 0
	newline := NewlineOf(text)
	for line := range strings.SplitAfterSeq(text[offset:], newline[len(newline)-1:]) {
		number++
		switch marker := strings.TrimSpace(line); {
		case strings.EqualFold(marker, m.Begin) && open >= 0:
			return spans, strayMarker.With(path, openLine, m.Begin, m.End)
		case strings.EqualFold(marker, m.Begin):
			open = offset
			openLine = number
		case strings.EqualFold(marker, m.End) && open < 0:
			return spans, strayMarker.With(path, number, m.End, m.Begin)
		case strings.EqualFold(marker, m.End):
			spans = append(spans, span{open, offset + len(strings.TrimRight(line, "\r\n"))})
			open = -1
		}
		offset += len(line)
	}
	if open >= 0 {
		return spans, strayMarker.With(path, openLine, m.Begin, m.End)
	}
	return spans, nil
}

// Body returns the text of the first block, with \n line ends.
func (m Markers) Body(text string) (string, bool) {
	text = files.Text([]byte(text))
	spans, _ := m.find("", text)
	if len(spans) == 0 {
		return "", false
	}
	lines := strings.Split(text[spans[0].from:spans[0].to], "\n")
	return strings.TrimSpace(strings.Join(lines[1:len(lines)-1], "\n")), true
}

// Put makes body the one block of a text: where the first was, or else at the end.
func (m Markers) Put(path, text, body string) (string, error) {
	spans, err := m.find(path, text)
	if err != nil {
		return "", err
	}
	newline := NewlineOf(text)
	block := strings.ReplaceAll(m.Begin+"\n"+body+"\n"+m.End, "\n", newline)
	switch {
	case len(spans) > 0:
		// A formatter's new line breaks are no reason to write the block again.
		if current, _ := m.Body(text); SameWords(current, body) {
			block = text[spans[0].from:spans[0].to]
		}
		return text[:spans[0].from] + block + without(text, spans[1:])[spans[0].to:], nil
	case strings.TrimPrefix(text, jsondoc.ByteOrderMark) == "":
		return text + block + newline, nil
	case strings.HasSuffix(text, newline):
		return text + newline + block + newline, nil
	}
	// The file goes on ending without a line break, so that remove can tell that it had none.
	return text + newline + newline + block, nil
}

// Remove undoes Put.
func (m Markers) Remove(path, text string) (string, error) {
	spans, err := m.find(path, text)
	return without(text, spans), err
}

func without(text string, spans []span) string {
	newline := NewlineOf(text)
	var kept strings.Builder
	next := 0
	for _, block := range spans {
		before := text[next:block.from]
		if strings.HasSuffix(before, newline+newline) || before == newline {
			before = strings.TrimSuffix(before, newline)
		}
		next = len(text) - len(strings.TrimPrefix(text[block.to:], newline))
		if block.to == len(text) {
			before = strings.TrimSuffix(before, newline)
		}
		kept.WriteString(before)
	}
	return kept.String() + text[next:]
}

// NewlineOf returns the line end that a text uses.
func NewlineOf(text string) string {
	switch end := strings.IndexByte(text, '\n'); {
	case end > 0 && text[end-1] == '\r':
		return "\r\n"
	case end < 0 && strings.Contains(text, "\r"):
		return "\r"
	}
	return "\n"
}

// SameWords reports whether two texts differ only as a formatter would make them: in white space, bullets and quotes.
func SameWords(a, b string) bool {
	layout := strings.NewReplacer("*", "-", "'", `"`)
	squeeze := func(text string) string { return layout.Replace(strings.Join(strings.Fields(text), "")) }
	return squeeze(a) == squeeze(b)
}
