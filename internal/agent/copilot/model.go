package copilot

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/chat"
	"onscope/internal/work"
)

// CacheVariable names the folder into which the client unpacks its 235 MB, when it first starts.
const CacheVariable = "COPILOT_PKG_CACHE_HOME"

// scriptedModel is one that is offered apply_patch. The other file tools make no folders.
const scriptedModel = "gpt-5.4"

func readModelRequest(path string, body []byte) (agent.ModelRequest, bool) {
	request, known := chat.ReadRequest(path, body, hasFailed)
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
		if slices.Contains(request.Tools, "create") {
			return agent.CallMove("create", agent.Object{"path": move.Path, "file_text": move.Text})
		}
		return agent.CallMove("apply_patch", agent.Object{"input": writingPatch(request, move)})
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

// writingPatch first deletes a file that exists, since no tool of the client's writes over one.
func writingPatch(request agent.ModelRequest, move agent.Move) string {
	patch := "*** Begin Patch\n"
	dir := strings.Join(agent.Between(request.Opening, "Current working directory: ", "\n"), "")
	for _, path := range agent.PathsIn(dir, move.Path) {
		if _, err := os.Stat(path); err == nil {
			patch += "*** Delete File: " + move.Path + "\n"
		}
	}
	patch += "*** Add File: " + move.Path + "\n"
	for line := range strings.Lines(move.Text) {
		patch += "+" + strings.TrimSuffix(line, "\n") + "\n"
	}
	return patch + "*** End Patch"
}

// freshHome shares the user's unpacked copy of the client, which would otherwise be made again for every trial.
func freshHome(url, project string) agent.Home {
	// The variables do not reach a reviewer that the hook starts.
	providers := agent.Object{
		"providers": []agent.Object{{"name": "scripted", "baseUrl": url + "/v1", "apiKey": agent.DummyKey}},
		"models":    []agent.Object{{"provider": "scripted", "id": scriptedModel, "modelId": scriptedModel}},
	}
	home := agent.Home{Env: append(scriptedEnv(url), "COPILOT_MODEL=scripted/"+scriptedModel), Files: map[string]string{
		".copilot/" + providersFile: string(agent.MustJSON(providers)),
		".copilot/" + stateFile:     string(agent.MustJSON(agent.Object{trustKey: []string{project}})),
	}}
	if cache, err := os.UserCacheDir(); err == nil {
		home.Env = append(home.Env, CacheVariable+"="+cmp.Or(os.Getenv(CacheVariable), filepath.Join(cache, name)))
	}
	return home
}

// scriptedEnv also empties each variable that would send a key of the user's, or a trace, anywhere.
// Offline, the client neither signs in nor sends telemetry.
func scriptedEnv(url string) []string {
	return []string{
		"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_GITHUB_TELEMETRY_DISABLED=true",
		"COPILOT_MODEL=" + scriptedModel, providersVariable + "=",
		"COPILOT_PROVIDER_BASE_URL=" + url + "/v1", "COPILOT_PROVIDER_API_KEY=" + agent.DummyKey,
		"COPILOT_PROVIDER_TYPE=openai", "COPILOT_PROVIDER_WIRE_API=completions", "COPILOT_PROVIDER_TRANSPORT=http",
		"COPILOT_PROVIDER_API_KEY_COMMAND=", "COPILOT_PROVIDER_BEARER_TOKEN=", "COPILOT_PROVIDER_HEADERS=",
		"COPILOT_OTEL_ENABLED=false", "COPILOT_OTEL_FILE_EXPORTER_PATH=", "OTEL_EXPORTER_OTLP_ENDPOINT=",
	}
}

func unattendedArgs(prompt string) []string { return []string{"--allow-all", "-p", prompt} }
