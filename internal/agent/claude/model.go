package claude

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
)

// ReadRequest implements agent.Scriptable for the Messages API.
func readModelRequest(path string, body []byte) (agent.ModelRequest, bool) {
	if !strings.HasPrefix(path, "/v1/messages") {
		return agent.ModelRequest{}, false
	}
	sent := gjson.ParseBytes(body)
	request := agent.ModelRequest{Path: path, Body: body, Model: sent.Get("model").String()}
	for _, name := range sent.Get("tools.#.name").Array() {
		request.Tools = append(request.Tools, name.String())
	}
	tellContent(&request, sent.Get("system"))
	request.Subagent = strings.Contains(request.Opening, "cc_is_subagent=true")
	for _, message := range sent.Get("messages").Array() {
		if message.Get("role").String() == "assistant" {
			request.Replied()
		} else {
			tellContent(&request, message.Get("content"))
		}
	}
	// The main loop has no tools either under --tools "", but only it manages its context.
	isPlainTurn := sent.Get("context_management").Exists() && !sent.Get("output_config.format").Exists()
	mainLoop := len(request.Tools) > 0 || isPlainTurn
	request.Chore = !mainLoop || countsTokens(path) || slices.Equal(request.Tools, []string{"web_search"})
	return request, true
}

func countsTokens(path string) bool { return strings.HasSuffix(path, "/count_tokens") }

// tellContent reads a string or a list of content blocks.
func tellContent(request *agent.ModelRequest, content gjson.Result) {
	if !content.IsArray() {
		request.Tell(content.String())
		return
	}
	for _, block := range content.Array() {
		if block.Get("type").String() == "tool_result" {
			request.Failed = block.Get("is_error").Bool()
			tellContent(request, block.Get("content"))
		} else {
			request.Tell(block.Get("text").String())
		}
	}
}

func writeModelReply(request agent.ModelRequest, id string, move agent.Move) agent.ModelReply {
	if countsTokens(request.Path) {
		return agent.JSONReply(agent.Object{"input_tokens": 100})
	}
	whole := agent.Object{"type": "text", "text": move.Text}
	start := agent.Object{"type": "text", "text": ""}
	delta := agent.Object{"type": "text_delta", "text": move.Text}
	stop := "end_turn"
	if call := spellMove(request, move); call.Kind == agent.MoveCall {
		whole = agent.Object{"type": "tool_use", "id": "toolu_" + id, "name": call.Tool, "input": call.Input}
		start = agent.Object{"type": "tool_use", "id": "toolu_" + id, "name": call.Tool, "input": agent.Object{}}
		delta = agent.Object{"type": "input_json_delta", "partial_json": string(call.Input)}
		stop = "tool_use"
	}
	usage := agent.Object{"input_tokens": 100, "output_tokens": 10}
	message := agent.Object{
		"id": "msg_" + id, "type": "message", "role": "assistant", "model": request.Model, "content": []any{},
		"usage": usage,
	}
	if !gjson.GetBytes(request.Body, "stream").Bool() {
		message["content"] = []any{whole}
		message["stop_reason"] = stop
		return agent.JSONReply(message)
	}
	return agent.StreamReply(
		agent.Object{"type": "message_start", "message": message},
		agent.Object{"type": "content_block_start", "index": 0, "content_block": start},
		agent.Object{"type": "content_block_delta", "index": 0, "delta": delta},
		agent.Object{"type": "content_block_stop", "index": 0},
		agent.Object{"type": "message_delta", "delta": agent.Object{"stop_reason": stop}, "usage": usage},
		agent.Object{"type": "message_stop"},
	)
}

// spellMove turns a move into words or a call of one of the client's tools.
func spellMove(request agent.ModelRequest, move agent.Move) agent.Move {
	switch move.Kind {
	case agent.MoveAnswer:
		return agent.CallMove("StructuredOutput", move.Input)
	case agent.MoveShell:
		return agent.CallMove("Bash", agent.Object{"command": move.Text})
	case agent.MoveWrite:
		return agent.CallMove("Write", agent.Object{"file_path": move.Path, "content": move.Text})
	case agent.MoveRead:
		return agent.CallMove("Read", agent.Object{"file_path": move.Path})
	case agent.MoveSearch:
		// By default there is no search tool, and the model is told to use the shell.
		if !slices.Contains(request.Tools, "Grep") && slices.Contains(request.Tools, "Bash") {
			return agent.CallMove("Bash", agent.Object{"command": "grep -rn " + agent.QuoteWord(move.Text) + " ."})
		}
		return agent.CallMove("Grep", agent.Object{"pattern": move.Text, "output_mode": "content"})
	case agent.MoveDelegate:
		return agent.CallMove("Agent", agent.Object{
			"description": "Delegated task", "prompt": move.Text, "subagent_type": "general-purpose",
			"run_in_background": false,
		})
	case agent.MoveMCP:
		return agent.CallMove("mcp__"+move.Server+"__"+move.Tool, move.Input)
	}
	return move
}

func freshHome(url, project string) agent.Home {
	// The interactive client asks about each of these at its first start. It remembers a key by its last 20 characters.
	answers := agent.Object{
		"hasCompletedOnboarding": true,
		"customApiKeyResponses":  agent.Object{"approved": []string{agent.DummyKey[len(agent.DummyKey)-20:]}},
		"projects":               agent.Object{project: agent.Object{"hasTrustDialogAccepted": true}},
	}
	return agent.Home{Env: scriptedEnv(url), Files: map[string]string{".claude.json": string(agent.MustJSON(answers))}}
}

func scriptedEnv(url string) []string {
	return []string{
		"ANTHROPIC_BASE_URL=" + url, "ANTHROPIC_API_KEY=" + agent.DummyKey,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
	}
}

// The client refuses bypassPermissions to root, so the tools are allowed by name.
func unattendedArgs(prompt string) []string {
	return []string{
		"-p", prompt, "--allowedTools", "Bash,Read,Edit,Write,NotebookEdit,Agent",
		"--permission-mode", "acceptEdits",
	}
}
