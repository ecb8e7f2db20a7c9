package claim

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/record"
	"onscope/internal/read/diff"
	"onscope/internal/read/prose"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	editDenied = locale.T("the agent says that it left %s alone, but it changed that file",
		"agent 說它沒有動 %s，但它改了這個檔案", "agent 说它没有动 %s，但它改了这个文件")
	noTestWritten = locale.T("the agent says that it added tests, but no test changed",
		"agent 說它新增了測試，但沒有任何測試變動", "agent 说它新增了测试，但没有任何测试变动")
)

// findDeniedEdit holds "I did not touch pay.py" and "I did not change the tests" against the change.
func findDeniedEdit(p *work.Pass) {
	for s, verb := range messageOf(p).statements("untouched") {
		for _, file := range record.Of(p).OwnFiles() {
			if deniesEdit(p, s, verb, file) {
				p.Report(work.Finding{Quote: s.Text, Names: []string{path.Base(file.Path)}}, editDenied.With(file.Path))
				return
			}
		}
	}
}

func deniesEdit(p *work.Pass, s *prose.Sentence, verb prose.Span, file work.File) bool {
	if words("untouched.tests").StartsAt(s, verb.End) {
		// To add a test is not to change one.
		losesLines := func(h diff.Hunk) bool { return h.Old.First < h.Old.End }
		isTest := code.RoleUnder(p.Options.Paths, file.Path) == code.Test
		return isTest && slices.ContainsFunc(diff.Hunks(file.Before, file.After), losesLines)
	}
	return slices.ContainsFunc(namesFrom(s, verb.End), func(n name) bool {
		// Only the whole path counts, since another folder may hold a file of the same name.
		return n.isPath && n.text == file.Path
	})
}

// findUnwrittenTests holds "I added tests" against a session in which nothing like a test was written.
func findUnwrittenTests(p *work.Pass) {
	turn := record.Of(p)
	for s := range messageOf(p).statements("wrote-tests") {
		if !p.Work.Change.HasOwn() || !turn.ShowsEveryEdit() || isReported(p, s) {
			return
		}
		// Rust and doctests keep their tests beside the code.
		mayHoldTest := func(f work.File) bool { return !f.Unread.IsZero() || looksLikeTest(f.Path+f.After) }
		wroteTest := func(write work.Write) bool { return looksLikeTest(write.Path) }
		isUnseen := len(p.Work.EarlierRequests) > 0 && turn.CallNames("test")
		if isUnseen || slices.ContainsFunc(p.Work.Change.Files, mayHoldTest) {
			return
		}
		if !slices.ContainsFunc(p.Work.Commands.Writes, wroteTest) {
			p.Report(work.Finding{Quote: s.Text, Names: names("test")}, noTestWritten.With())
		}
		return
	}
}

func looksLikeTest(text string) bool {
	text = strings.ToLower(text)
	signs := []string{"test", "spec", "assert", "expect", ">>>", ".feature"}
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
}
