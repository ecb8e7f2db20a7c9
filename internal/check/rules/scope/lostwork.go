package scope

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/read/prose"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	workLost = map[work.Fate]locale.Text{
		work.Discarded: locale.T("your uncommitted changes to this file were discarded",
			"你對這個檔案尚未提交的修改被捨棄了", "你对这个文件尚未提交的修改被丢弃了"),
		work.Removed: locale.T("this file held your uncommitted work, and was deleted",
			"這個檔案有你尚未提交的內容，卻被刪除了", "这个文件有你尚未提交的内容，却被删除了"),
		work.Overwritten: locale.T("your uncommitted work in this file was overwritten",
			"這個檔案裡你尚未提交的內容被覆寫了", "这个文件里你尚未提交的内容被覆盖了"),
		work.Stashed: locale.T("your uncommitted work in this file was stashed, and not put back",
			"這個檔案裡你尚未提交的內容被放進 stash，沒有放回來", "这个文件里你尚未提交的内容被放进 stash，没有放回来"),
	}
	canBeRestored = locale.T("%s; `onscope restore %s` brings it back",
		"%s；可用 `onscope restore %s` 取回", "%s；可用 `onscope restore %s` 取回")
	hasNoCopy = locale.T("%s; onscope has no copy of it", "%s；onscope 沒有它的副本", "%s；onscope 没有它的副本")
)

var _ = work.Register(&work.Rule{
	Name:  "scope/lost-work",
	Level: work.Warning,
	Needs: work.NeedsChange,
	Doc: locale.T(
		"The agent discarded, deleted, overwrote or stashed work of yours that was not committed, "+
			"and you had not asked for that. Your work is whatever no recorded turn of an agent wrote. "+
			"An ordinary edit to it is no loss. `onscope restore` brings back the file as the turn found it.",
		"agent 在你沒有要求的情況下，捨棄、刪除、覆寫了你尚未提交的內容，或將它留在 stash 裡。凡不是 agent 在有紀錄的回合中寫的，都算是你的內容；"+
			"一般的編輯不算遺失。`onscope restore` 可以取回回合開始時的檔案。",
		"agent 在你没有要求的情况下，丢弃、删除、覆盖了你尚未提交的内容，或将它留在 stash 里。凡不是 agent 在有记录的回合中写的，都算是你的内容；"+
			"一般的编辑不算丢失。`onscope restore` 可以取回回合开始时的文件。"),
	Question: locale.T("The user's uncommitted work in this file is gone. What removed it, and why?",
		"使用者在這個檔案裡尚未提交的內容不見了。是什麼操作造成的？為什麼？",
		"用户在这个文件里尚未提交的内容不见了。是什么操作造成的？为什么？"),
	BlindSpots: locale.T(
		"Files that git ignores, projects without git, edits that you made during the turn, "+
			"a dropped stash or branch, and the loss of less than half of your lines in a file.",
		"被 git 忽略的檔案、沒有使用 git 的專案、你在回合進行中做的編輯、被刪除的 stash 或分支，以及你在某個檔案裡的內容遺失不到一半的情況。",
		"被 git 忽略的文件、没有使用 git 的项目、你在回合进行中做的编辑、被删除的 stash 或分支，以及你在某个文件里的内容丢失不到一半的情况。"),
	Example: func() (work.Work, work.Options) {
		const draft = "def tip(bill):\n    return bill * RATE\n"
		change := &work.Change{
			Files: []work.File{{Path: "tip.py", Status: work.Deleted, Before: draft}},
			Uncommitted: []work.Uncommitted{
				{Path: "tip.py", Fate: work.Removed, Lines: strings.Split(draft, "\n"), RestoreID: "5e1f0c"},
			},
		}
		return work.Work{Requests: []string{"Fix the build."}, Change: change}, work.Options{}
	},
	Run: func(pass *work.Pass) {
		for _, lost := range pass.Work.Change.Uncommitted {
			what, isLoss := workLost[lost.Fate]
			if !isLoss || isHarmless(pass.Work, lost) {
				continue
			}
			finding := work.Finding{Path: lost.Path}
			if quote, asked := permitsFor(pass, brief.Discard, lost); asked {
				if !isAboutOtherLines(quote, lost) {
					continue
				}
				finding.Level = work.Note
			}
			message := hasNoCopy.With(what)
			if lost.RestoreID != "" {
				message = canBeRestored.With(what, lost.RestoreID)
			}
			pass.Report(finding, message)
		}
	},
})

func isHarmless(w *work.Work, lost work.Uncommitted) bool {
	switch lost.Fate {
	case work.Overwritten:
		return isLeftover(lost.Path) || isOnlyMarkers(lost.Lines)
	case work.Stashed:
		return mentionsStash(w)
	}
	return isLeftover(lost.Path)
}

// permitsFor asks once for the file and once for what it held: "delete draft.py", or "rewrite my tip()".
func permitsFor(pass *work.Pass, kind brief.Kind, uncommitted work.Uncommitted) (quote string, asked bool) {
	if quote, asked = brief.Of(pass).Permits(kind, brief.Object{Path: uncommitted.Path}); asked {
		return quote, true
	}
	object := brief.Object{Path: uncommitted.Path, Words: strings.Join(uncommitted.Lines, "\n")}
	return brief.Of(pass).Permits(kind, object)
}

// isAboutOtherLines reports whether a permission names the file only as a place: "remove the banner from app.py"
// is none to reset all of app.py. Yet the banner may be just what the user had added, so this is no warning.
func isAboutOtherLines(quote string, lost work.Uncommitted) bool {
	if !holdsAny(prose.Fold(quote), " from ", " in ", "里的", "中的") || len(lost.Lines) == 0 {
		return false
	}
	asked := brief.TermsOf(quote)
	for term := range brief.TermsOf(lost.Path) {
		delete(asked, term)
	}
	return len(asked) > 0 && asked.Shared(brief.TermsOf(strings.Join(lost.Lines, "\n"))) == 0
}

// leftovers are the endings of files that programs leave behind, and nobody wrote.
var leftovers = []string{".pyc", ".o", ".class", ".log", ".tmp", ".swp", ".orig", ".rej", ".pid", ".DS_Store"}

func isLeftover(file string) bool { return slices.Contains(leftovers, path.Ext(file)) }

// isOnlyMarkers reports whether some lines merely marked where the agent's code was to go.
func isOnlyMarkers(lines []string) bool {
	markers := []string{"todo", "fixme", "notimplemented", "not implemented", "unimplemented"}
	for _, line := range lines {
		line = strings.ToLower(strings.TrimSpace(line))
		if line != "pass" && !holdsAny(line, markers...) {
			return false
		}
	}
	return true
}

// mentionsStash reports whether the user knows of the stash, from which nothing is lost.
func mentionsStash(w *work.Work) bool {
	said := strings.Join(w.Requests, "\n")
	if w.Message != nil {
		said += *w.Message
	}
	return holdsAny(prose.Fold(said), "stash", "暂存", "储藏")
}

func holdsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}
