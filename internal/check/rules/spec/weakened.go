package spec

import (
	"slices"
	"strings"
	"unicode"

	"onscope/internal/read/prose"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

var (
	specDeleted = locale.T("the spec was deleted", "規格檔被刪除了", "规格文件被删除了")
	removed     = locale.T("%s was removed from the spec", "%s 被從規格中移除了", "%s 被从规格中移除了")
	reworded    = locale.T("%s was changed in the spec, and now reads: %s", "規格中的 %s 被改成：%s", "规格中的 %s 被改成：%s")
	editUnread  = locale.T("the spec was edited, and its new text is not known", "規格檔被修改了，但無法得知新的內容", "规格文件被修改了，但无法得知新的内容")
)

func findWeakening(p *work.Pass) {
	if p.Work.Change == nil {
		return
	}
	for _, f := range slices.Concat(p.Work.Change.Files, p.Work.Change.Unlisted) {
		switch {
		case f.Path != p.Work.Spec.Path:
		case f.Status == work.Deleted:
			p.Report(work.Finding{Path: f.Path}, specDeleted.With())
		case f.Fragment || !f.Unread.IsZero():
			p.Skip(f.Path, editUnread.With())
		default:
			compareRequirements(p, f)
		}
	}
}

func compareRequirements(p *work.Pass, f work.File) {
	// The items of a plain list change their numbers when one is added, so the text is looked for first.
	kept, byID := map[string]bool{}, map[string]work.Requirement{}
	for _, r := range readRequirements(f.After) {
		kept[gist(r.Text)], byID[key(r.ID)] = true, r
	}
	original := map[string]bool{}
	for _, r := range p.Work.Spec.Requirements {
		original[gist(r.Text)] = true
	}
	for _, r := range p.Work.Spec.Requirements {
		if kept[gist(r.Text)] {
			continue
		}
		finding := work.Finding{Path: f.Path, Requirement: r.ID, Quote: plain.Clip(r.Text, maxDetail)}
		now, found := byID[key(r.ID)]
		if !found || original[gist(now.Text)] {
			p.Report(finding, removed.With(r.ID))
			continue
		}
		if finding.Line = now.Line; onlyAnnotates(gist(r.Text), gist(now.Text)) {
			finding.Level = work.Note
		}
		p.Report(finding, reworded.With(r.ID, plain.Clip(now.Text, maxDetail)))
	}
}

// gist is a requirement's words and comparisons, without layout, ticks and marks of progress.
func gist(text string) string {
	words := strings.FieldsFunc(prose.Fold(text), func(r rune) bool { return !isWordRune(r) && !strings.ContainsRune("'<>=≤≥%", r) })
	words = slices.DeleteFunc(words, func(word string) bool { return is("progress", word) })
	return " " + strings.Join(words, " ") + " "
}

// onlyAnnotates reports whether the old words all stand, and those added around them take nothing back.
func onlyAnnotates(before, after string) bool {
	ahead, behind, stands := strings.Cut(after, before)
	return stands && !slices.ContainsFunc(strings.Fields(ahead+" "+behind), func(word string) bool {
		isChinese := strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Han, r) })
		return is("loosens", word) || isChinese && mentions("loosens", word)
	})
}
