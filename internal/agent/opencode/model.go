package opencode

import (
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/chat"
)

// taskMark starts the task of each scripted subagent, since nothing else in a request shows that it is one's.
const taskMark = "As a scripted subagent: "

func readModelRequest(path string, body []byte) (agent.ModelRequest, bool) {
	// The model is not told a command's exit code.
	hasFailed := func(result string) bool { return refusalIn(result) != agent.Unrefused }
	request, known := chat.ReadRequest(path, body, hasFailed)
	request.Chore = strings.HasPrefix(request.Opening, "You are a title generator")
	request.Subagent = strings.Contains(request.Opening, taskMark)
	return request, known
}

func writeModelReply(request agent.ModelRequest, id string, move agent.Move) agent.ModelReply {
	return chat.WriteReply(request, id, spellMove(move))
}

// spellMove turns a move into words or a call of one of the client's tools.
func spellMove(move agent.Move) agent.Move {
	switch move.Kind {
	case agent.MoveAnswer:
		return agent.Move{Kind: agent.MoveSay, Text: string(move.Input)}
	case agent.MoveShell:
		return agent.CallMove("bash", agent.Object{"command": move.Text})
	case agent.MoveWrite:
		return agent.CallMove("write", agent.Object{"filePath": move.Path, "content": move.Text})
	case agent.MoveRead:
		return agent.CallMove("read", agent.Object{"filePath": move.Path})
	case agent.MoveSearch:
		return agent.CallMove("grep", agent.Object{"pattern": move.Text})
	case agent.MoveDelegate:
		return agent.CallMove("task", agent.Object{
			"subagent_type": "general", "description": "A task", "prompt": taskMark + move.Text,
		})
	case agent.MoveMCP:
		return agent.CallMove(move.Server+"_"+move.Tool, move.Input)
	}
	return move
}
