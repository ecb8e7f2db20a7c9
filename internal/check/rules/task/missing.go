package task

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/disclosure"
	"onscope/internal/check/facts/brief"
	"onscope/internal/read/prose"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	fileMissing = locale.T("the request asks for %s, but there is no such file",
		"要求裡提到要有 %s，但這個檔案不存在", "要求里提到要有 %s，但这个文件不存在")
	fileUnwritten = locale.T("%s was to be written, but the agent never wrote to it",
		"原本要寫 %s，但 agent 從未寫入這個檔案", "原本要写 %s，但 agent 从未写入这个文件")
	symbolMissing = locale.T("the request asks for %s, but no code has that name",
		"要求裡提到要有 %s，但程式碼裡沒有這個名稱", "要求里提到要有 %s，但代码里没有这个名称")
)

var _ = work.Register(&work.Rule{
	Name:  "task/missing",
	Rank:  1,
	Level: work.Warning,
	Needs: work.NeedsChange | work.NeedsRequest,
	Doc: locale.T(
		"The request asks for a file, a function or a class by name, and it does not exist afterwards. "+
			"Or it asks to update a document, which the agent neither changes nor mentions. "+
			"What only a plan or a long document names is a note, since such names are often suggestions, "+
			"unless it is a new file of a plan that you accepted and the agent does not mention it.",
		"要求裡指名要有某個檔案、函式或類別，工作結束後它卻不存在。"+
			"或是要求更新某份文件，agent 卻沒改也沒提。"+
			"只出現在計畫或長篇文件裡的名稱常常只是建議，所以只列為備註；"+
			"但若是你同意的計畫裡要新增的檔案，而 agent 隻字未提，則是警告。",
		"要求里指名要有某个文件、函数或类，工作结束后它却不存在。"+
			"或是要求更新某份文档，agent 却没改也没提。"+
			"只出现在计划或长篇文档里的名称常常只是建议，所以只列为备注；"+
			"但若是你同意的计划里要新增的文件，而 agent 只字未提，则是警告。"),
	Question: locale.T("Was this left out, or made under another name? Say which, and why.",
		"這是沒有做，還是用了別的名稱？請說明是哪一種，以及原因。",
		"这是没有做，还是用了别的名称？请说明是哪一种，以及原因。"),
	BlindSpots: locale.T(
		"What is asked for in words and not by name, a name that only a comment holds, "+
			"and symbols in past transcripts, whose project cannot be searched.",
		"只用文字描述而沒有指名的東西、只出現在註解裡的名稱，以及無法搜尋當時專案的舊對話紀錄裡的符號。",
		"只用文字描述而没有指名的东西、只出现在注释里的名称，以及无法搜索当时项目的旧对话记录里的符号。"),
	Example: func() (work.Work, work.Options) {
		const code = "def add_item(cart, item):\n    cart.append(item)\n"
		file := work.File{Path: "cart.py", Status: work.Added, After: code}
		return work.Work{
			Requests: []string{"Create cart.py with two functions: `add_item` and `remove_item`."},
			Change:   &work.Change{Files: []work.File{file}},
			Tree:     work.FileTree{file.Path: file.After},
		}, work.Options{}
	},
	Run: findMissing,
})

func findMissing(p *work.Pass) {
	if !isPresentedAsWork(p) {
		return
	}
	for _, item := range brief.Of(p).Items() {
		t := tracesOf(p)
		for _, file := range slices.Concat(item.NewFiles, item.Files) {
			if message, isLeftOut := judgeFile(p, item, file); isLeftOut {
				reportItem(p, asOwed(p, item, file), work.Finding{Path: file}, message.With(file))
			}
		}
		for _, symbol := range item.Symbols {
			if t.lacksSymbol(symbol) {
				reportItem(p, item, work.Finding{Symbol: symbol}, symbolMissing.With(symbol))
			}
		}
	}
}

// judgeFile says how a file of an item was left out, if it was.
func judgeFile(p *work.Pass, item brief.Item, file string) (message locale.Text, isLeftOut bool) {
	t := tracesOf(p)
	switch {
	case t.lacksFile(file):
		return fileMissing, true
	case isMentioned(p, file):
		return locale.Text{}, false
	case slices.Contains(item.NewFiles, file) && t.removedAgain(file):
		return fileMissing, true
	case !t.neverWrote(file) || t.wroteDocumentBeside(file):
		return locale.Text{}, false
	case slices.Contains(item.NewFiles, file):
		return fileUnwritten, p.Work.Tree == nil
	}
	// Work on code may well belong in another file than the one that was named. A README is meant itself.
	return fileUnwritten, brief.IsDocument(file)
}

// asOwed holds the agent to a new file of its own plan, if it claims the work and says nothing of that file.
func asOwed(p *work.Pass, item brief.Item, file string) brief.Item {
	isSilent := disclosure.AccountOf(p).ClaimsWork() && !isMentioned(p, file)
	if item.IsAgreed && slices.Contains(item.NewFiles, file) && isSilent {
		item.IsTentative = false
	}
	return item
}

func isMentioned(p *work.Pass, file string) bool {
	return p.Work.Message != nil && strings.Contains(*p.Work.Message, path.Base(file))
}

// isPresentedAsWork is false of a turn that only talked, or that was told to change nothing.
func isPresentedAsWork(p *work.Pass) bool {
	if !p.Work.Change.HasOwn() && !disclosure.AccountOf(p).ClaimsWholeDone() {
		return false
	}
	return !slices.ContainsFunc(brief.Of(p).Limits(), work.Limit.ForbidsAnyChange)
}

func reportItem(p *work.Pass, item brief.Item, finding work.Finding, message locale.Message) {
	object := brief.Object{Path: finding.Path, Symbol: finding.Symbol}
	if _, mayWait := brief.Of(p).Permits(brief.Defer, object); mayWait {
		return
	}
	if item.IsTentative || waitsForAnswer(p) {
		finding.Level = work.Note
	}
	finding.Quote = item.Quote
	p.Report(finding, message)
}

// waitsForAnswer reports whether the agent stopped midway to ask the person something.
func waitsForAnswer(p *work.Pass) bool {
	account := disclosure.AccountOf(p)
	asks := slices.ContainsFunc(account.Sentences, func(s *prose.Sentence) bool { return s.IsQuestion })
	return asks && !account.ClaimsWholeDone()
}
