// Package markdown reads the blocks of a Markdown text. Inline marks, such as emphasis, stay in the text.
//
// It follows GitHub's Markdown, except where people and agents mean something else by what they type:
//
//   - Full-width marks, "•" and a mark without its space ("1.Export", "##Goals") count.
//   - Indented text is text, never code, and HTML other than a comment is text too.
//   - Two more columns of indentation nest a list, whatever the width of the mark above.
//   - A fence in a list runs to its closing fence, however its lines are indented.
//   - A line that starts with "|" is a table row even without a header.
//   - Dashes make a heading only of a single line. Under a longer paragraph they are a rule.
//
// Time and memory are linear in the text.
package markdown

import "strings"

// MaxDepth is the deepest nesting of lists. An item that is deeper still counts as one of that depth.
const MaxDepth = 32

// Kind says what a block is.
type Kind int

// The kinds of block. An Item is the first paragraph of a list item; the rest follows as blocks of the same Depth.
const (
	Paragraph Kind = iota
	Heading
	Item
	Row
	Code
	Rule
	FrontMatter
)

// Box is the state of an item's task box.
type Box int

// The states of a box: none, "[ ]", "[x]", and "[-]" or "[~]".
const (
	NoBox Box = iota
	Unticked
	Ticked
	Cancelled
)

// Line is one line of a block, without the marks that give the block its kind, and without comments.
type Line struct {
	// Number counts from 1.
	Number int
	Text   string
	// Indent is the column at which the line's mark or text starts, a tab and a quote mark included.
	Indent int
}

// Block is a paragraph, heading, list item, table row, fenced code block, rule or front matter.
type Block struct {
	Kind Kind
	// Lines is empty only for a Rule and for empty Code. Code and FrontMatter keep their blank lines.
	Lines []Line
	// First and Last are the numbers of the outermost lines, fences and underlines included.
	First, Last int
	// AfterGap is set when a blank line, or nothing, comes before the block.
	AfterGap bool
	// IsQuoted is set inside a block quote.
	IsQuoted bool
	// Depth is the number of list items that hold the block. An Item counts itself.
	Depth int

	// Level is a Heading's, from 1 to 6.
	Level int
	// Ordinal is the number of an Item in an ordered list, in ASCII digits.
	Ordinal string
	Box     Box
	// Cells are a Row's, and Header is the Cells of its table's first row, if that is underlined.
	Cells, Header []string
	// IsHeader is set for that first row.
	IsHeader bool
	// Info is what follows the opening fence of Code, such as a language.
	Info string
}

// Text returns the block's lines, with line ends between them.
func (b Block) Text() string {
	texts := make([]string, len(b.Lines))
	for i, line := range b.Lines {
		texts[i] = line.Text
	}
	return strings.Join(texts, "\n")
}

// Read returns the blocks of a text in order. Comments are left out, as they are for a person who reads it rendered.
func Read(text string) []Block { return read(text).blocks }

// VisibleLines returns every line of a text with its marks, but without comments. Line n is at index n-1.
func VisibleLines(text string) []string { return read(text).lines }
