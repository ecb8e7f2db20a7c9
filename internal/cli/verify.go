package cli

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"onscope/internal/evidence/change"
	"onscope/internal/judge/verify"
	"onscope/internal/store/config"
	"onscope/internal/work"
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
