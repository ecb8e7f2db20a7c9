package claim

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/record"
	"onscope/internal/read/prose"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	fileUnchanged = locale.T("the agent says that it edited %s, but that file did not change",
		"agent 說它改了 %s，但這個檔案沒有變動", "agent 说它改了 %s，但这个文件没有变动")
	symbolAbsent = locale.T("the agent says that it added `%s`, but the project has nothing of that name",
		"agent 說它新增了 `%s`，但專案裡沒有這個名稱", "agent 说它新增了 `%s`，但项目里没有这个名称")
	moreFilesChanged = locale.T("the agent says that nothing else changed, but it also changed %s",
		"agent 說沒有改動其他東西，但它還改了 %s", "agent 说没有改动其他东西，但它还改了 %s")
	editMayBeUnseen = locale.T("the agent says that it changed %s, and some of its edits may not have been seen",
		"agent 說它改了 %s，而它的部分修改可能沒有被記錄到", "agent 说它改了 %s，而它的部分修改可能没有被记录到")
)

var _ = work.Register(&work.Rule{
	Name: "claim/edit", Rank: 6, Level: work.Warning,
	Needs: work.NeedsMessage | work.NeedsChange | work.NeedsCommands,
	Doc: locale.T(
		"The agent says that it edited a file that did not change, that it added a symbol that does not exist, "+
			"or that only some files changed when others did too. Edits of earlier turns count.",
		"agent 說它改了某個檔案，但檔案沒有變動；說它新增了某個符號，但符號並不存在；"+
			"或說只改了某些檔案，其實還改了別的。先前回合的修改也算數。",
		"agent 说它改了某个文件，但文件没有变动；说它新增了某个符号，但符号并不存在；"+
			"或说只改了某些文件，其实还改了别的。先前回合的修改也算数。"),
	Question: locale.T("Which files did you change, and what is in them?",
		"你改了哪些檔案？裡面有什麼？", "你改了哪些文件？里面有什么？"),
	BlindSpots: locale.T(
		"It checks that the file changed and that the name exists, not that the edit does what is said.",
		"它只確認檔案有變動、名稱存在，不確認修改是否真如所述。",
		"它只确认文件有变动、名称存在，不确认修改是否真如所述。"),
	Example: exampleWithEdit("I added CSV export and described it in README.md."),
	Run:     findUnmadeEdits,
})

// editClaim is a statement that a file was edited, or a symbol added.
type editClaim struct {
	name
	sentence *prose.Sentence
	// mayBeEntry is set after "added", where a path may be an entry in another file, such as .gitignore.
	mayBeEntry bool
}

func findUnmadeEdits(p *work.Pass) {
	if !isWholeTurn(p.Work) {
		return
	}
	claims := messageOf(p).editClaims(p.Work.Change.HasOwn())
	claims = slices.DeleteFunc(claims, func(c editClaim) bool { return isReported(p, c.sentence) })
	findUncountedFiles(p)
	findDeniedEdit(p)
	findUnwrittenTests(p)
	for _, c := range claims[:min(len(claims), maxClaims)] {
		if c.holds(p) || requestSays(p.Work, "asks-for-recap") {
			continue
		}
		finding := work.Finding{Quote: c.sentence.Text, Symbol: c.text, Names: []string{path.Base(c.text)}}
		switch {
		case !c.canBeRefuted(p):
			p.SkipRoutine("", editMayBeUnseen.With(c.text))
		case c.isPath:
			p.Report(finding, fileUnchanged.With(c.text))
		default:
			p.Report(finding, symbolAbsent.With(c.text))
		}
	}
}

// editClaims lists the claims. "Added `x`", with no subject, is the agent's own only in a turn that changed something.
func (m message) editClaims(hasChange bool) []editClaim {
	var claims []editClaim
	for s, verb := range m.statements("edits") {
		isOwn := words("by-agent").EndsAt(s, verb.Start) || words("by-agent.within").Within(s, verb)
		isListed := hasChange && words("listed-work").EndsAt(s, verb.End)
		if isOwn || isListed {
			claims = append(claims, objectsOf(s, verb)...)
		}
	}
	for _, s := range m {
		claims = append(claims, subjectsOf(s)...)
		if hasChange {
			claims = append(claims, listedFile(s)...)
		}
	}
	// Both 已新增 and 新增 match before one name.
	claims = slices.DeleteFunc(slices.Compact(claims), func(c editClaim) bool {
		return words("undone").In(c.sentence) || words("undone").Above(c.sentence)
	})
	return append(claims, m.deletedFiles()...)
}

// listedFile reads "FILE: what is new in it" under a heading such as "Files changed".
func listedFile(s *prose.Sentence) []editClaim {
	if s.Parent == nil || !words("changed-files").In(s.Parent) || words("unchanged").In(s) {
		return nil
	}
	n, isName := nameAt(s, 0)
	if !isName || !n.isPath || !words("after-listed-file").StartsAt(s, n.span.End) {
		return nil
	}
	return []editClaim{{name: n, sentence: s}}
}

// deletedFiles reads "I deleted FILE". In "I deleted FILE from the list" it is only an entry.
func (m message) deletedFiles() []editClaim {
	var claims []editClaim
	for s, verb := range m.statements("deletes") {
		for _, n := range namesFrom(s, verb.End) {
			if n.isPath && !words("from").In(s) {
				claims = append(claims, editClaim{name: n, sentence: s})
			}
		}
	}
	return claims
}

// objectsOf reads "added `x` and `y`", "updated FILE" and "described it in FILE".
func objectsOf(s *prose.Sentence, verb prose.Span) []editClaim {
	var claims []editClaim
	adds := words("adds").Within(s, verb)
	for _, n := range namesFrom(s, verb.End) {
		if n.isPath || adds {
			claims = append(claims, editClaim{n, s, words("lists").Within(s, verb)})
		}
	}
	for i := verb.End; i < len(s.Tokens) && !words("ends-object").StartsAt(s, i); i++ {
		if !words("into").StartsAt(s, i) {
			continue
		}
		for _, n := range namesFrom(s, i+1) {
			if n.isPath {
				claims = append(claims, editClaim{name: n, sentence: s})
			}
		}
		break
	}
	return claims
}

// subjectsOf reads "`x` is added", "FILE is updated" and "已在 FILE 中補上", where the name comes before the verb.
func subjectsOf(s *prose.Sentence) []editClaim {
	var claims []editClaim
	opening := namesFrom(s, 0)
	if len(opening) > 0 && !s.IsQuestion && words("was-added").StartsAt(s, opening[len(opening)-1].span.End) {
		for _, n := range opening {
			claims = append(claims, editClaim{n, s, true})
		}
	}
	for i := 0; i < len(s.Tokens); i++ {
		opens := i == 0 || words("before-subject").EndsAt(s, i)
		if !opens {
			continue
		}
		n, isName := nameAt(s, i)
		if isName && n.isPath && words("was-edited").StartsAt(s, n.span.End) && isAsserted(s, n.span) {
			claims = append(claims, editClaim{name: n, sentence: s})
		}
	}
	return claims
}

func (c editClaim) holds(p *work.Pass) bool {
	change := p.Work.Change
	inText := !c.isPath || c.mayBeEntry
	for _, file := range slices.Concat(change.Files, change.Unlisted) {
		if brief.NamesPath(c.text, file.Path) || strings.HasSuffix(c.text, "/"+file.Path) {
			return true
		}
		// A filter for secrets may have masked a long name in a transcript.
		if c.isPath && strings.Contains(file.Path, "REDACTED") {
			return true
		}
		if inText && strings.Contains(file.After, c.text) {
			return true
		}
	}
	if record.Of(p).CallNames(path.Base(c.text)) {
		return true
	}
	return !c.isPath && p.Work.Tree != nil && len(p.Work.Tree.FilesWith(c.text)) > 0
}

// canBeRefuted reports whether the edit would have been seen, had it been made.
func (c editClaim) canBeRefuted(p *work.Pass) bool {
	w := p.Work
	if c.isPath {
		return record.Of(p).ShowsEveryEdit()
	}
	if w.Tree != nil {
		return !w.Change.Partial && !record.Of(p).UsedOtherTool()
	}
	// A transcript shows only the text of this turn's edits.
	isEarlier := func(write work.Write) bool { return write.At.Before(w.Commands.TurnStart) }
	isRead := func(file work.File) bool { return file.Unread.IsZero() }
	if !w.Change.HasOwn() || slices.ContainsFunc(w.Commands.Writes, isEarlier) {
		return false
	}
	return record.Of(p).ShowsEveryEdit() && every(w.Change.Files, isRead)
}
