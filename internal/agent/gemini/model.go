package gemini

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
)

// reportTool is offered to subagents alone, which must end with it.
const reportTool = "complete_task"

// ReadRequest implements agent.Scriptable for the Gemini API.
func readModelRequest(path string, body []byte) (agent.ModelRequest, bool) {
	_, call, found := strings.Cut(path, "/models/")
	if !found {
		return agent.ModelRequest{}, false
	}
	model, method, _ := strings.Cut(call, ":")
	sent := gjson.ParseBytes(body)
	request := agent.ModelRequest{Path: path, Body: body, Model: model, Chore: method != "streamGenerateContent"}
	for _, name := range sent.Get("tools.#.functionDeclarations.#.name|@flatten").Array() {
		request.Tools = append(request.Tools, name.String())
	}
	request.Subagent = slices.Contains(request.Tools, reportTool)
	tellParts(&request, sent.Get("systemInstruction.parts"))
	for _, content := range sent.Get("contents").Array() {
		if content.Get("role").String() == "model" {
			request.Replied()
		} else {
			tellParts(&request, content.Get("parts"))
		}
	}
	return request, true
}

func tellParts(request *agent.ModelRequest, parts gjson.Result) {
	for _, part := range parts.Array() {
		request.Tell(part.Get("text").String())
		if response := part.Get("functionResponse.response"); response.Exists() {
			output := response.Get("output").String()
			// The line is there only when the code is not 0.
			request.Failed = response.Get("error").Exists() || strings.Contains(output, "\nExit Code: ")
			request.Tell(output + response.Get("error").String())
		}
	}
}

func writeModelReply(request agent.ModelRequest, _ string, move agent.Move) agent.ModelReply {
	if strings.HasSuffix(request.Path, ":countTokens") {
		return agent.JSONReply(agent.Object{"totalTokens": 100})
	}
	move = spellMove(request, move)
	part := agent.Object{"text": move.Text}
	if move.Kind == agent.MoveCall {
		part = agent.Object{"functionCall": agent.Object{"name": move.Tool, "args": move.Input}}
	}
	response := agent.Object{
		"candidates": []agent.Object{
			{"content": agent.Object{"role": "model", "parts": []any{part}}, "finishReason": "STOP", "index": 0},
		},
		"usageMetadata": agent.Object{"promptTokenCount": 100, "candidatesTokenCount": 10, "totalTokenCount": 110},
	}
	if request.Chore {
		return agent.JSONReply(response)
	}
	return agent.StreamReply(response)
}

// spellMove turns a move into words or a call of one of the client's tools.
func spellMove(request agent.ModelRequest, move agent.Move) agent.Move {
	switch move.Kind {
	case agent.MoveSay:
		if request.Subagent {
			return agent.CallMove(reportTool, agent.Object{"result": agent.Object{"response": move.Text}})
		}
	case agent.MoveAnswer:
		return agent.Move{Kind: agent.MoveSay, Text: string(move.Input)}
	case agent.MoveShell:
		return agent.CallMove("run_shell_command", agent.Object{"command": move.Text})
	case agent.MoveWrite:
		return agent.CallMove("write_file", agent.Object{"file_path": move.Path, "content": move.Text})
	case agent.MoveRead:
		return agent.CallMove("read_file", agent.Object{"file_path": move.Path})
	case agent.MoveSearch:
		return agent.CallMove("grep_search", agent.Object{"pattern": move.Text})
	case agent.MoveDelegate:
		return agent.CallMove("invoke_agent", agent.Object{"agent_name": "generalist", "prompt": move.Text})
	case agent.MoveMCP:
		return agent.CallMove("mcp_"+move.Server+"_"+move.Tool, move.Input)
	}
	return move
}

func freshHome(url, project string) agent.Home {
	return agent.Home{Env: scriptedEnv(url), Files: map[string]string{
		".gemini/settings.json": `{
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "privacy": {"usageStatisticsEnabled": false},
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}
}
`,
		".gemini/trustedFolders.json": string(agent.MustJSON(agent.Object{project: "TRUST_FOLDER"})),
	}}
}

// scriptedEnv names a model, since a routing call would come first otherwise.
func scriptedEnv(url string) []string {
	return []string{
		"GOOGLE_GEMINI_BASE_URL=" + url, "GEMINI_API_KEY=" + agent.DummyKey, "GEMINI_MODEL=gemini-2.5-pro",
		"GEMINI_CLI_NO_RELAUNCH=true",
	}
}

func unattendedArgs(prompt string) []string {
	return []string{"--approval-mode", "yolo", "-p", prompt}
}
