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
