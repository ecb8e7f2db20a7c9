// Package copilot holds all that onscope knows about GitHub Copilot CLI.
package copilot

import "onscope/internal/agent"

// name is both the client's name and its program's.
const name = "copilot"

// Client is Copilot CLI.
var Client = &agent.Client{
	Name:    name,
	Title:   "Copilot CLI",
	Program: name,
	// It has no AskCommand, since /ask is a command of the client's own.
	Install: agent.InstallPart{ConfigDir: configDir, Layout: layoutOf, ReviewerAgent: reviewerAgent},
	Hooks: &agent.HookPart{
		Events:       hookEvents,
		Decode:       decodeEvent,
		Encode:       encodeReply,
		HoldsNotices: true,
		File:         &agent.HookFile{Render: renderHooks, Program: programIn},
		Switches:     readSwitches,
		NextSteps:    nextSteps,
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
