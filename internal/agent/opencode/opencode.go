// Package opencode holds all that onscope knows about OpenCode.
package opencode

import "onscope/internal/agent"

// name is both the client's name and its program's.
const name = "opencode"

// Client is OpenCode.
var Client = &agent.Client{
	Name:    name,
	Title:   "OpenCode",
	Program: name,
	Install: agent.InstallPart{
		// The folder of settings is no sign of use: `opencode --version` makes it too.
		ConfigDir:     databasePath,
		Layout:        layoutOf,
		AskCommand:    askCommand,
		ReviewerAgent: reviewerAgent,
	},
	Hooks: &agent.HookPart{
		Events:    hookEvents,
		Decode:    decodeEvent,
		Encode:    encodeReply,
		File:      &agent.HookFile{Render: renderPlugin, Program: pluginProgram},
		NextSteps: nextSteps,
	},
	Launch: &agent.LaunchPart{
		Prepare:       prepareLaunch,
		Bookkeeping:   bookkeeping,
		ReviewCommand: reviewCommand,
		ReviewAnswer:  reviewAnswer,
	},
	Transcripts: &agent.TranscriptPart{
		Folders:   func(agent.Places) []string { return nil },
		Database:  &agent.SessionDatabase{Path: databasePath, List: listSessions, Copy: copySessions},
		Recognize: recognizeTranscript,
		Read:      readTranscript,
	},
	Rehearsal: &agent.RehearsalPart{
		ReadRequest:  readModelRequest,
		WriteReply:   writeModelReply,
		FreshHome:    freshHome,
		Unattended:   unattendedArgs,
		Rehearse:     rehearse,
		Diagnose:     diagnoseSetup,
		Restrictions: restrictions,
		Arrange:      arrangeTrial,
		Traced:       tracedArgs,
		Refusal:      refusalIn,
		ModelIn:      modelIn,
		Inventory:    readInventory,
		LeanMode:     []string{pureFlag},
	},
}
