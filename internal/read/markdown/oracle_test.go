package markdown

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

// pieces are put together into documents. Each @ becomes a word of its own, by which the readers are compared.
// None can add up to one of the departures that the package's comment lists.
var pieces = []string{
	"\n", "\n", "\n@\n", "\n@ `<!--` @\n@\n", "\n@ <!-- @ --> @\n", "\n@ <!-- @\n@ --> @\n", "\n@ <!-- @\n\n",
	"# @\n", "### @ ###\n", "\n@\n===\n", "\n@\n---\n", "***\n",
	"- @\n", "* [ ] @\n", "+ [x] @\n", "1. @\n", "- @\n@\n", "- @\n  - @\n", "1. @\n   - @\n     1. @\n   - @\n",
	"- @\n\n  @\n", "- @\n  ```\n  @\n  ```\n", "- ```\n  @\n  ```\n", "- @\n  > @\n\n", "- @\n\t- @\n",
	"> @\n\n", "> - @\n>   - @\n\n", "> # @\n", "> ```\n> @\n\n",
	"```\n@\n```\n", "~~~ go\n# @\n```\n~~~\n", "````\n```\n<!-- @\n````\n", "```\n``` @\n- @\n```\n",
	"<!-- @ -->\n", "<!--\n\n```\n@\n-->\n", "\n[//]: # (@)\n\n",
	"\n| @ | @ |\n|---|:-:|\n| @ | @ \\| @ |\n\n", "\n@\n@ | @\n--|--\n@ | @\n\n",
}

func compose(choices []byte) string {
	var document strings.Builder
	words := 0
	for _, choice := range choices {
		for _, r := range pieces[int(choice)%len(pieces)] {
			if r != '@' {
				document.WriteRune(r)
				continue
			}
			words++
			fmt.Fprintf(&document, "w%d", words)
		}
	}
	return document.String()
}

// place is where a reader finds a word.
type place struct {
	word               string
	kind               Kind
	level, depth, cell int
	box                Box
	isQuoted, isHeader bool
}

func (p place) holding(text string) []place {
	var places []place
	for _, word := range strings.Fields(text) {
		if p.word = word; word[0] == 'w' {
			places = append(places, p)
		}
	}
	return places
}

func ourPlaces(document string) []place {
	var places []place
	for _, b := range Read(document) {
		p := place{kind: b.Kind, level: b.Level, depth: b.Depth, box: b.Box, isQuoted: b.IsQuoted, isHeader: b.IsHeader}
		if b.Kind != Row {
			places = append(places, p.holding(b.Text())...)
		}
		for i, cell := range b.Cells {
			p.cell = i
			places = append(places, p.holding(cell)...)
		}
	}
	return places
}

func goldmarkPlaces(node ast.Node, source []byte, p place) []place {
	switch node := node.(type) {
	case *ast.Text:
		return p.holding(string(node.Value(source)))
	case *ast.FencedCodeBlock:
		p.kind = Code
		return p.holding(string(node.Lines().Value(source)))
	case *ast.Heading:
		p.kind = Heading
		p.level = node.Level
	case *ast.Blockquote:
		p.isQuoted = true
	case *ast.ListItem:
		p.depth++
	case *gfm.TableHeader:
		p.isHeader = true
	case *gfm.TableCell:
		p.kind = Row
		for cell := node.PreviousSibling(); cell != nil; cell = cell.PreviousSibling() {
			p.cell++
		}
	case *ast.Paragraph, *ast.TextBlock:
		p.kind, p.box = paragraphKind(node)
	}
	var places []place
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		places = append(places, goldmarkPlaces(child, source, p)...)
	}
	return places
}

func paragraphKind(node ast.Node) (Kind, Box) {
	if node.Parent().Kind() != ast.KindListItem || node.PreviousSibling() != nil {
		return Paragraph, NoBox
	}
	box, hasBox := node.FirstChild().(*gfm.TaskCheckBox)
	switch {
	case !hasBox:
		return Item, NoBox
	case box.IsChecked:
		return Item, Ticked
	}
	return Item, Unticked
}

func FuzzAgainstGoldmark(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 2))
	for first := range pieces {
		choices := []byte{byte(first)}
		for range 30 {
			choices = append(choices, byte(random.IntN(len(pieces))))
		}
		f.Add(choices)
	}
	parser := goldmark.New(goldmark.WithExtensions(extension.Table, extension.TaskList)).Parser()
	f.Fuzz(func(t *testing.T, choices []byte) {
		document := compose(choices)
		source := []byte(document)
		want := goldmarkPlaces(parser.Parse(text.NewReader(source)), source, place{})
		got := ourPlaces(document)
		if slices.Equal(got, want) {
			return
		}
		same := 0
		for same < min(len(got), len(want)) && got[same] == want[same] {
			same++
		}
		t.Errorf("in %q\nwe read %+v\ngoldmark %+v", document,
			got[same:min(len(got), same+1)], want[same:min(len(want), same+1)])
	})
}
