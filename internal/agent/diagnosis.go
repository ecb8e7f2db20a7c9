package agent

import "onscope/internal/text/locale"

// Examination is the set-up that doctor has just rehearsed.
type Examination struct {
	// Client holds the user's environment and the flags that were tried.
	Client Invocation
	Places Places
	// Settings are the files that hold onscope's hooks.
	Settings []string
	// Finished is set if the rehearsal came to its end, and ExitCode is the client's.
	Finished bool
	ExitCode int
	// Silent is set if no event reached the hook.
	Silent bool
	// SendBackLost is set if the hook sent the agent back, and the model never heard of it.
	SendBackLost bool
}

// Diagnosis is what an examination found. Each message names a cause and its fix.
type Diagnosis struct {
	// Sources are settings files that exist outside the Layouts, such as an administrator's.
	Sources []string
	// Faults are certain to keep the guard from working in full.
	Faults []locale.Message
	// Suspects switch the guard off unless something overrules them, so real calls decide.
	Suspects []locale.Message
	// Cautions leave the guard on, and weaken something beside it.
	Cautions []locale.Message
}
