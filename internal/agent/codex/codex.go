// Package codex holds all that onscope knows about Codex.
package codex

import "onscope/internal/agent"

// name is both the client's name and its program's.
const name = "codex"

// Client is Codex.
var Client = &agent.Client{
	Name:    name,
	Title:   "Codex",
	Program: name,
	Install: agent.InstallPart{
		ConfigDir: configDir,
		Layout:    layoutOf,
	},
	Hooks: &agent.HookPart{
		Events:    hookEvents,
		Decode:    decodeEvent,
		Encode:    encodeReply,
		Table:     hookTable,
		Dialect:   agent.Dialect{TrustsByPosition: true},
		Switches:  readSwitches,
		NextSteps: nextSteps,
	},
	Launch: &agent.LaunchPart{
		Prepare:       prepareLaunch,
		HasOwnSandbox: true,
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
