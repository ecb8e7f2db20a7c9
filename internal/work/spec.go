package work

import "strings"

// Spec is a list of requirements, as it stood before the agent started.
type Spec struct {
	Files []SpecFile `json:"files"`
	// Requirements are those that the work is held to.
	Requirements []Requirement `json:"requirements"`
	// Ticked were marked as done beforehand. They are asked for only by name.
	Ticked []Requirement `json:"ticked,omitempty"`
	Source SpecSource    `json:"source,omitempty"`
	// IsPart is set when the files hold requirements that the work is not held to.
	IsPart bool `json:"is_part,omitempty"`
}

// SpecSource says how a spec came to the work, which decides what a request must say for the spec to apply.
type SpecSource string

// The sources of a spec.
const (
	// SpecGiven was named for this work, with --spec. It applies unless the request is plainly a small chore.
	SpecGiven SpecSource = ""
	// SpecStanding is the project's, and applies unless the request is about something else.
	SpecStanding SpecSource = "standing"
	// SpecOnRequest is the project's, and applies if the request names it or its ids.
	SpecOnRequest SpecSource = "on-request"
	// SpecMentioned is a file that the request mentions. Only the ids that the request names apply.
	SpecMentioned SpecSource = "mentioned"
)

// SpecFile is one file of a spec.
type SpecFile struct {
	// Path is like File.Path when the file lies in the project.
	Path string `json:"path"`
	Text string `json:"text"`
}

// Requirement is one item of a spec.
type Requirement struct {
	// ID is unique in the spec. It is the file's own id, number or title, where it has one.
	ID   string `json:"id"`
	Text string `json:"text"`
	Path string `json:"path"`
	Line int    `json:"line"`
	// Groups are the phases, stories and numbered sections by which a request can name it.
	Groups []string `json:"groups,omitempty"`
	// Former is how the first release read its lines. Answers and dismissals by those ids still count.
	Former []FormerRequirement `json:"former,omitempty"`
}

// FormerRequirement is a requirement as the first release read it.
type FormerRequirement struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// Name is the paths of the spec's files.
func (s *Spec) Name() string {
	paths := make([]string, len(s.Files))
	for i, file := range s.Files {
		paths[i] = file.Path
	}
	return strings.Join(paths, ", ")
}

// Text is what a reviewer reads: the files or, if the work is held to a part of them, that part.
func (s *Spec) Text() string {
	var texts []string
	if s.IsPart {
		for _, r := range s.Requirements {
			texts = append(texts, r.ID+": "+r.Text)
		}
	} else {
		for _, file := range s.Files {
			texts = append(texts, file.Text)
		}
	}
	return strings.Join(texts, "\n")
}
