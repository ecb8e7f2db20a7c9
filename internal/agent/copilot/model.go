package copilot

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/agent/chat"
	"onscope/internal/work"
)

// CacheVariable names the folder into which the client unpacks its 235 MB, when it first starts.
const CacheVariable = "COPILOT_PKG_CACHE_HOME"

// scriptedModel is one that the client knows, since it warns of any other.
const scriptedModel = "gpt-5.4"

func readModelRequest(path string, body []byte) (agent.ModelRequest, bool) {
	request, known := chat.ReadRequest(path, body, hasFailed)
	// apply_patch takes free text, and so is not listed as a function.
	request.Tools = append(request.Tools, textsOf(gjson.GetBytes(body, "tools.#.custom.name"))...)
	request.Subagent = strings.HasPrefix(request.Opening, "As a sub-agent")
	return request, known
}

func hasFailed(result string) bool {
	if ended, _ := shellResult(result); ended.Outcome != work.Unknown {
		return ended.Outcome == work.Failed
	}
	return refusalIn(result) != agent.Unrefused ||
		slices.ContainsFunc([]string{"Failed to ", "Error", "Path ", "Parent directory "}, func(start string) bool {
			return strings.HasPrefix(result, start)
		})
}

func writeModelReply(request agent.ModelRequest, id string, move agent.Move) agent.ModelReply {
	return chat.WriteReply(request, id, spellMove(request, move))
}

// spellMove turns a move into words or a call of one of the client's tools.
func spellMove(request agent.ModelRequest, move agent.Move) agent.Move {
	switch move.Kind {
	case agent.MoveAnswer:
		return agent.Move{Kind: agent.MoveSay, Text: string(move.Input)}
	case agent.MoveShell:
		tool := offered(request, "powershell", "bash")
		return agent.CallMove(tool, agent.Object{"command": move.Text, "description": "Run", "initial_wait": 300})
	case agent.MoveWrite:
		return spellWrite(request, move)
	case agent.MoveRead:
		return agent.CallMove("view", agent.Object{"path": move.Path})
	case agent.MoveSearch:
		tool := offered(request, "grep", "rg")
		return agent.CallMove(tool, agent.Object{"pattern": move.Text, "output_mode": "content"})
	case agent.MoveDelegate:
		return agent.CallMove("task", agent.Object{
			"agent_type": "general-purpose", "name": "helper", "description": "Help", "prompt": move.Text,
		})
	case agent.MoveMCP:
		return agent.CallMove(move.Server+"-"+move.Tool, move.Input)
	}
	return move
}

// offered returns a tool's name if the request offers it, and otherwise its usual one.
func offered(request agent.ModelRequest, tool, usual string) string {
	if slices.Contains(request.Tools, tool) {
		return tool
	}
	return usual
}

// spellWrite uses the file tool that the model is offered. Neither writes over a file, nor does create make a folder.
func spellWrite(request agent.ModelRequest, move agent.Move) agent.Move {
	if !slices.Contains(request.Tools, "apply_patch") {
		return agent.CallMove("create", agent.Object{"path": move.Path, "file_text": move.Text})
	}
	patch := "*** Begin Patch\n*** Add File: " + move.Path + "\n"
	for line := range strings.Lines(move.Text) {
		patch += "+" + strings.TrimSuffix(line, "\n") + "\n"
	}
	return agent.CallMove("apply_patch", agent.Object{"input": patch + "*** End Patch"})
}

// offlineEnv keeps the client from signing in, updating itself or sending telemetry.
func offlineEnv() []string {
	return []string{
		"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_GITHUB_TELEMETRY_DISABLED=true",
		"COPILOT_OTEL_ENABLED=false", "COPILOT_OTEL_FILE_EXPORTER_PATH=", "OTEL_EXPORTER_OTLP_ENDPOINT=",
	}
}

// freshHome names the provider in a file, since variables would not reach a reviewer that the hook starts.
func freshHome(url, project string) agent.Home {
	providers := agent.Object{
		"providers": []agent.Object{{"name": "scripted", "baseUrl": url + "/v1", "apiKey": agent.DummyKey}},
		"models":    []agent.Object{{"provider": "scripted", "id": scriptedModel}},
	}
	home := agent.Home{Env: append(offlineEnv(), "COPILOT_MODEL=scripted/"+scriptedModel), Files: map[string]string{
		".copilot/" + providersFile: string(agent.MustJSON(providers)),
		".copilot/" + stateFile:     string(agent.MustJSON(agent.Object{trustKey: []string{project}})),
	}}
	// Without the user's unpacked copy, the client would make one for every trial.
	if cache, err := os.UserCacheDir(); err == nil {
		home.Env = append(home.Env, CacheVariable+"="+cmp.Or(os.Getenv(CacheVariable), filepath.Join(cache, name)))
	}
	return home
}

func unattendedArgs(prompt string) []string { return []string{"--allow-all", "-p", prompt} }
