// Package gemini holds all that onscope knows about Gemini CLI.
package gemini

import "onscope/internal/agent"

// name is both the client's name and its program's.
const name = "gemini"

// Client is Gemini CLI.
var Client = &agent.Client{
	Name:    name,
	Title:   "Gemini CLI",
	Program: name,
	Install: agent.InstallPart{
		ConfigDir:     configDir,
		Layout:        layoutOf,
		AskCommand:    askCommand,
		ReviewerAgent: reviewerAgent,
	},
	Hooks: &agent.HookPart{
		Events:    hookEvents,
		Decode:    decodeEvent,
		Encode:    encodeReply,
		Table:     hookTable,
		Dialect:   agent.Dialect{Comments: true},
		Switches:  readSwitches,
		NextSteps: nextSteps,
	},
	Launch: &agent.LaunchPart{
		Prepare:       prepareLaunch,
		ReviewCommand: reviewCommand,
		ReviewAnswer:  reviewAnswer,
	},
	Transcripts: &agent.TranscriptPart{
		Folders:   transcriptFolders,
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
	},
}
