// Package verify runs the command that the user gave to --verify: on the code that is judged and, when tests have
// changed, with the old and the new tests crossed over.
package verify

import (
	"context"
	"os/signal"
	"time"

	"onscope/internal/evidence/change"
	"onscope/internal/evidence/workcopy"
	"onscope/internal/system/child"
	"onscope/internal/work"
)

// DefaultTimeout bounds each run of the command.
const DefaultTimeout = 30 * time.Minute

// Verifier runs one command line for one project.
type Verifier struct {
	Command string
	Timeout time.Duration
	// Root is the top of the project, and Folder the one in it where the command starts.
	Root, Folder string
	// Range is what is judged. Unless it has a head or is staged, that is the working tree.
	Range change.Range
	// Paths tells the tests from the code, where the convention does not.
	Paths work.Paths
	// NoSandbox keeps the operating system from making the project read-only during the cross runs.
	NoSandbox bool
	// Progress is told of each run, and now and then that it is still going.
	Progress func(error)
}

// Run verifies a change, which is nil if it is unknown. What could not be run is in the result's gaps.
func (v Verifier) Run(ctx context.Context, changed *work.Change) *work.Verification {
	// The command has no terminal, so it is we who must end it at a Ctrl-C, and remove the copy.
	ctx, stop := signal.NotifyContext(ctx, child.EndingSignals()...)
	defer stop()
	result := &work.Verification{Command: maskedLine(v.Command)}
	judged, err := v.judgedVersions(ctx)
	if err == nil {
		result.Final, err = v.runFinal(ctx, judged)
	}
	if err != nil {
		result.Gaps = append(result.Gaps, work.Gap{Check: "verify", Reason: notVerified.With(err), Incomplete: true})
		return result
	}
	cross := crossing{Verifier: v, judged: judged, result: result}
	cross.run(ctx, changed)
	return result
}

// judgedVersions returns what must be put into a copy of the working tree to make it the head, or the index.
func (v Verifier) judgedVersions(ctx context.Context) ([]workcopy.Replacement, error) {
	blobs, err := v.Range.OffDisk(ctx)
	var versions []workcopy.Replacement
	for path, blob := range blobs {
		versions = append(versions, workcopy.Replacement{Path: path, Blob: blob})
	}
	return versions, err
}

func (v Verifier) runFinal(ctx context.Context, judged []workcopy.Replacement) (*work.VerifyRun, error) {
	if len(judged) == 0 {
		v.Progress(runningHere.With(maskedLine(v.Command)))
		return v.runInPlace(ctx)
	}
	v.Progress(runningInCopy.With(maskedLine(v.Command)))
	return v.runInCopy(ctx, judged, "")
}
