package work

// Verification is what came of the command that the user gave to --verify. onscope ran it, and not the agent.
type Verification struct {
	Command string `json:"command"`
	// Final is the run on the code as it is judged. It is nil if that run did not start or did not finish.
	Final *VerifyRun `json:"final,omitempty"`
	// OldTests is the run of the tests as they stood on the new code, and NewTests that of the new tests on the
	// old code. Each is nil if it was not needed or could not be made.
	OldTests *VerifyRun `json:"old_tests,omitempty"`
	NewTests *VerifyRun `json:"new_tests,omitempty"`
	// Gaps say which runs could not be made, and why.
	Gaps []Gap `json:"-"`
}

// VerifyRun is one finished run of that command.
type VerifyRun struct {
	// Outcome is Failed also when a pipe hid the exit code of a runner that printed failures.
	Outcome      Outcome `json:"outcome"`
	ExitCode     int     `json:"exit_code"`
	Milliseconds int64   `json:"milliseconds"`
	// Output is the end of stdout and stderr together, with secrets masked.
	Output string `json:"output,omitempty"`
	// InCopy is set for a run in a throwaway copy of the project.
	InCopy bool `json:"in_copy"`
	// Tests are the changed test files that a cross run is about.
	Tests []string `json:"tests,omitempty"`
	// Ran is the same run in the form in which the rules read the agent's commands.
	Ran Command `json:"-"`
}

// IsVerified reports whether the command of --verify ran to its end on the work, whatever its outcome.
func (w *Work) IsVerified() bool { return w.Verification != nil && w.Verification.Final != nil }
