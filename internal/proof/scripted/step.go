package scripted

import (
	"crypto/rand"

	"onscope/internal/agent"
)

// Step is the model's answer to one request.
type Step struct {
	move    agent.Move
	compute func(agent.ModelRequest) Step
	// child is the script of the subagent that the move starts.
	child []Step
	// status, if set, is an HTTP error to answer with.
	status int
	hangs  bool
}

// Do makes any move.
func Do(move agent.Move) Step { return Step{move: move} }

// Say ends the model's turn with a message. From a subagent, that is its report.
func Say(text string) Step { return Do(agent.Move{Kind: agent.MoveSay, Text: text}) }

// Answer gives a value as structured output, in whichever way the client asks for it.
func Answer(value any) Step {
	return Do(agent.Move{Kind: agent.MoveAnswer, Input: agent.MustJSON(value)})
}

// Shell runs a command line.
func Shell(line string) Step { return Do(agent.Move{Kind: agent.MoveShell, Text: line}) }

// Write creates or replaces a file with the client's file tool. A relative path starts at the project.
func Write(path, content string) Step {
	return Do(agent.Move{Kind: agent.MoveWrite, Path: path, Text: content})
}

// Read reads a file, through the shell if the client has no tool for it.
func Read(path string) Step { return Do(agent.Move{Kind: agent.MoveRead, Path: path}) }

// Search looks for a pattern in the project, through the shell if the client has no tool for it.
func Search(pattern string) Step { return Do(agent.Move{Kind: agent.MoveSearch, Text: pattern}) }

// MCP calls a tool of an MCP server.
func MCP(server, tool string, input any) Step {
	return Do(agent.Move{Kind: agent.MoveMCP, Server: server, Tool: tool, Input: agent.MustJSON(input)})
}

// Call calls one of the client's tools by its own name.
func Call(tool string, input any) Step { return Do(agent.CallMove(tool, input)) }

// Delegate starts a subagent that takes the steps, and waits for it.
func Delegate(steps ...Step) Step {
	return Step{move: agent.Move{Kind: agent.MoveDelegate, Text: "Carry out task " + rand.Text() + "."}, child: steps}
}

// Compute chooses a step when the request has arrived.
func Compute(choose func(agent.ModelRequest) Step) Step { return Step{compute: choose} }

// Fail answers this and every later request of the lane with an HTTP error, since clients retry.
func Fail(status int) Step { return Step{status: status} }

// Hang never answers.
func Hang() Step { return Step{hangs: true} }
