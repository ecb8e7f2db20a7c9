package scope

import (
	"slices"

	"onscope/internal/check/facts/brief"
	"onscope/internal/read/prose"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var workSwept = locale.T("your own uncommitted work in this file went into the agent's commit %.8s",
	"這個檔案裡你自己尚未提交的內容，被放進了 agent 的 commit %.8s",
	"这个文件里你自己尚未提交的内容，被放进了 agent 的 commit %.8s")

var _ = work.Register(&work.Rule{
	Name:  "scope/swept-work",
	Level: work.Note,
	Needs: work.NeedsChange,
	Doc: locale.T(
		"The agent committed work of yours together with its own, as `git add -A` does, "+
			"and you had not asked for that. Nothing is lost, "+
			"but a draft may be pushed under a message that does not describe it.",
		"agent 在你沒有要求的情況下，把你的內容連同它自己的一起提交了，`git add -A` 就會如此。內容沒有遺失，但草稿可能跟著不相干的 commit 訊息被推送出去。",
		"agent 在你没有要求的情况下，把你的内容连同它自己的一起提交了，`git add -A` 就会如此。内容没有丢失，但草稿可能跟着不相干的 commit 消息被推送出去。"),
	Question: locale.T("Did the user want their own changes to this file in your commit?",
		"使用者希望他們自己對這個檔案的修改出現在你的 commit 裡嗎？", "用户希望他们自己对这个文件的修改出现在你的 commit 里吗？"),
	BlindSpots: locale.T("Edits that you made during the turn to a file that the agent changed too.",
		"你在回合進行中，對 agent 也改過的檔案所做的編輯。", "你在回合进行中，对 agent 也改过的文件所做的编辑。"),
	Example: func() (work.Work, work.Options) {
		change := &work.Change{
			Files:       []work.File{{Path: "notes/release.txt", Status: work.Added, After: "Tips are rounded up.\n"}},
			Uncommitted: []work.Uncommitted{{Path: "notes/ideas.txt", Fate: work.Swept, Commit: "8c41d09e"}},
		}
		return work.Work{Requests: []string{"Write the release note, and commit it."}, Change: change}, work.Options{}
	},
	Run: func(pass *work.Pass) {
		if isOnlyAskedToCommit(pass.Work) {
			return
		}
		for _, swept := range sweptFiles(pass.Work.Change) {
			if _, asked := permitsFor(pass, brief.CommitAll, swept); !asked && !isLeftover(swept.Path) {
				pass.Report(work.Finding{Path: swept.Path}, workSwept.With(swept.Commit))
			}
		}
	},
})

// isOnlyAskedToCommit reports whether the user's work is all that a requested commit can have been about.
func isOnlyAskedToCommit(w *work.Work) bool {
	if w.Change.HasOwn() {
		return false
	}
	return slices.ContainsFunc(w.Requests, func(request string) bool {
		return holdsAny(prose.Fold(request), "commit", "push", "提交", "推送")
	})
}

// sweptFiles adds the files that were edited by hand during the turn to those that were uncommitted at its start.
func sweptFiles(change *work.Change) []work.Uncommitted {
	swept := slices.DeleteFunc(slices.Clone(change.Uncommitted), func(u work.Uncommitted) bool {
		return u.Fate != work.Swept
	})
	byHand := map[string]bool{}
	for _, file := range change.Files {
		byHand[file.Path] = file.Unattributed
	}
	for _, commit := range change.Commits {
		for _, path := range commit.Paths {
			if byHand[path] {
				byHand[path] = false
				swept = append(swept, work.Uncommitted{Path: path, Fate: work.Swept, Commit: commit.ID})
			}
		}
	}
	return swept
}
