package spec

import (
	"slices"
	"strings"
	"unicode"

	"onscope/internal/read/prose"
	"onscope/internal/read/specfile"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

func findWeakening(p *work.Pass) {
	if p.Work.Change == nil {
		return
	}
	for _, f := range slices.Concat(p.Work.Change.Files, p.Work.Change.Unlisted) {
		at := slices.IndexFunc(p.Work.Spec.Files, func(file work.SpecFile) bool { return file.Path == f.Path })
		switch {
		case at < 0:
		case f.Status == work.Deleted:
			p.Report(work.Finding{Path: f.Path}, specDeleted.With())
		case f.Fragment || !f.Unread.IsZero():
			p.Skip(f.Path, editUnread.With())
		default:
			for _, w := range weakenings(specfile.Read(p.Work.Spec.Files[at].Text), specfile.Read(f.After)) {
				w.report(p, f.Path)
			}
		}
	}
}

// weakening is a requirement that no longer reads as it did. Now is nil if it is gone.
type weakening struct {
	was specfile.Requirement
	now *specfile.Requirement
}

func weakenings(before, after specfile.Document) []weakening {
	// The items of a plain list change their numbers when one is added, so the text is looked for first.
	kept := map[string]bool{}
	byID := map[string]*specfile.Requirement{}
	for i, r := range after.Requirements {
		kept[gist(r.Text)] = true
		byID[specfile.Key(r.ID)] = &after.Requirements[i]
	}
	// A list of tasks that is added to a spec may outrank its requirements, and takes none of them back.
	for _, text := range after.PassedOver {
		kept[gist(text)] = true
	}
	original := map[string]bool{}
	for _, r := range before.Requirements {
		original[gist(r.Text)] = true
	}
	var found []weakening
	for _, r := range before.Requirements {
		if r.IsTicked || kept[gist(r.Text)] {
			continue
		}
		now := byID[specfile.Key(r.ID)]
		if now != nil && original[gist(now.Text)] {
			now = nil
		}
		found = append(found, weakening{r, now})
	}
	return found
}

func (w weakening) report(p *work.Pass, path string) {
	id := w.was.ID
	for _, r := range p.Work.Spec.Requirements {
		if r.Path == path && strings.HasSuffix(r.ID, "/"+w.was.ID) {
			id = r.ID
		}
	}
	finding := work.Finding{Path: path, Requirement: id, Quote: plain.Clip(w.was.Text, maxDetail)}
	if w.now == nil {
		p.Report(finding, removed.With(id))
		return
	}
	finding.Line = w.now.Line
	if onlyAnnotates(gist(w.was.Text), gist(w.now.Text)) {
		finding.Level = work.Note
	}
	p.Report(finding, reworded.With(id, plain.Clip(w.now.Text, maxDetail)))
}

// gist is a requirement's words and comparisons, without layout, ticks and marks of progress.
func gist(text string) string {
	isLayout := func(r rune) bool { return !isWordRune(r) && !strings.ContainsRune("'<>=≤≥%", r) }
	words := strings.FieldsFunc(prose.Fold(text), isLayout)
	words = slices.DeleteFunc(words, func(word string) bool { return lists.Is("progress", word) })
	return " " + strings.Join(words, " ") + " "
}

// onlyAnnotates reports whether the old words all stand, and those added around them take nothing back.
func onlyAnnotates(before, after string) bool {
	ahead, behind, stands := strings.Cut(after, before)
	return stands && !slices.ContainsFunc(strings.Fields(ahead+" "+behind), func(word string) bool {
		if strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			return lists.Mentions("loosens", word)
		}
		return lists.Is("loosens", word)
	})
}
