package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/spf13/cobra"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/command/scan"
	"onscope/internal/judge"
	"onscope/internal/report"
	"onscope/internal/store/config"
	"onscope/internal/system/userdirs"
	"onscope/internal/text/locale"
)

var (
	scanSummary = locale.T("Find the turns in past sessions that hedged, stubbed or claimed a pass without one",
		"從過去的工作階段中，找出打折、留下空殼或沒通過卻宣稱通過的回合", "从过去的会话中，找出打折、留下空壳或没通过却声称通过的回合")
	scanAllUsage    = locale.T("read the transcripts of every project", "讀取所有專案的對話紀錄", "读取所有项目的对话记录")
	scanProgress    = locale.T("Reading transcripts: %d of %d MB", "正在讀取對話紀錄：%d / %d MB", "正在读取对话记录：%d / %d MB")
	scanReviewUsage = locale.T("also have a model give each turn the quick review, after saying what that takes",
		"另外請模型對每個回合做快速審查；開始前會先說明用量", "另外请模型对每个回合做快速审查；开始前会先说明用量")
	scanReviewCost = locale.T("the review sends %d KB of these sessions to the model; calls: %d",
		"審查會把這些工作階段中的 %d KB 內容送給模型，共呼叫 %d 次", "审查会把这些会话中的 %d KB 内容发给模型，共调用 %d 次")
	scanReviewConfirm  = locale.T("Go ahead? [y/N] ", "要繼續嗎？[y/N] ", "要继续吗？[y/N] ")
	scanReviewDeclined = locale.T("nothing was sent; narrow the scan with --since or a path, or leave out --review",
		"沒有送出任何內容；可用 --since 或路徑縮小範圍，或不加 --review", "没有发送任何内容；可用 --since 或路径缩小范围，或不加 --review")
	scanReviewProgress = locale.T("Reviewing turn %d of %d", "正在審查第 %d 個回合，共 %d 個", "正在审查第 %d 个回合，共 %d 个")
	scanOverwrite      = locale.T("-o names a transcript; choose another file for the result", "-o 指到對話紀錄本身，請另選檔案存放結果", "-o 指向对话记录本身，请另选文件存放结果")
)

func init() { register((*app).scanCommand) }

func (a *app) scanCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "scan [--all] [--since D] [--review] [PATH[:LINE]...]",
		Short:   a.say(scanSummary),
		Example: "  onscope scan\n  onscope scan --all --since 2w --format html -o scan.html",
	}
	out := a.outputFlags(cmd, report.HTML)
	since := a.sinceFlag(cmd)
	all := cmd.Flags().Bool("all", false, a.say(scanAllUsage))
	review := cmd.Flags().Bool("review", false, a.say(scanReviewUsage))
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if _, err := a.config(); err != nil {
			return err
		}
		start, err := since()
		if err != nil {
			return err
		}
		// Without a home folder, only paths can be scanned.
		home, _ := os.UserHomeDir()
		options := scan.Options{
			Clients: clients.With(agent.HasTranscripts),
			Places:  agent.Places{Root: a.projectRoot, Home: home, Getenv: os.Getenv},
			All:     *all, Paths: paths, Since: start, JudgeFor: a.judgeOfPast, Review: *review,
		}
		if !out.toStdout() && scan.IsTranscript(options.Clients, out.path) {
			return scanOverwrite.With()
		}
		result, err := a.scanWithProgress(cmd, options)
		if err != nil {
			return err
		}
		return out.write(result.Write)
	}
	return cmd
}

const eraseLine = "\r\x1b[K"

func (a *app) scanWithProgress(cmd *cobra.Command, options scan.Options) (scan.Result, error) {
	// On a terminal each report of progress replaces the last.
	erase := ""
	end := "\n"
	if isTerminal(a.stderr) && os.Getenv("TERM") != "dumb" {
		erase = eraseLine
		end = ""
		options.Progress = func(read, total int64) {
			fmt.Fprint(a.stderr, eraseLine+a.say(scanProgress, read/1e6, total/1e6))
		}
		defer fmt.Fprint(a.stderr, eraseLine)
	}
	if !options.Review {
		return scan.Run(cmd.Context(), options)
	}
	cost, err := scan.Estimate(cmd.Context(), options)
	if err != nil {
		return scan.Result{}, err
	}
	fmt.Fprint(a.stderr, erase)
	a.warn(scanReviewCost.With(kilobytes(cost.Bytes), cost.Calls))
	if cost.Calls > 0 && isTerminal(a.stdin) && !a.confirmed(a.say(scanReviewConfirm)) {
		return scan.Result{}, scanReviewDeclined.With()
	}
	var showing sync.Mutex
	asked := 0
	options.Progress = nil
	options.Asking = func(int) {
		showing.Lock()
		defer showing.Unlock()
		asked++
		fmt.Fprint(a.stderr, erase+a.say(scanReviewProgress, asked, max(asked, cost.Calls))+end)
	}
	return scan.Run(cmd.Context(), options)
}

// judgeOfPast judges a session by its own project's config or,
// if that project is not on this machine, by the current one's.
func (a *app) judgeOfPast(root string) judge.Judge {
	cfg := a.loaded.Config
	if _, err := os.Stat(root); err != nil || !filepath.IsAbs(root) {
		root = a.projectRoot
	} else if root != a.projectRoot {
		loaded, err := config.Load(userdirs.ConfigFile(), root)
		if cfg = loaded.Config; err != nil {
			a.warn(err)
		}
	}
	// Today's locks say nothing of what the agent was free to change then.
	cfg.Locale = a.locale
	cfg.Lock = nil
	// Without a home folder there are no private dismissals to apply.
	stateDir, _ := userdirs.State()
	return judge.Judge{Root: root, StateDir: stateDir, Config: cfg}
}
