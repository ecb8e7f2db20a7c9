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
