// Package review asks a fresh, read-only copy of the user's own client whether the work is what was asked.
//
// The reviewer's word counts for no more than the agent's: an answer is used only
// if it fits the schema, covers each requirement and cites places that exist.
package review

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/command/install"
	"onscope/internal/store/config"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// maxParallel is how many parts of a large diff are reviewed at once.
const maxParallel = 4

var (
	noClient      = locale.T("the reviewer needs a client: %v", "審查需要用戶端：%v", "审查需要客户端：%v")
	clientMissing = locale.T("the reviewer needs %s, which is not on PATH", "審查需要 %s，但 PATH 上找不到", "审查需要 %s，但 PATH 上找不到")
	nothingAsked  = locale.T("the reviewer has no request and no spec to hold the work against",
		"沒有要求或規格可供審查者比對", "没有要求或规格可供审查者比对")
	nothingShown = locale.T("the change is unknown, so the reviewer has nothing to read",
		"無法得知變更內容，審查者沒有東西可看", "无法得知更改内容，审查者没有内容可看")
	timedOut = locale.T("the reviewer gave no verdict within %s; raise [review] timeout",
		"審查者未在 %s 內給出結論，請調高 [review] timeout", "审查者未在 %s 内给出结论，请调高 [review] timeout")
	interrupted  = locale.T("the review was interrupted", "審查被中斷", "审查被中断")
	clientFailed = locale.T("the reviewer (%s) failed: %v", "審查者（%s）執行失敗：%v", "审查者（%s）运行失败：%v")
)

// Reviewer holds one project's work against what was asked.
type Reviewer struct {
	// Agent names the client. If it is empty, it is one on PATH, by preference one that is guarded in the project.
	Agent          string
	Root, StateDir string
	Config         config.Config
	// Blind keeps the agent's own account from the reviewer, and asks for gaps and untested edge cases too.
	Blind bool
}

// Review returns the validated judgements. If there is no whole verdict, Failure says why.
// It returns nil, and costs nothing, when nothing was asked and nothing changed.
func (r Reviewer) Review(ctx context.Context, w *work.Work) *work.Review {
	if w.Change != nil && len(w.Change.Files) == 0 && w.Spec == nil && len(w.Requests) == 0 {
		return nil
	}
	client, err := r.client()
	switch {
	case err != nil:
		return failed(err)
	case r.Blind && w.Change == nil:
		return failed(nothingShown.With())
	case !r.Blind && w.Spec == nil && len(w.Requests) == 0:
		return failed(nothingAsked.With())
	}
	limit := cmp.Or(r.Config.Review.Timeout, config.Default().Review.Timeout)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, timedOut.With(config.FormatDuration(limit)))
	defer cancel()

	diff := splitDiff(w.Change, r.Config.Ignore)
	s := sitting{Reviewer: r, client: client, work: w, diff: diff}
	s.command = sync.OnceValues(func() (agent.Invocation, error) { return s.prepare(ctx) })
	answers, failures := make([][]work.ReviewItem, len(diff.parts)), make([]error, len(diff.parts))
	var parts errgroup.Group
	parts.SetLimit(maxParallel)
	for i := range diff.parts {
		parts.Go(func() error {
			answers[i], failures[i] = s.judge(ctx, i)
			return nil
		})
	}
	_ = parts.Wait()

	review := &work.Review{}
	failure := cmp.Or(failures...)
	if failure != nil {
		review = failed(failure)
	}
	review.Items = merge(answers, failure == nil)
	for _, path := range diff.unseen {
		review.Items = append(review.Items, work.ReviewItem{Verdict: work.ReviewUnseen, Path: path})
	}
	return review
}

var asItStands = locale.T("%v", "%v", "%v")

func failed(cause error) *work.Review { return &work.Review{Failure: asItStands.With(cause)} }

func (r Reviewer) client() (*agent.Client, error) {
	if r.Agent != "" {
		return clients.With(agent.HasLaunch).Find(r.Agent)
	}
	// The code should go to the provider that the user works with here, not to another that happens to be installed.
	for _, installed := range install.Installed(r.Root) {
		if client := installed.Client; agent.HasLaunch(client) {
			if _, err := exec.LookPath(client.Program); err == nil {
				return client, nil
			}
		}
	}
	client, err := clients.With(agent.HasLaunch).FirstInstalled()
	if err != nil {
		return nil, noClient.With(err)
	}
	return client, nil
}

// Variable is set for the reviewer's client, so that installed hooks leave it alone.
const Variable = "ONSCOPE_REVIEWER"

// sitting is one review in progress.
type sitting struct {
	Reviewer
	client *agent.Client
	work   *work.Work
	diff   splitChange
	// command is prepared only when some part has no stored answer.
	command func() (agent.Invocation, error)
}

// judge returns the judgements of one part of the diff. With an error, they are those that held.
func (s sitting) judge(ctx context.Context, part int) ([]work.ReviewItem, error) {
	question, err := s.question(part)
	if err != nil {
		return nil, err
	}
	stored := storedAnswer(s.StateDir, s.client.Name, s.Config.Review.Model, s.diff.identity, question)
	if items, err := s.validate(stored.read()); err == nil {
		return items, nil
	}
	answer, err := s.ask(ctx, question)
	if err != nil {
		return nil, err
	}
	items, err := s.validate(answer)
	if err == nil {
		stored.keep(answer)
	}
	return items, err
}

func (s sitting) prepare(ctx context.Context) (agent.Invocation, error) {
	if _, err := exec.LookPath(s.client.Program); err != nil {
		return agent.Invocation{}, clientMissing.With(s.client.Program)
	}
	desk := filepath.Join(s.StateDir, "reviewer")
	if err := os.MkdirAll(desk, 0o700); err != nil {
		return agent.Invocation{}, err
	}
	command, err := s.client.Launch.ReviewCommand(ctx, agent.ReviewSetup{Root: s.Root, Desk: desk, Model: s.Config.Review.Model, Schema: schema})
	command.Env = command.Environ(Variable + "=1")
	return command, err
}

func (s sitting) ask(ctx context.Context, question string) (string, error) {
	command, err := s.command()
	if err != nil {
		return "", cmp.Or(whyEnded(ctx), err)
	}
	var stderr bytes.Buffer
	cmd := command.Command(ctx)
	cmd.Stdin, cmd.Stderr = strings.NewReader(question), &stderr
	stdout, runErr := cmd.Output()
	if err := whyEnded(ctx); err != nil {
		return "", err
	}
	answer, err := s.client.Launch.ReviewAnswer(stdout)
	// ErrWaitDelay only says that something the client started still held its pipes.
	if err == nil && runErr != nil && !errors.Is(runErr, exec.ErrWaitDelay) {
		err = errors.New(cmp.Or(plain.Squeeze(plain.Tail(stderr.String(), maxReason)), runErr.Error()))
	}
	if err != nil {
		return "", clientFailed.With(s.client.Title, plain.Clip(err.Error(), maxReason))
	}
	return answer, nil
}

func whyEnded(ctx context.Context) error {
	if ctx.Err() == nil {
		return nil
	}
	if limit, ours := errors.AsType[locale.Message](context.Cause(ctx)); ours {
		return limit
	}
	return interrupted.With()
}
