// Package claude holds all that onscope knows about Claude Code.
package claude

import "onscope/internal/agent"

// name is both the client's name and its program's.
const name = "claude"

// Client is Claude Code.
var Client = &agent.Client{
	Name:    name,
	Title:   "Claude Code",
	Program: name,
	Install: agent.InstallPart{
		ConfigDir:     configDir,
		Layout:        layoutOf,
		RulesHeader:   rulesHeader,
		AskCommand:    askCommand,
		ReviewerAgent: reviewerAgent,
	},
	Hooks: &agent.HookPart{
		Events:    hookEvents,
		Decode:    decodeEvent,
		Encode:    encodeReply,
		Table:     hookTable,
		Dialect:   agent.Dialect{ByteOrderMark: true},
		Switches:  readSwitches,
		NextSteps: nextSteps,
	},
	Launch: &agent.LaunchPart{
		Prepare:        prepareLaunch,
		PlanDir:        planDir,
		EnablesSandbox: enablesSandbox,
		ReviewCommand:  reviewCommand,
		ReviewAnswer:   reviewAnswer,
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
		LeanMode:     []string{"--restricted"},
	},
}
