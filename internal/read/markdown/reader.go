package markdown

import "strings"

// nestingIndent is how much further than an item a line must be indented to belong to it.
const nestingIndent = 2

// reader turns lines into blocks. It removes the comments from lines as it goes.
type reader struct {
	lines    []string
	blocks   []Block
	comments commentFilter
	// items are the list items that are still open, outermost first.
	items []Block
	// fence is the mark that opened the code block in hand.
	fence string
	// header is that of the table in hand.
	header   []string
	afterGap bool
}

func read(text string) *reader {
	r := &reader{lines: strings.Split(clean(text), "\n"), afterGap: true}
	for i := r.readFrontMatter(); i < len(r.lines); i++ {
		if r.fence != "" && r.continueCode(i) {
			continue
		}
		wasBlank := strings.TrimSpace(r.lines[i]) == ""
		r.lines[i] = r.comments.filter(r.lines, i)
		line, isQuoted := cutIndent(i+1, r.lines[i])
		if line.Text != "" {
			r.readLine(line, isQuoted)
			continue
		}
		// A comment on a line of its own ends a paragraph too, but a table goes on below it.
		r.afterGap = true
		if wasBlank || isQuoted {
			r.header = nil
		}
	}
	return r
}

// readFrontMatter returns the number of lines that it used.
func (r *reader) readFrontMatter() int {
	if len(r.lines) < 3 || strings.TrimSpace(r.lines[0]) != "---" || !startsWithKey(r.lines[1]) {
		return 0
	}
	block := Block{Kind: FrontMatter, First: 1, AfterGap: true}
	for i, text := range r.lines[1:] {
		if strings.TrimSpace(text) == "---" {
			block.Last = i + 2
			r.blocks = append(r.blocks, block)
			return block.Last
		}
		block.Lines = append(block.Lines, Line{Number: i + 2, Text: text})
	}
	return 0
}

// continueCode reports whether a line belongs to the open code block.
func (r *reader) continueCode(i int) bool {
	code := r.last()
	text := r.lines[i]
	if code.IsQuoted {
		inner, isQuoted := strings.CutPrefix(strings.TrimSpace(text), ">")
		if !isQuoted {
			r.fence = ""
			return false
		}
		text = inner
	}
	code.Last = i + 1
	trimmed := strings.TrimSpace(text)
	if strings.HasPrefix(trimmed, r.fence) && strings.Trim(trimmed, r.fence[:1]) == "" {
		r.fence = ""
		return true
	}
	code.Lines = append(code.Lines, Line{Number: i + 1, Text: trimmed, Indent: indentOf(text)})
	return true
}

func (r *reader) readLine(line Line, isQuoted bool) {
	if r.underline(line, isQuoted) {
		return
	}
	block := r.classify(line)
	block.IsQuoted = isQuoted
	if r.continuesText(block) {
		last := r.last()
		last.Lines = append(last.Lines, line)
		last.Last = line.Number
		return
	}
	r.add(block, line)
	if fence, info := cutFence(block.Text()); block.Kind == Item && fence != "" {
		// As in "- ```sh", where the item holds nothing but the code.
		r.last().Lines[0].Text = ""
		r.fence = fence
		line.Indent += nestingIndent
		r.add(Block{Kind: Code, Info: info, IsQuoted: isQuoted}, line)
	}
}

// classify returns the block that a line would start.
func (r *reader) classify(line Line) Block {
	if fence, info := cutFence(line.Text); fence != "" {
		r.fence = fence
		return Block{Kind: Code, Info: info}
	}
	if isRule(line.Text) {
		return Block{Kind: Rule}
	}
	block := Block{Kind: Paragraph}
	if level, title := cutHeading(line.Text); level > 0 {
		block = Block{Kind: Heading, Level: level}
		line.Text = title
	} else if ordinal, text, isItem := cutItem(line.Text); isItem {
		block = Block{Kind: Item, Ordinal: ordinal}
		line.Text = text
	} else if r.isRow(line.Text) {
		block = Block{Kind: Row, Cells: splitCells(line.Text), Header: r.header}
	}
	block.Box, line.Text = cutBox(line.Text)
	if block.Box != NoBox && block.Kind == Paragraph {
		block.Kind = Item
	}
	block.Lines = []Line{line}
	return block
}

func (r *reader) isRow(text string) bool {
	if r.header != nil {
		return strings.Contains(text, "|")
	}
	return text[0] == '|'
}

// continuesText reports whether a block is really the next line of the paragraph or item above.
func (r *reader) continuesText(block Block) bool {
	if block.Kind != Paragraph || r.afterGap {
		return false
	}
	last := r.last()
	if block.IsQuoted != last.IsQuoted {
		return false
	}
	return last.Kind == Paragraph || last.Kind == Item
}

func (r *reader) add(block Block, line Line) {
	for len(r.items) > 0 && !r.holds(r.items[len(r.items)-1], line, block.IsQuoted) {
		r.items = r.items[:len(r.items)-1]
	}
	if block.Kind == Item && len(r.items) < MaxDepth {
		r.items = append(r.items, block)
	}
	if block.Kind != Row {
		r.header = nil
	}
	block.First = line.Number
	block.Last = line.Number
	block.Depth = len(r.items)
	block.AfterGap = r.afterGap
	r.blocks = append(r.blocks, block)
	r.afterGap = false
}

// holds reports whether a line is indented to stand inside an item.
func (r *reader) holds(item Block, line Line, isQuoted bool) bool {
	if item.IsQuoted && !isQuoted {
		return false
	}
	if isQuoted && !item.IsQuoted {
		// The place of the quote mark decides, and not that of the text after it.
		line.Indent = indentOf(r.lines[line.Number-1])
	}
	return line.Indent >= item.Lines[0].Indent+nestingIndent
}

// underline reports whether a line makes a heading, or a table's header, of what stands above it.
func (r *reader) underline(line Line, isQuoted bool) bool {
	if r.afterGap || r.last().IsQuoted != isQuoted {
		return false
	}
	above := r.last()
	switch {
	case isTableDivider(line.Text):
		return r.startTable(line)
	case above.Kind != Paragraph:
		return false
	case strings.Trim(line.Text, "=") == "":
		above.Level = 1
	case strings.Trim(line.Text, "-") == "" && len(above.Lines) == 1:
		above.Level = 2
	default:
		return false
	}
	above.Kind = Heading
	above.Last = line.Number
	return true
}

// startTable makes a header of the last line above a divider.
func (r *reader) startTable(divider Line) bool {
	above := r.last()
	if above.Kind == Code || len(above.Lines) == 0 {
		return false
	}
	title := above.Lines[len(above.Lines)-1]
	if len(above.Lines) > 1 {
		above.Lines = above.Lines[:len(above.Lines)-1]
		above.Last = title.Number - 1
		r.add(Block{Lines: []Line{title}, IsQuoted: above.IsQuoted}, title)
	} else if above.Kind != Row && above.Kind != Paragraph {
		return false
	}
	r.header = splitCells(title.Text)
	row := r.last()
	row.Kind = Row
	row.Cells = r.header
	row.Header = r.header
	row.IsHeader = true
	row.Last = divider.Number
	return true
}

func (r *reader) last() *Block { return &r.blocks[len(r.blocks)-1] }
