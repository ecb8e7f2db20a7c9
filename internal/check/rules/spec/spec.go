// Package spec finds which requirements a request asks for, and holds the agent's closing report against them.
package spec

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/read/specfile"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// File is one file of a spec, as it was read.
type File struct {
	work.SpecFile
	specfile.Document
}

// ReadFile refuses a text that cannot serve as a spec.
func ReadFile(path, text string) (File, error) {
	document, err := specfile.Parse(path, text)
	return File{work.SpecFile{Path: path, Text: text}, document}, err
}

// ReadEdited reads a file that the change itself has edited or added. Added requirements count, and new ticks do not.
// If a requirement was weakened, the earlier text is the spec.
func ReadEdited(path, before, after string) (File, error) {
	earlier, earlierErr := ReadFile(path, before)
	if earlierErr == nil && len(weakenings(earlier.Document, specfile.Read(after))) > 0 {
		return earlier, nil
	}
	file, err := ReadFile(path, after)
	if err != nil && earlierErr == nil {
		return earlier, nil
	}
	wasTicked := map[string]bool{}
	for _, r := range earlier.Requirements {
		wasTicked[gist(r.Text)] = r.IsTicked
	}
	for i, r := range file.Requirements {
		file.Requirements[i].IsTicked = r.IsTicked && wasTicked[gist(r.Text)]
	}
	return file, err
}

// New makes one spec of some files. An id that several of them use gets the file's name in front, as in "api/R1".
func New(source work.SpecSource, files ...File) *work.Spec {
	users := map[string]int{}
	for _, file := range files {
		for _, r := range file.Requirements {
			users[specfile.Key(r.ID)]++
		}
	}
	s := &work.Spec{Source: source}
	for _, file := range files {
		s.Files = append(s.Files, file.SpecFile)
		qualifier := shortName(file.Path, files)
		for _, read := range file.Requirements {
			r := requirementOf(file.Path, read)
			if users[specfile.Key(r.ID)] > 1 {
				r.Former = append(r.Former, work.FormerRequirement{ID: r.ID, Text: plain.Clip(r.Text, maxDetail)})
				r.ID = qualifier + "/" + r.ID
			}
			if read.IsTicked {
				s.Ticked = append(s.Ticked, r)
			} else {
				s.Requirements = append(s.Requirements, r)
			}
		}
	}
	s.IsPart = len(s.Ticked) > 0
	return s
}

func requirementOf(path string, read specfile.Requirement) work.Requirement {
	r := work.Requirement{ID: read.ID, Text: read.Text, Path: path, Line: read.Line, Groups: read.Groups}
	for _, former := range read.Former {
		r.Former = append(r.Former, work.FormerRequirement(former))
	}
	return r
}

// shortName tells a file from the others: by its name, by its folder as for specs/auth/spec.md, or by its path.
func shortName(file string, files []File) string {
	stem := func(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }
	folder := func(file string) string { return path.Base(path.Dir(file)) }
	for _, name := range []func(string) string{stem, folder} {
		isTwin := func(other File) bool { return other.Path != file && name(other.Path) == name(file) }
		if name(file) != "." && !slices.ContainsFunc(files, isTwin) {
			return name(file)
		}
	}
	return strings.TrimSuffix(file, path.Ext(file))
}

// Aliases returns a finding as the first release would have reported it, so that its dismissals still apply.
func Aliases(f work.Finding, s *work.Spec) []work.Finding {
	if s == nil || f.Requirement == "" {
		return nil
	}
	at := slices.IndexFunc(s.Requirements, func(r work.Requirement) bool { return r.ID == f.Requirement })
	if at < 0 {
		return nil
	}
	var aliases []work.Finding
	for _, former := range s.Requirements[at].Former {
		alias := f
		alias.Requirement = former.ID
		if f.Symbol == f.Requirement {
			alias.Symbol = former.ID
		}
		switch {
		case f.Quote == f.Requirement:
			alias.Quote = former.ID
		case strings.HasPrefix(s.Requirements[at].Text, strings.TrimSuffix(f.Quote, "…")):
			alias.Quote = former.Text
		}
		aliases = append(aliases, alias)
	}
	return aliases
}

// Repeats reports whether a finding about wording only quotes a line that spec/blocked reports already.
func Repeats(f work.Finding, findings []work.Finding) bool {
	if work.Family(f.Rule) != "wording" || !strings.EqualFold(f.Phrase, "blocked") {
		return false
	}
	isQuoted := func(name string) bool { return hasWord(f.Quote, name, false) }
	return slices.ContainsFunc(findings, func(other work.Finding) bool {
		if other.Rule != "spec/blocked" {
			return false
		}
		return isQuoted(other.Symbol) || slices.ContainsFunc(other.Names, isQuoted)
	})
}
