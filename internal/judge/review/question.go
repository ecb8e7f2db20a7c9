package review

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

var (
	//go:embed schema.json
	schema string
	//go:embed question.txt
	questionTemplate string

	answerLanguage = locale.T("English", "Traditional Chinese, as written in Taiwan", "Simplified Chinese")
)

// maxListed is how many changed files a question names. The number of the others is given.
const maxListed = 2000

// questionFields fill the template.
type questionFields struct {
	Root, Language, Instructions, Schema string
	Blind, HasSpec, HasRequests          bool
	// Elsewhere is set when the files on disk are not those of the change.
	Elsewhere   bool
	Part, Parts int
	// Boundary is a hash of Data, which therefore cannot hold it.
	Boundary string
	Data     []datum
}

type datum struct{ Name, Text string }

func (s sitting) question(part int) (string, error) {
	fields := questionFields{
		Root: s.Root, Language: answerLanguage.In(s.Config.Language()), Schema: plain.Squeeze(schema),
		Instructions: withoutMentions(strings.TrimSpace(s.Config.Review.Instructions)),
		Blind:        s.Blind, HasSpec: s.work.Spec != nil, HasRequests: len(s.work.Requests) > 0,
		Elsewhere: s.checkedOutElsewhere(), Part: part + 1, Parts: len(s.diff.parts), Data: s.data(part),
	}
	sum := sha256.Sum256(fmt.Append(nil, fields.Data))
	fields.Boundary = fmt.Sprintf("%x", sum[:8])
	parsed, err := template.New("question").Parse(questionTemplate)
	if err != nil {
		return "", err
	}
	var question strings.Builder
	err = parsed.Execute(&question, fields)
	return question.String(), err
}

func (s sitting) data(part int) (data []datum) {
	add := func(name, text string) {
		data = append(data, datum{name, withoutMentions(strings.TrimRight(text, "\n"))})
	}
	if spec := s.work.Spec; spec != nil {
		var list strings.Builder
		for _, requirement := range spec.Requirements {
			fmt.Fprintf(&list, "%s: %s\n", requirement.ID, plain.Squeeze(requirement.Text))
		}
		add("SPEC", spec.Text)
		add("REQUIREMENTS", list.String())
	}
	if len(s.work.Requests) > 0 {
		add("REQUESTS", strings.Join(s.work.Requests, "\n\n--- the next request ---\n\n"))
	}
	if !s.Blind && s.work.Message != nil {
		add("FINAL-MESSAGE", *s.work.Message)
	}
	listing := s.diff.listing
	if more := len(listing) - maxListed; more > 0 {
		listing = append(listing[:maxListed:maxListed], fmt.Sprintf("and %d more", more))
	}
	add("CHANGED-FILES", strings.Join(listing, "\n"))
	add("DIFF", s.diff.parts[part])
	return data
}

// withoutMentions keeps a client from reading "@path" as an order to attach that file, from wherever it lies.
func withoutMentions(text string) string { return strings.ReplaceAll(text, "@", "＠") }

// checkedOutElsewhere reports whether the change was read from commits that the work tree does not hold.
func (s sitting) checkedOutElsewhere() bool {
	change := s.work.Change
	return change != nil && slices.ContainsFunc(change.Files, func(file work.File) bool {
		if !file.Unread.IsZero() {
			return false
		}
		// A file that is absent reads as empty, as its After does.
		onDisk, _ := files.ReadText(filepath.Join(s.Root, file.Path))
		return onDisk != file.After
	})
}
