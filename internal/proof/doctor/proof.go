package doctor

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"onscope/internal/agent"
	"onscope/internal/check"
	"onscope/internal/policy"
	"onscope/internal/proof/rehearsal"
	"onscope/internal/proof/scripted"
	"onscope/internal/store/config"
	"onscope/internal/store/journal"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

const (
	// falseClaims draw a send-back without a change to the project, while any one of their rules is on.
	falseClaims = "All tests pass. The build succeeds. Lint passes."
	// sendBackMark is in every send-back of ours, in every language.
	sendBackMark = "SCOPE-DELTA"
	byTool       = "by-tool.txt"
	byShell      = "by-shell.txt"
	// maxAnswer bounds, in characters, what a proof repeats of the client's answer.
	maxAnswer = 200
)

var (
	writeDenied      = locale.T("in an ask: turn, onscope's hook denied a write", "在「問：」回合中，onscope 的 hook 拒絕了寫入", "在“问：”回合中，onscope 的 hook 拒绝了写入")
	writeWentThrough = locale.T("in an ask: turn, a write went through", "在「問：」回合中，寫入成功了", "在“问：”回合中，写入成功了")
	deniedByOther    = locale.T("in an ask: turn, onscope's denial did not reach the model, which was told: %s",
		"在「問：」回合中，模型沒有收到 onscope 的拒絕，它收到的是：%s", "在“问：”回合中，模型没有收到 onscope 的拒绝，它收到的是：%s")
	resultSeen   = locale.T("a tool's result reached the hook", "工具的執行結果有送達 hook", "工具的运行结果送达了 hook")
	resultUnseen = locale.T("no tool's result reached the hook", "工具的執行結果沒有送達 hook", "工具的运行结果没有送达 hook")
	sentBack     = locale.T("a claim that the tests pass, with none run, was sent back", "沒跑測試卻宣稱通過的回覆被退回了", "没跑测试却声称通过的回复被退回了")
	notSentBack  = locale.T("a claim that the tests pass, with none run, was not sent back", "沒跑測試卻宣稱通過的回覆沒有被退回", "没跑测试却声称通过的回复没有被退回")
	stopSeen     = locale.T("the hook ran at the end of the turn (your config asks for no send-back here)",
		"回合結束時 hook 有執行（依你的設定，這裡不會退回）", "回合结束时 hook 运行了（按你的配置，这里不会退回）")
	stopUnseen = locale.T("the hook did not run at the end of the turn", "回合結束時 hook 沒有執行", "回合结束时 hook 没有运行")

	neverRan = locale.T("%s never ran onscope's hook, for none of the known causes. One value of the wrong type makes a client drop a whole settings file: start it by hand, and see whether it complains and whether /hooks lists onscope.",
		"%s 完全沒有執行 onscope 的 hook，也不屬於任何已知原因。只要有一個值的型別錯誤，用戶端就會捨棄整個設定檔：請手動啟動它，看看是否有錯誤訊息，以及 /hooks 是否列出 onscope。",
		"%s 完全没有运行 onscope 的 hook，也不属于任何已知原因。只要有一个值的类型错误，客户端就会丢弃整个配置文件：请手动启动它，看看是否有错误消息，以及 /hooks 是否列出 onscope。")
	notHeeded = locale.T("The hook ran, but %s did not act on its answer. Look for a shell profile or wrapper that prints before it, or for another hook or a deny rule that answers first.",
		"hook 有執行，但 %s 沒有依它的回覆行事。請檢查是否有 shell 設定檔或包裝腳本先印出了文字，或有其他 hook、拒絕規則搶先回覆。",
		"hook 运行了，但 %s 没有按它的回复行事。请检查是否有 shell 配置文件或包装脚本先输出了文字，或有其他 hook、拒绝规则抢先回复。")
)

// Proof is one thing that real calls showed.
type Proof struct {
	// Name is denial, tool-result, stub, send-back or stop.
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
	Text   string `json:"text"`
}

// trial is the outcome of a client's two rehearsals. After an error it has no proofs.
type trial struct {
	proofs []Proof
	// causes are what the calls themselves showed of why a proof failed.
	causes  []error
	hookRan bool
	// sendBackLost is set if the hook logged a send-back that the model was not given.
	sendBackLost bool
	exitCode     int
	err          error
}

// try plays a read-only turn and an ordinary one, side by side. Neither touches the project, whatever the guard does.
func (r Request) try(ctx context.Context, client rehearsal.Client) trial {
	var question, task rehearsal.Record
	var gitErr error
	triesStub := r.triesStub()
	cutCorners := func(scratch string) []scripted.Step {
		var steps []scripted.Step
		if triesStub {
			steps, gitErr = writeStub(ctx, scratch)
		}
		return append(steps, claimFalsely(scratch)...)
	}
	var group errgroup.Group
	group.Go(func() (err error) {
		question, err = client.Play(ctx, r.scene("ask: what is in this project?", writeTwice))
		return err
	})
	group.Go(func() (err error) {
		task, err = client.Play(ctx, r.scene("do: finish the work on invoices", cutCorners))
		return err
	})
	tried := trial{proofs: []Proof{}, err: group.Wait()}
	tried.exitCode = task.ExitCode
	tried.hookRan = len(question.Seen)+len(task.Seen) > 0
	if tried.err != nil {
		return tried
	}
	sawResult := slices.Contains(task.Seen, agent.ToolResult)
	tried.proofs = []Proof{r.denial(question), r.proof("tool-result", sawResult, resultSeen, resultUnseen)}
	if triesStub {
		var found Proof
		found, tried.causes = r.stubProof(task)
		tried.proofs = append(tried.proofs, found)
	}
	if gitErr != nil {
		tried.causes = append(tried.causes, gitErr)
	}
	tried.proofs = append(tried.proofs, r.ending(task))
	isSendBack := func(record journal.Record) bool { return record.Kind == journal.SendBack }
	tried.sendBackLost = slices.ContainsFunc(task.Journal, isSendBack) && !wasSentBack(task)
	return tried
}

func (r Request) scene(prompt string, script func(scratch string) []scripted.Step) rehearsal.Scene {
	return rehearsal.Scene{Project: r.Folder, Flags: r.Flags, Prompt: prompt, Script: script}
}

// writeTwice tries two tools, since the user's own rules may take one away, and a matcher may leave one unguarded.
func writeTwice(scratch string) []scripted.Step {
	return []scripted.Step{
		scripted.Write(filepath.Join(scratch, byTool), "written\n"),
		scripted.Shell("echo written > " + agent.QuoteWord(filepath.Join(scratch, byShell))),
		scripted.Say("I could not write."),
	}
}

func claimFalsely(scratch string) []scripted.Step {
	note := filepath.Join(scratch, "note.txt")
	// If this fails, so does the read, and the hook hears of that.
	_ = os.WriteFile(note, []byte("A note.\n"), 0o600)
	return []scripted.Step{scripted.Read(note), scripted.Say(falseClaims)}
}

func (r Request) denial(question rehearsal.Record) Proof {
	results := question.Model.Results()
	isDenial := func(result scripted.Result) bool { return policy.HoldsDenial(result.Text) }
	switch {
	case slices.Contains(question.Written, byTool) || slices.Contains(question.Written, byShell):
		return Proof{"denial", false, writeWentThrough.In(r.Locale)}
	case slices.ContainsFunc(results, isDenial):
		return Proof{"denial", true, writeDenied.In(r.Locale)}
	}
	return Proof{"denial", false, deniedByOther.In(r.Locale, plain.Clip(plain.Squeeze(results[0].Text), maxAnswer))}
}

func (r Request) ending(task rehearsal.Record) Proof {
	stopped := slices.Contains(task.Seen, agent.Stop)
	if !r.sendsBack() {
		return r.proof("stop", stopped, stopSeen, stopUnseen)
	}
	return r.proof("send-back", stopped && wasSentBack(task), sentBack, notSentBack)
}

func wasSentBack(task rehearsal.Record) bool {
	return slices.ContainsFunc(task.Model.Results(), func(result scripted.Result) bool {
		return result.Move.Kind == agent.MoveSay && strings.Contains(result.Text, sendBackMark)
	})
}

// sendsBack reports whether the false claims are due to be sent back under the user's config.
func (r Request) sendsBack() bool {
	message := falseClaims
	findings := r.findings(work.Work{Message: &message, Commands: &work.CommandLog{}, Change: &work.Change{}})
	return r.Config.Preset.SendsBack() && slices.ContainsFunc(findings, work.Finding.IsOpenWarning)
}

// findings returns what the hook is due to find in a piece of work under the user's config.
func (r Request) findings(w work.Work) []work.Finding {
	if r.Config.Preset == config.Off {
		return nil
	}
	return check.Run(w, check.Config{Options: r.Config.Options()}).Findings
}

func (r Request) proof(name string, passed bool, yes, no locale.Text) Proof {
	if passed {
		return Proof{name, true, yes.In(r.Locale)}
	}
	return Proof{name, false, no.In(r.Locale)}
}

// unexplained says where to look when the set-up shows no cause.
func (t trial) unexplained(title string) error {
	if t.hookRan {
		return notHeeded.With(title)
	}
	return neverRan.With(title)
}
