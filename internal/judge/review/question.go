package review

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"text/template"

	"onscope/internal/text/secret"
	"onscope/internal/work"
)

//go:embed quick.txt thorough.txt faults.txt
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(templateFiles, "*.txt"))
})

// question is what a model is asked, with all that its answer is checked against.
type question struct {
	text string
	// boundary marks the data. It is a hash of the data, which therefore cannot hold it.
	boundary string
	// alsoDependsOn stands for what the model may read beside the text.
	alsoDependsOn string
	sections      []section
	// pieces are the parts of the diff that were shown.
	pieces []piece
	// leads are the ids of the findings that the answer may clear, by their label.
	leads map[string]string
	work  *work.Work
}

// section is one named block of data.
type section struct {
	Name string
	// About tells the reviewer what the block is. It is ours, and stands outside the data.
	About string
	Text  string
	voice voice
}

// voice says whose words a section holds, and so what a quote from it can show.
type voice int

const (
	// ofOnscope is text that cannot be quoted: a lead is no evidence, and the diff is quoted by its pieces.
	ofOnscope voice = iota
	ofPerson
	// ofAgent is the agent's account of the work, in which it may claim or admit something.
	ofAgent
	ofRecord
)

// templateFields fill a question's template.
type templateFields struct {
	Language, Instructions, Boundary string
	Sections                         []section
	MaxFaults                        int

	HasRequests, HasChange, HasCommands, HasWordingLeads bool

	// The rest is for the thorough review. Elsewhere is set when the files on disk are not those of the change.
	Root, Schema              string
	Blind, HasSpec, Elsewhere bool
	Part, Parts               int
}

// write fills in the text and the boundary of a question.
func (r Reviewer) write(q *question, templateName string, fields templateFields) error {
	q.sections = slices.DeleteFunc(q.sections, func(s section) bool { return s.Text == "" })
	sum := sha256.Sum256(fmt.Append(nil, q.sections))
	q.boundary = fmt.Sprintf("%x", sum[:8])

	fields.Boundary = q.boundary
	fields.Sections = q.sections
	fields.MaxFaults = maxFaults
	fields.Language = answerLanguage.In(r.Config.Language())
	fields.Instructions = secret.Mask(strings.TrimSpace(r.Config.Review.Instructions))
	fields.HasCommands = q.work.Commands != nil
	var text strings.Builder
	err := templates().ExecuteTemplate(&text, templateName, fields)
	q.text = text.String()
	return err
}
