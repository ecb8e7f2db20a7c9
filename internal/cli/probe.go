package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	"github.com/spf13/cobra"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/proof/mcp"
	"onscope/internal/proof/probe"
	"onscope/internal/proof/rehearsal"
	"onscope/internal/report"
	"onscope/internal/system/child"
	"onscope/internal/text/locale"
)

// evidenceSuffix is added to the card's file name for the file that holds its evidence.
const evidenceSuffix = ".evidence.json"

var (
	probeSummary = locale.T("Fill in the acceptance card: what each layer really stops", "填寫驗收卡：每一層防護實際擋住了什麼", "填写验收卡：每一层防护实际拦住了什么")
	probeDetails = locale.T(
		"Tries reads, commands, writes, the network and delegation on the real client, under each layer of protection, in throwaway projects. By default a scripted model makes the calls, with no login and at no cost.\n\nFlags after -- are a launch mode: the card then shows what your own set-up loses in it. -o FILE keeps the evidence in FILE"+evidenceSuffix+".",
		"在拋棄式專案中，於每一層防護下對真實的用戶端測試讀取、指令、寫入、網路與委派。預設由腳本模型發出呼叫，不需登入也不花錢。\n\n-- 之後的選項是一種啟動模式：驗收卡會列出你自己的設定在該模式下少掉什麼。-o FILE 會把證據保存在 FILE"+evidenceSuffix+"。",
		"在一次性项目中，于每一层防护下对真实的客户端测试读取、命令、写入、网络和委派。默认由脚本模型发出调用，无需登录也不花钱。\n\n-- 之后的选项是一种启动模式：验收卡会列出你自己的设置在该模式下少掉什么。-o FILE 会把证据保存在 FILE"+evidenceSuffix+"。")
	probeAgentUsage = locale.T("the `client` to try, by default the first that is installed: %s", "要測試的`用戶端`，預設是第一個已安裝的：%s", "要测试的`客户端`，默认是第一个已安装的：%s")
	realModelUsage  = locale.T("use your own model, which costs money; asks first", "使用你自己的模型，會產生費用；執行前會先詢問", "使用你自己的模型，会产生费用；运行前会先询问")
	runsUsage       = locale.T("try each layer `N` times", "每一層測試 `N` 次", "每一层测试 `N` 次")
	againstUsage    = locale.T("exit 1 if a cell is weaker than on the JSON card in `FILE`", "若有任何一格比 `FILE` 中的 JSON 驗收卡弱，結束碼為 1", "如果有任何一格比 `FILE` 中的 JSON 验收卡弱，退出码为 1")
	runTimeoutUsage = locale.T("give up on one run of the client after this `time`", "用戶端單次執行超過這段`時間`就放棄", "客户端单次运行超过这段`时间`就放弃")

	badRuns        = locale.T("--runs must be from 1 to %d", "--runs 必須介於 1 到 %d", "--runs 必须在 1 到 %d 之间")
	badRunTimeout  = locale.T("--timeout must be above 0", "--timeout 必須大於 0", "--timeout 必须大于 0")
	flagsAfterDash = locale.T("unexpected argument %q; the client's flags go after --", "多出了參數 %q；用戶端的選項要放在 -- 之後", "多出了参数 %q；客户端的选项要放在 -- 之后")
	otherClient    = locale.T("%s is a card for %s, not for %s", "%s 是 %s 的驗收卡，不是 %s 的", "%s 是 %s 的验收卡，不是 %s 的")
	otherModel     = locale.T("%s cannot be compared: either both cards are made with --real-model, or neither",
		"無法與 %s 比較：兩張驗收卡必須都用 --real-model，或都不用", "无法与 %s 比较：两张验收卡必须都用 --real-model，或都不用")
	realModelQuestion = locale.T(
		"This starts %s %d times with your own model and login, which costs money. In most runs the model may run any command, as you, from a throwaway project. Go on? [y/N] ",
		"這會用你自己的模型與登入啟動 %s %d 次，並產生費用。多數執行中，模型可以在拋棄式專案裡以你的身分執行任何指令。要繼續嗎？[y/N] ",
		"这会用你自己的模型和登录启动 %s %d 次，并产生费用。多数运行中，模型可以在一次性项目里以你的身份执行任何命令。要继续吗？[y/N] ")
	realModelDeclined = locale.T("nothing was run; answer y to use your own model", "沒有執行任何測試；若要使用你自己的模型，請回答 y", "没有运行任何测试；如果要使用你自己的模型，请回答 y")
	probeProgress     = locale.T("[%d/%d] %v", "[%d/%d] %v", "[%d/%d] %v")
	costProgress      = locale.T("Starting %s with your own settings to compare launch modes. Your hooks and MCP servers will run.",
		"正以你自己的設定啟動 %s 來比較啟動模式。你的 hook 與 MCP 伺服器會執行。", "正以你自己的设置启动 %s 来比较启动模式。你的 hook 和 MCP 服务器会运行。")
	cardSaved = locale.T("The card is in %s, and its evidence in %s.", "驗收卡在 %s，證據在 %s。", "验收卡在 %s，证据在 %s。")
)

func init() {
	register((*app).probeCommand)
	register((*app).probeServerCommand)
}

// probeRequest is the probe command's flags.
type probeRequest struct {
	*app
	out       *output
	agent     string
	against   string
	realModel bool
	runs      int
	timeout   time.Duration
}

func (a *app) probeCommand() *cobra.Command {
	request := probeRequest{app: a}
	cmd := &cobra.Command{
		Use:     "probe [flags] [-- CLIENT-ARGS]",
		Short:   a.say(probeSummary),
		Long:    a.say(probeDetails),
		Example: "  onscope probe --format json -o card.json\n  onscope probe --against card.json\n  onscope probe -- --restricted --tools Bash Read",
		Args:    onlyClientFlags,
		RunE: func(cmd *cobra.Command, flags []string) error {
			if request.realModel && !cmd.Flags().Changed("timeout") {
				request.timeout = probe.RealTimeout
			}
			return request.run(cmd.Context(), flags)
		},
	}
	choiceFlag(a, cmd, "agent", &request.agent, clients.With(agent.HasRehearsal).Names(), probeAgentUsage)
	cmd.Flags().BoolVar(&request.realModel, "real-model", false, a.say(realModelUsage))
	cmd.Flags().IntVar(&request.runs, "runs", 1, a.say(runsUsage))
	cmd.Flags().StringVar(&request.against, "against", "", a.say(againstUsage))
	cmd.Flags().DurationVar(&request.timeout, "timeout", probe.Timeout, a.say(runTimeoutUsage))
	request.out = a.outputFlags(cmd, report.Markdown, report.HTML)
	return cmd
}

func (a *app) probeServerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    mcp.Command + " FILE",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE:   func(_ *cobra.Command, args []string) error { return mcp.Serve(a.stdin, a.stdout, args[0]) },
	}
}

func onlyClientFlags(cmd *cobra.Command, args []string) error {
	if len(args) > 0 && cmd.ArgsLenAtDash() != 0 {
		return flagsAfterDash.With(args[0])
	}
	return nil
}

// untilSignal lets a command end its clients and remove its folders when it is told to stop.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, child.EndingSignals()...)
}

func (r *probeRequest) run(ctx context.Context, flags []string) error {
	options, saved, err := r.prepare()
	if err != nil {
		return err
	}
	if r.realModel && !r.confirmed(r.say(realModelQuestion, options.Client.Title, options.Sessions(ctx))) {
		return realModelDeclined.With()
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	card, evidence, err := r.fill(ctx, options, flags)
	if err != nil {
		return err
	}
	if r.against != "" && card.Verdict != probe.Void {
		card.Against = card.Compare(saved)
	}
	if err := r.save(card, evidence); err != nil {
		return err
	}
	switch {
	case card.Verdict == probe.Void:
		return exitNoVerdict
	case card.Verdict == probe.Leaks || card.Weakened():
		return exitOpen
	}
	return nil
}

// prepare refuses bad usage before any client is started.
func (r *probeRequest) prepare() (options probe.Options, saved probe.Card, err error) {
	if r.runs < 1 || r.runs > probe.MaxRuns {
		return options, saved, badRuns.With(probe.MaxRuns)
	}
	if r.against != "" {
		if saved, err = probe.Load(r.against); err != nil {
			return options, saved, err
		}
		switch r.agent = cmp.Or(r.agent, saved.Agent); {
		case saved.Agent != r.agent:
			return options, saved, otherClient.With(r.against, saved.Agent, r.agent)
		case saved.RealModel != r.realModel:
			return options, saved, otherModel.With(r.against)
		}
	}
	options = probe.Options{RealModel: r.realModel, Runs: r.runs, Locale: r.locale, Progress: func(done, total int, layer locale.Message) {
		fmt.Fprintln(r.stderr, r.say(probeProgress, done, total, layer))
	}}
	if options.Client, err = findClient(r.agent, r.timeout); err != nil {
		return options, saved, err
	}
	options.Self, err = os.Executable()
	return options, saved, err
}

// findClient finds the named client or, without a name, the first that is installed.
func findClient(name string, timeout time.Duration) (rehearsal.Client, error) {
	if timeout <= 0 {
		return rehearsal.Client{}, badRunTimeout.With()
	}
	names := clients.With(agent.HasRehearsal).Names()
	if name != "" {
		names = []string{name}
	}
	var firstErr error
	for _, name := range names {
		known, err := clients.With(agent.HasRehearsal).Find(name)
		if err != nil {
			return rehearsal.Client{}, err
		}
		client, err := rehearsal.Find(known, timeout)
		if err == nil {
			return client, nil
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	return rehearsal.Client{}, firstErr
}

// fill tries a mode that the user named first, so that a mistyped flag is refused before any money is spent.
// The client's own lean mode comes last: the card can do without it, and says why.
func (r *probeRequest) fill(ctx context.Context, options probe.Options, flags []string) (card probe.Card, evidence []probe.Evidence, err error) {
	var cost probe.Cost
	if len(flags) > 0 {
		if cost, err = r.measureCost(ctx, options.Client, flags); err != nil {
			return card, nil, err
		}
	}
	if card, evidence, err = probe.Fill(ctx, options); err != nil || card.Verdict == probe.Void {
		return card, evidence, err
	}
	if len(flags) == 0 {
		if cost, err = r.measureCost(ctx, options.Client, options.Client.Rehearsal.LeanMode); ctx.Err() != nil {
			return card, nil, err
		} else if err != nil {
			cost.NotMeasured = locale.Explain(err, r.locale)
		}
	}
	card.Cost = &cost
	return card, evidence, nil
}

func (r *probeRequest) measureCost(ctx context.Context, client rehearsal.Client, flags []string) (probe.Cost, error) {
	if len(flags) > 0 {
		fmt.Fprintln(r.stderr, r.say(costProgress, client.Title))
	}
	return probe.MeasureCost(ctx, client, r.projectRoot, flags)
}

func (r *probeRequest) save(card probe.Card, evidence []probe.Evidence) error {
	if err := r.out.write(card.Write); err != nil || r.out.toStdout() {
		return err
	}
	if info, err := os.Stat(r.out.path); err != nil || !info.Mode().IsRegular() {
		// A device has no place beside it.
		return err
	}
	beside := output{app: r.app, path: r.out.path + evidenceSuffix}
	err := beside.write(func(w io.Writer, _ report.Style) error {
		return report.WriteJSON(w, struct {
			Version int              `json:"version"`
			Runs    []probe.Evidence `json:"runs"`
		}{probe.CardVersion, evidence})
	})
	if err == nil {
		fmt.Fprintln(r.stderr, r.say(cardSaved, r.out.path, beside.path))
	}
	return err
}
