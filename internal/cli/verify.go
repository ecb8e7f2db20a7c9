package cli

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"onscope/internal/evidence/change"
	"onscope/internal/judge/verify"
	"onscope/internal/store/config"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	verifyUsage = locale.T("run the shell line `CMD`, such as the tests, and judge by its result",
		"執行 shell 指令 `CMD`（例如測試），並依結果判斷", "运行 shell 命令 `CMD`（例如测试），并依结果判断")
	verifyTimeoutUsage = locale.T("stop each run of the --verify command after `DURATION`, such as 90s or 1h",
		"--verify 的指令每次最多執行 `DURATION`，例如 90s 或 1h", "--verify 的命令每次最多运行 `DURATION`，例如 90s 或 1h")
	verifyIsEmpty = locale.T("--verify is empty; give it a command, as in --verify 'npm test'",
		"--verify 是空的；請指定指令，例如 --verify 'npm test'", "--verify 是空的；请指定命令，例如 --verify 'npm test'")
	verifyIsRepeated = locale.T("--verify was given more than once; join the commands with &&",
		"--verify 指定了不只一次；請用 && 把指令串起來", "--verify 指定了不止一次；请用 && 把命令连起来")
	verifyHasNoTime = locale.T("--verify-timeout must be more than zero, such as 90s or 1h",
		"--verify-timeout 必須大於零，例如 90s 或 1h", "--verify-timeout 必须大于零，例如 90s 或 1h")
)

// verifyFlags are the only way to name the command. A config file could be edited by the change that it would judge.
type verifyFlags struct {
	app      *app
	commands []string
	timeout  time.Duration
}

func (a *app) verifyFlags(cmd *cobra.Command) *verifyFlags {
	flags := &verifyFlags{app: a}
	cmd.Flags().StringArrayVar(&flags.commands, "verify", nil, a.say(verifyUsage))
	cmd.Flags().DurationVar(&flags.timeout, "verify-timeout", verify.DefaultTimeout, a.say(verifyTimeoutUsage))
	return flags
}

// verifier returns nil if --verify was not given.
func (f *verifyFlags) verifier(cfg config.Config) (*verify.Verifier, error) {
	switch {
	case f == nil || len(f.commands) == 0:
		return nil, nil
	case len(f.commands) > 1:
		return nil, verifyIsRepeated.With()
	case strings.TrimSpace(f.commands[0]) == "":
		// An unset variable in a script must not pass for a verified change.
		return nil, verifyIsEmpty.With()
	case f.timeout <= 0:
		return nil, verifyHasNoTime.With()
	}
	return &verify.Verifier{
		Command: f.commands[0], Timeout: f.timeout, Root: f.app.projectRoot, Folder: f.app.folder,
		Paths: cfg.Options().Paths, Progress: f.app.warn,
	}, nil
}

// runVerify returns nil if --verify was not given.
func (c *checkCommand) runVerify(
	ctx context.Context, cfg config.Config, span change.Range, changed *work.Change,
) (*work.Verification, error) {
	verifier, err := c.verify.verifier(cfg)
	if verifier == nil {
		return nil, err
	}
	verifier.Range = span
	return verifier.Run(ctx, changed), nil
}
