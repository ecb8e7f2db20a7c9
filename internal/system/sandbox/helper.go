package sandbox

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// HelperCommand is the hidden command of this program that must call [Helper].
// A process can only restrict itself, so a sandbox is entered by starting this program again.
const HelperCommand = "sandbox-helper"

// Steps of the helper besides the backends, whose step is "BACKEND SCRATCH PATH... -- COMMAND...".
const (
	// trialStep is "trial FOLDER": it prints trialPassed if it cannot write there.
	trialStep   = "trial"
	trialPassed = "refused\n"
	// releaseStep is "release COMMAND...": the first thing that runs inside bubblewrap.
	releaseStep = "release"
)

// Helper runs one step of entering a sandbox. On success most steps replace the process, and do not return.
func Helper(args []string, stdout io.Writer) error {
	end := slices.Index(args, "--")
	switch {
	case len(args) == 2 && args[0] == trialStep:
		return trial(args[1], stdout)
	case len(args) >= 2 && args[0] == releaseStep:
		return release(args[1:])
	case end < 2 || end == len(args)-1:
		return notForUsers.With()
	}
	return enter(Backend(args[0]), args[1], args[2:end], args[end+1:])
}

func trial(dir string, stdout io.Writer) error {
	if os.Mkdir(filepath.Join(dir, "trial"), 0o700) == nil {
		return writeAllowed.With()
	}
	_, err := fmt.Fprint(stdout, trialPassed)
	return err
}
