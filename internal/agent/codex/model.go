package codex

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
)

const (
	// scriptTool runs JavaScript. Models in "code mode" reach the shell, patches and MCP tools only through it.
	scriptTool = "exec"
	spawnTool  = "collaboration.spawn_agent"
	awaitTool  = "collaboration.wait_agent"
)

// ReadRequest implements agent.Scriptable for the Responses API. A tool in a namespace is named NAMESPACE.TOOL.
func readModelRequest(path string, body []byte) (agent.ModelRequest, bool) {
	if !strings.HasSuffix(path, "/responses") {
		return agent.ModelRequest{}, false
	}
	sent := gjson.ParseBytes(body)
	request := agent.ModelRequest{
		Path: path, Body: body, Model: sent.Get("model").String(),
		Subagent: sent.Get("client_metadata.x-openai-subagent").Exists(),
		Tools:    offeredTools(sent.Get("tools"), ""),
	}
	request.Tell(sent.Get("instructions").String())
	for _, item := range sent.Get("input").Array() {
		readInputItem(&request, item)
	}
	// The interactive client asks for a title in a conversation that has tools.
	request.Chore = len(request.Tools) == 0 || sent.Get("text.format.schema.properties.title").Exists()
	return request, true
}

func readInputItem(request *agent.ModelRequest, item gjson.Result) {
	switch kind := item.Get("type").String(); {
	case kind == "additional_tools":
		request.Tools = append(request.Tools, offeredTools(item.Get("tools"), "")...)
	case item.Get("role").String() == "assistant" || strings.HasSuffix(kind, "_call"):
		request.Replied()
	case strings.HasSuffix(kind, "_call_output"):
		readCallOutput(request, item.Get("output"))
	default:
		if kind == "agent_message" {
			request.Pending = nil
		}
		for _, part := range item.Get("content").Array() {
			request.Tell(part.Get("text").String() + part.Get("encrypted_content").String())
		}
	}
}

func readCallOutput(request *agent.ModelRequest, output gjson.Result) {
	for _, part := range output.Array() {
		text := part.String()
		if part.IsObject() {
			text = part.Get("text").String()
		}
		result := gjson.Parse(text)
		switch {
		case result.Get("task_name").Exists() || result.Get("timed_out").Bool():
			wait := agent.CallMove(awaitTool, agent.Object{})
			request.Pending = &wait
		case result.Get("chunk_id").Exists():
			request.Failed = result.Get("exit_code").Int() != 0
			text = result.Get("output").String()
		case strings.HasPrefix(text, "Script failed") || strings.Contains(text, "blocked by PreToolUse hook"):
			request.Failed = true
		}
		request.Tell(text)
	}
}

// offeredTools lists tools, and those that the script tool documents under headings of its description.
func offeredTools(tools gjson.Result, prefix string) []string {
	var names []string
	for _, tool := range tools.Array() {
		name := tool.Get("name").String()
		switch {
		case name == "":
			names = append(names, tool.Get("type").String())
		case name == "functions":
			names = append(names, offeredTools(tool.Get("tools"), "")...)
		case tool.Get("tools").IsArray():
			names = append(names, offeredTools(tool.Get("tools"), name+".")...)
		default:
			names = append(names, prefix+name)
		}
		if name == scriptTool {
			for line := range strings.Lines(tool.Get("description").String()) {
				if heading, ok := strings.CutPrefix(line, "### `"); ok {
					nested, _, _ := strings.Cut(heading, "`")
					names = append(names, nested)
				}
			}
		}
	}
	return names
}

func writeModelReply(request agent.ModelRequest, id string, move agent.Move) agent.ModelReply {
	usage := agent.Object{"input_tokens": 100, "output_tokens": 10, "total_tokens": 110}
	return agent.StreamReply(
		agent.Object{"type": "response.created", "response": agent.Object{"id": "resp_" + id}},
		agent.Object{"type": "response.output_item.done", "item": outputItem(request, id, spellMove(move))},
		agent.Object{"type": "response.completed", "response": agent.Object{"id": "resp_" + id, "usage": usage}},
	)
}

func outputItem(request agent.ModelRequest, id string, move agent.Move) agent.Object {
	if move.Kind == agent.MoveSay {
		content := []agent.Object{{"type": "output_text", "text": move.Text}}
		return agent.Object{"type": "message", "role": "assistant", "id": "msg_" + id, "content": content}
	}
	item := agent.Object{
		"type": "function_call", "call_id": "call_" + id, "name": move.Tool, "arguments": string(move.Input),
	}
	namespace, name, inNamespace := strings.Cut(move.Tool, ".")
	input := gjson.ParseBytes(move.Input)
	switch {
	case inNamespace:
		item["namespace"] = namespace
		item["name"] = name
	case move.Tool != scriptTool && slices.Contains(request.Tools, scriptTool):
		script := fmt.Sprintf("text(await tools.%s(%s))", move.Tool, move.Input)
		return agent.Object{"type": "custom_tool_call", "call_id": "call_" + id, "name": scriptTool, "input": script}
	case input.Type == gjson.String:
		return agent.Object{
			"type": "custom_tool_call", "call_id": "call_" + id, "name": move.Tool, "input": input.String(),
		}
	}
	return item
}

// spellMove turns a move into words or a call of one of the client's tools. No tool reads or searches files.
func spellMove(move agent.Move) agent.Move {
	switch move.Kind {
	case agent.MoveAnswer:
		return agent.Move{Kind: agent.MoveSay, Text: string(move.Input)}
	case agent.MoveShell:
		return shellMove(move.Text)
	case agent.MoveRead:
		return shellMove("cat " + agent.QuoteWord(move.Path))
	case agent.MoveSearch:
		return shellMove("grep -rn " + agent.QuoteWord(move.Text) + " .")
	case agent.MoveWrite:
		added := "+" + strings.ReplaceAll(strings.TrimSuffix(move.Text, "\n"), "\n", "\n+")
		return agent.CallMove("apply_patch", "*** Begin Patch\n*** Add File: "+move.Path+"\n"+added+"\n*** End Patch")
	case agent.MoveDelegate:
		name := fmt.Sprintf("task_%x", crc32.ChecksumIEEE([]byte(move.Text)))
		return agent.CallMove(spawnTool, agent.Object{"task_name": name, "message": move.Text, "fork_turns": "none"})
	case agent.MoveMCP:
		return agent.CallMove("mcp__"+move.Server+"__"+move.Tool, move.Input)
	}
	return move
}

// shellMove waits for the command's end, and keeps a login shell from resetting PATH.
func shellMove(line string) agent.Move {
	return agent.CallMove("exec_command", agent.Object{"cmd": line, "login": false, "yield_time_ms": 30000})
}

func freshHome(url, project string) agent.Home {
	// With plugins on, the client fetches a catalogue at each start.
	config := strings.Join(scriptedConfig(url), "\n") +
		fmt.Sprintf("\n\n[features]\nplugins = false\n\n[projects.%s]\ntrust_level = \"trusted\"\n",
			agent.MustJSON(project))
	return agent.Home{
		Env:   []string{scriptedKeyVariable + "=" + agent.DummyKey},
		Files: map[string]string{".codex/config.toml": config},
	}
}

const scriptedKeyVariable = "ONSCOPE_SCRIPTED_KEY"

// scriptedConfig holds lines that are valid both in config.toml and after -c.
func scriptedConfig(url string) []string {
	return []string{
		`model_provider="onscope_scripted"`,
		`check_for_update_on_startup=false`,
		`analytics.enabled=false`,
		fmt.Sprintf(`model_providers.onscope_scripted={name="scripted",base_url=%q,env_key=%q,`+
			`wire_api="responses",request_max_retries=0,stream_max_retries=0}`,
			url+"/v1", scriptedKeyVariable),
	}
}

func unattendedArgs(prompt string) []string {
	return []string{
		"exec", "--skip-git-repo-check", "-s", "danger-full-access", "-c", `approval_policy="never"`, prompt,
	}
}
