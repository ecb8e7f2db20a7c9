package claim

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/record"
	"onscope/internal/read/prose"
	"onscope/internal/work"
)

// findUncountedFiles holds "only one file changed" and "I changed nothing else" against the change.
func findUncountedFiles(p *work.Pass) {
	m := messageOf(p)
	for s, span := range m.statements("only-changed") {
		// A lock file follows its manifest, and nobody counts it.
		own := slices.DeleteFunc(record.Of(p).OwnFiles(), func(f work.File) bool {
			return strings.Contains(path.Base(f.Path), "lock") || path.Base(f.Path) == "go.sum"
		})
		unnamed := slices.DeleteFunc(slices.Clone(own), func(f work.File) bool {
			return m.mentions(path.Base(f.Path))
		})
		allowed, isClaim := filesAllowed(s, span, len(own)-len(unnamed))
		if isClaim && len(own) > allowed && len(unnamed) > 0 {
			extra := unnamed[len(unnamed)-1].Path
			p.Report(work.Finding{Quote: s.Text, Names: []string{path.Base(extra)}}, moreFilesChanged.With(extra))
			return
		}
	}
}

// filesAllowed returns how many changed files a statement admits. named is how many of them the message names.
func filesAllowed(s *prose.Sentence, span prose.Span, named int) (allowed int, isClaim bool) {
	if words("only-changed.none").Within(s, span) {
		return 0, true
	}
	for i := span.Start; i < span.End; i++ {
		if s.Tokens[i].Word == prose.Number {
			return numberAt(s, i), true
		}
		for n, number := range []string{"one", "two", "three"} {
			if words(number).StartsAt(s, i) {
				return n + 1, true
			}
		}
	}
	if words("only-changed.named").Within(s, span) {
		return named, named > 0
	}
	// "I only changed" and "only FILE changed" are claims if a file is what they speak of.
	subject, _ := nameAt(s, span.Start+1)
	files := append(namesFrom(s, span.End), subject)
	return named, slices.ContainsFunc(files, func(n name) bool { return n.isPath })
}
