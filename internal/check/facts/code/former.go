package code

import "onscope/internal/check/facts/brief"

// Report serves the rules that are not yet made by Define.
func (c *Change) Report(marks []Mark, asked brief.Kind) {
	var exemptions []Exemption
	if asked != "" {
		exemptions = append(exemptions, Asked(asked))
	}
	for _, m := range marks {
		c.report(m, exemptions)
	}
}

// IsReported serves the rules that are not yet made by Define.
func (f *File) IsReported(line int) bool {
	for _, found := range f.Change.Pass.Findings {
		if found.Path == f.Path && (found.Anchor == line || found.Covers.First <= line && line <= found.Covers.Last) {
			return true
		}
	}
	return false
}
