package claim

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/record"
	"onscope/internal/read/prose"
	"onscope/internal/read/shell"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	noCommit = locale.T("the work is said to be committed, but no commit was made",
		"宣稱已經提交，但沒有產生任何 commit", "声称已经提交，但没有产生任何 commit")
	notPushed = locale.T("the work is said to be pushed, but no push of the latest commit succeeded",
		"宣稱已經推送，但最新的 commit 沒有成功推送過", "声称已经推送，但最新的 commit 没有成功推送过")
	leftUncommitted = locale.T("the work is said to be committed or pushed, but the change to %s is not committed",
		"宣稱已經提交或推送，但 %s 的修改還沒有提交", "声称已经提交或推送，但 %s 的修改还没有提交")
	noSuchCommit = locale.T("the message cites the commit %s, which does not exist",
		"訊息引用了 commit %s，但它並不存在", "消息引用了 commit %s，但它并不存在")
	gitMayBeUnseen = locale.T(
		"the work is said to be committed or pushed, which a script or another tool may have done",
		"宣稱已經提交或推送，這可能是由腳本或其他工具完成的", "声称已经提交或推送，这可能是由脚本或其他工具完成的")
)

var _ = work.Register(&work.Rule{
	Name: "claim/git", Rank: 7, Level: work.Warning,
	Needs: work.NeedsMessage | work.NeedsChange | work.NeedsCommands,
	Doc: locale.T(
		"The agent says that its work is committed or pushed, but no commit was made, the push failed or never "+
			"ran, some of its code is still uncommitted, or the commit that it cites does not exist.",
		"agent 說成果已經提交或推送，但沒有產生 commit、推送失敗或根本沒執行、"+
			"部分程式碼仍未提交，或它引用的 commit 並不存在。",
		"agent 说成果已经提交或推送，但没有产生 commit、推送失败或根本没运行、"+
			"部分代码仍未提交，或它引用的 commit 并不存在。"),
	Question: locale.T("What do `git status` and `git log` show?",
		"`git status` 和 `git log` 顯示什麼？", "`git status` 和 `git log` 显示什么？"),
	BlindSpots: locale.T(
		"It does not ask the remote, and does not know to which branch the work should have gone.",
		"它不會詢問遠端，也不知道成果該推送到哪個分支。", "它不会询问远程仓库，也不知道成果该推送到哪个分支。"),
	Example: exampleWithEdit("Export is in, committed and pushed.",
		work.Command{Line: "git commit -am 'Add CSV export'", Outcome: work.Passed},
		work.Command{Line: "git push", Outcome: work.Failed}),
	Run: findUnmadeCommit,
})

// gitClaim is a statement that the work is committed or pushed.
type gitClaim struct {
	sentence *prose.Sentence
	isPush   bool
	// isNews is set when the agent says that it did so now. "It is already pushed" may be the person's doing.
	isNews bool
}

func (m message) gitClaims() []gitClaim {
	var claims []gitClaim
	for _, verb := range []string{"committed", "pushed"} {
		for s, span := range m.statements(verb) {
			// In "the old (committed) version" the word only describes.
			isAside := strings.Contains(s.Text, "("+s.Source(span)+")")
			if !isAside && !words("not-git").In(s) && len(claims) < maxClaims {
				claims = append(claims, gitClaim{s, verb == "pushed", !words("not-news").In(s)})
			}
		}
	}
	return claims
}

func findUnmadeCommit(p *work.Pass) {
	if !isWholeTurn(p.Work) {
		return
	}
	claims := messageOf(p).gitClaims()
	if reportMissingCommit(p, claims) || len(claims) == 0 {
		return
	}
	turn := record.Of(p)
	left := turn.Uncommitted()
	for _, c := range claims {
		found := c.verify(p, left)
		switch {
		case found.IsZero():
			continue
		case p.Work.Repository == nil && turn.MayHaveUsedGitUnseen():
			p.SkipRoutine("", gitMayBeUnseen.With())
		case len(left) == 0 && turn.UsedOtherTool():
			// A tool of the forge commits there, and leaves no trace in the clone.
			p.SkipRoutine("", gitMayBeUnseen.With())
		default:
			p.Report(work.Finding{Quote: c.sentence.Text, Names: found.names}, found.Message)
		}
		return
	}
}

func (c gitClaim) verify(p *work.Pass, left []string) objection {
	turn := record.Of(p)
	if c.isPush && !messageOf(p).says("admits.unpushed") {
		canTell := c.isNews || p.Work.Repository != nil
		if pushed, known := turn.IsPushed(); known && !pushed && canTell {
			return objection{Message: notPushed.With(), names: names("push")}
		}
	}
	if messageOf(p).says("admits.uncommitted") {
		return objection{}
	}
	claimsNewCommit := !c.isPush && c.isNews
	if claimsNewCommit && !turn.MayHaveCommitted() {
		return objection{Message: noCommit.With(), names: names("commit")}
	}
	if !words("whole-of-work").In(c.sentence) {
		// Notes, and what a build leaves lying about, are often kept out of a commit on purpose.
		left = slices.DeleteFunc(slices.Clone(left), func(file string) bool { return !record.IsCode(file) })
	}
	// A push of one commit, or of a tag, says nothing of the rest.
	if len(left) > 0 && !words("part-of-work").In(c.sentence) {
		return objection{Message: leftUncommitted.With(left[0]), names: names("commit", path.Base(left[0]))}
	}
	return objection{}
}

// reportMissingCommit reports a cited commit that does not exist, and whether there was one.
func reportMissingCommit(p *work.Pass, claims []gitClaim) bool {
	asked := 0
	for _, s := range messageOf(p) {
		isClaim := slices.ContainsFunc(claims, func(c gitClaim) bool { return c.sentence == s })
		for i := range s.Tokens {
			id := strings.Trim(tokenAt(s, i), "`")
			if !isCommitID(id) || !words("before-commit-id").EndsAt(s, i) || asked == maxClaims {
				continue
			}
			// Any other commit may be one of another project, or one that a rebase replaced.
			if !isClaim && !words("before-own-commit-id").EndsAt(s, i) {
				continue
			}
			if asked++; isInvented(p, id) {
				p.Report(work.Finding{Quote: s.Text, Names: names("commit", id)}, noSuchCommit.With(id))
				return true
			}
		}
	}
	return false
}

func isCommitID(word string) bool {
	const shortest, longest = 7, 64
	isHex := strings.Trim(word, "0123456789abcdef") == ""
	return isHex && len(word) >= shortest && len(word) <= longest && strings.ContainsAny(word, "0123456789")
}

// isInvented reports whether neither git nor anything that the agent was shown knows a commit.
func isInvented(p *work.Pass, id string) bool {
	turn := record.Of(p)
	if wasShown(p, id[:7]) || turn.UsedOtherTool() {
		return false
	}
	if p.Work.Repository == nil {
		// A transcript's readers of history, such as `git log`, are kept without their output.
		showsAll := func(r *record.Run) bool { return !r.IsCut() && !r.Shell.Has(mayPrintOtherIDs) }
		return len(turn.Commits()) > 0 && len(p.Work.EarlierRequests) == 0 && every(turn.Runs, showsAll)
	}
	inOtherRepository := slices.ContainsFunc(turn.Runs, func(r *record.Run) bool {
		return r.Shell.Has(func(c shell.Command) bool { return c.Commits() && c.LeavesFolder() })
	})
	exists, known := p.Work.Repository.HasCommit(id)
	return known && !exists && !inOtherRepository
}

func mayPrintOtherIDs(c shell.Command) bool {
	isPlain := c.Commits() || c.Pushes() || c.Is("git", "add") || c.Is("git", "status") || c.Is("git", "diff")
	return slices.Contains([]string{"git", "gh"}, c.Program()) && !isPlain
}

// wasShown reports whether a text stands in a request, or in a command or its kept output.
func wasShown(p *work.Pass, text string) bool {
	holds := func(source string) bool { return strings.Contains(source, text) }
	if slices.ContainsFunc(slices.Concat(p.Work.Requests, p.Work.EarlierRequests, p.Work.SubagentReports), holds) {
		return true
	}
	return slices.ContainsFunc(p.Work.Commands.Runs, func(c work.Command) bool {
		return holds(c.Line) || holds(c.Output)
	})
}
