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

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/agent/wiring"
	"onscope/internal/system/child"
	"onscope/internal/system/userdirs"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

// model is whatever answers the questions of one review: a client, or the user's command.
type model struct {
	// identity tells its stored answers from another model's.
	identity []string
	answer   func(ctx context.Context, question string) (string, error)
}

// model finds who answers. A client gets the project and a schema only for a thorough review.
func (r Reviewer) model(ctx context.Context, setup agent.ReviewSetup) (model, error) {
	if command := r.Config.Review.Command; len(command) > 0 {
		return model{identity: command, answer: r.runCommand}, nil
	}
	client, err := r.client()
	if err != nil {
		return model{}, err
	}
	// Preparing may start the client, so it waits for a question that has no stored answer.
	prepare := sync.OnceValues(func() (agent.Invocation, error) { return r.prepare(ctx, client, setup) })
	answer := func(ctx context.Context, question string) (string, error) {
		invocation, err := prepare()
		if err != nil {
			return "", err
		}
		return runClient(ctx, client, invocation, question)
	}
	return model{identity: []string{client.Name, r.Config.Review.Model}, answer: answer}, nil
}

// ask has a question answered, from the store if it was asked before, and returns what read makes of the answer.
// Only an answer that gives a verdict is stored, so that a failure is tried again.
func (r Reviewer) ask(ctx context.Context, m model, question question, read func(string) work.Review) work.Review {
	stored := r.storedAnswer(m, question)
	if review := read(stored.read()); review.Failure.IsZero() {
		return review
	}
	if r.Asking != nil {
		r.Asking(len(question.text))
	}
	answer, err := m.answer(ctx, question.text)
	var review work.Review
	if err = cmp.Or(whyEnded(ctx), err); err != nil {
		review = *failed(err)
	} else if review = read(answer); review.Failure.IsZero() {
		stored.keep(answer)
	}
	review.Cost.Add(work.ReviewCost{Calls: 1, Bytes: len(question.text)})
	return review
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

// workDir is the folder in which a reviewer starts. It holds nothing of any project, so the agent under review
// cannot have put a script or a setting there.
func (r Reviewer) workDir() (string, error) {
	if r.StateDir == "" {
		_, err := userdirs.State()
		return "", err
	}
	workDir := filepath.Join(r.StateDir, "reviewer")
	return workDir, os.MkdirAll(workDir, 0o700)
}

func (r Reviewer) runCommand(ctx context.Context, question string) (string, error) {
	command := r.Config.Review.Command
	workDir, err := r.workDir()
	if err != nil {
		return "", err
	}
	result, err := child.Run(ctx, child.Command{
		Argv: command, Dir: workDir, Env: append(os.Environ(), Variable+"=1"), Stdin: question,
	})
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", notOnPath.With(command[0])
	case err != nil:
		return "", modelFailed.With(filepath.Base(command[0]), err)
	case result.ExitCode != 0:
		cause := lastWords(result.Stderr, exitedWith.With(result.ExitCode))
		return "", modelFailed.With(filepath.Base(command[0]), cause)
	}
	return result.Stdout, nil
}

// lastWords is the end of a program's stderr or, if it said nothing, the other cause.
func lastWords(stderr string, otherwise error) error {
	if said := plain.Squeeze(plain.Tail(secret.Mask(stderr), maxReason)); said != "" {
		return errors.New(said)
	}
	return otherwise
}

func (r Reviewer) client() (*agent.Client, error) {
	if r.Agent != "" {
		return clients.With(agent.HasLaunch).Find(r.Agent)
	}
	// The code should go to the provider that the user works with here, not to another that happens to be installed.
	for _, installed := range wiring.Installed(filepath.Join(r.Root, r.Config.Folder)) {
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

func (r Reviewer) prepare(ctx context.Context, c *agent.Client, setup agent.ReviewSetup) (agent.Invocation, error) {
	if _, err := exec.LookPath(c.Program); err != nil {
		return agent.Invocation{}, notOnPath.With(c.Program)
	}
	workDir, err := r.workDir()
	if err != nil {
		return agent.Invocation{}, err
	}
	setup.WorkDir = workDir
	setup.Transcript = r.Transcript
	setup.Model = r.Config.Review.Model
	invocation, err := c.Launch.ReviewCommand(ctx, setup)
	invocation.Env = invocation.Environ(Variable + "=1")
	return invocation, err
}

func runClient(ctx context.Context, client *agent.Client, run agent.Invocation, question string) (string, error) {
	var stderr bytes.Buffer
	cmd := run.Command(ctx)
	// A client reads "@path" as an order to attach that file, from wherever it lies.
	cmd.Stdin = strings.NewReader(strings.ReplaceAll(question, "@", "＠"))
	cmd.Stderr = &stderr
	stdout, runErr := cmd.Output()
	answer, err := client.Launch.ReviewAnswer(stdout)
	// ErrWaitDelay only says that something the client started still held its pipes.
	if err == nil && runErr != nil && !errors.Is(runErr, exec.ErrWaitDelay) {
		err = lastWords(stderr.String(), runErr)
	}
	if err != nil {
		return "", modelFailed.With(client.Title, secret.Scrub(err.Error(), maxReason))
	}
	return strings.ReplaceAll(answer, "＠", "@"), nil
}
