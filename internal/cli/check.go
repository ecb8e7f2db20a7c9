package cli

import (
	"context"
	"io/fs"
	"os"
	"time"

	"github.com/spf13/cobra"

	"onscope/internal/check/rules/spec"
	"onscope/internal/evidence/change"
	"onscope/internal/evidence/git"
	"onscope/internal/judge"
	"onscope/internal/judge/review"
	"onscope/internal/store/config"
	"onscope/internal/store/journal"
	"onscope/internal/system/userdirs"
	"onscope/internal/work"
)

// checkGitTimeout bounds all of check's dealings with git.
const checkGitTimeout = 2 * time.Minute

type checkCommand struct {
	*app
	base, head, messageFile, requestFile string
	specs                                specFlag
	review, staged, why                  bool
	verify                               *verifyFlags
}

func init() { register(newCheck) }

func newCheck(a *app) *cobra.Command {
	c := &checkCommand{app: a}
	cmd := &cobra.Command{
		Use:     "check",
		Short:   a.say(checkSummary),
		Example: "  onscope check\n  onscope check --base origin/main --message-file pr-body.md --format markdown",
		Args:    cobra.NoArgs,
	}
	cmd.Flags().StringVar(&c.base, "base", "", a.say(checkBaseUsage))
	cmd.Flags().StringVar(&c.head, "head", "", a.say(checkHeadUsage))
	cmd.Flags().BoolVar(&c.staged, "staged", false, a.say(checkStagedUsage))
	cmd.Flags().StringVar(&c.messageFile, "message-file", "", a.say(checkMessageUsage))
	cmd.Flags().StringVar(&c.requestFile, "request-file", "", a.say(checkRequestUsage))
	a.specFlag(cmd, &c.specs)
	cmd.Flags().BoolVar(&c.review, "review", false, a.say(checkReviewUsage))
	cmd.Flags().BoolVar(&c.why, "why", false, a.say(checkWhyUsage))
	c.verify = a.verifyFlags(cmd)
	failOn := a.failOnFlag(cmd, failOnOpen)
	out := a.reportFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		result, err := c.judge(cmd.Context())
		if err != nil {
			return out.fail(err)
		}
		if err := out.writeReport(result); err != nil {
			return err
		}
		return failOn.exit(result)
	}
	return cmd
}

func (c *checkCommand) judge(ctx context.Context) (work.Report, error) {
	var w work.Work
	if err := c.readWords(&w); err != nil {
		return work.Report{}, err
	}
	// base is set when the config and the spec are to come from a commit, which the change cannot have edited.
	var base work.Tree
	var span change.Range
	isRange := c.base != "" || c.head != ""
	w.IsPullRequest = isRange || w.Message != nil
	if repo := (git.Repo{Root: c.projectRoot}); repo.Exists() {
		gitCtx, cancel := context.WithTimeout(ctx, checkGitTimeout)
		defer cancel()
		var err error
		if span, err = c.resolveRange(gitCtx, repo); err == nil {
			w.Change, err = span.Change(gitCtx)
		}
		if err != nil {
			return work.Report{}, err
		}
		if w.Tree = span.After(); isRange {
			base = span.Before()
		}
	} else if isRange || c.staged {
		return work.Report{}, checkNeedsRepo.With()
	}
	cfg, err := c.configAt(base)
	if err == nil {
		read := func(path string) (spec.File, error) { return c.readSpec(path, base, w.Change) }
		w.Spec, err = c.loadSpec(c.specs, cfg, read)
	}
	if err == nil {
		w.Verification, err = c.runVerify(ctx, cfg, span, w.Change)
	}
	if err != nil {
		return work.Report{}, err
	}
	// Without a home folder there are no private dismissals to apply.
	stateDir, _ := userdirs.State()
	j := judge.Judge{Root: c.projectRoot, StateDir: stateDir, Config: cfg, TrustConfigEdits: !isRange, Why: c.why}
	if c.review {
		j.Reviewer = review.Reviewer{
			Root: c.projectRoot, StateDir: stateDir, Config: cfg, Blind: true,
			Asking: c.sayAsking, LogAs: journal.Record{Project: j.Project()},
		}.Review
	}
	return j.Verdict(ctx, w), nil
}

func (c *checkCommand) resolveRange(ctx context.Context, repo git.Repo) (change.Range, error) {
	if c.staged && c.head != "" {
		return change.Range{}, checkStagedAndHead.With()
	}
	// `git commit -a` and `git commit FILE` show their hooks what they will commit in an index of their own.
	if index := os.Getenv("GIT_INDEX_FILE"); c.staged && index != "" {
		repo.Index = index
	}
	span, err := change.ResolveRange(ctx, repo, c.base, c.head)
	span.Staged = c.staged
	return span, err
}

func (c *checkCommand) readWords(w *work.Work) error {
	if c.messageFile == "-" && c.requestFile == "-" {
		return checkOneStdin.With()
	}
	if c.messageFile != "" {
		message, err := c.readInput(c.messageFile)
		if err != nil {
			return err
		}
		w.Message = &message
	}
	if c.requestFile != "" {
		request, err := c.readInput(c.requestFile)
		w.Requests = []string{request}
		return err
	}
	return nil
}

func (c *checkCommand) configAt(base work.Tree) (config.Config, error) {
	if base != nil {
		c.loaded, c.configErr = config.LoadFrom(userdirs.ConfigFile(), c.folder, func(name string) (string, error) {
			if text, ok := base.Read(name); ok {
				return text, nil
			}
			return "", fs.ErrNotExist
		})
		c.locale = c.loaded.Language()
	}
	loaded, err := c.config()
	return loaded.Config, err
}
