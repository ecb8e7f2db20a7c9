// Package chat speaks the Chat Completions API for the scripted model, which several clients can be pointed at.
package chat

import (
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
)

// ReadRequest decodes a POST to the model server. It reports false for a path that the API does not have.
// The API does not mark a tool call that failed, so hasFailed tells that from the text of its result.
func ReadRequest(path string, body []byte, hasFailed func(result string) bool) (agent.ModelRequest, bool) {
	if !strings.HasSuffix(path, "/chat/completions") {
		return agent.ModelRequest{}, false
	}
	sent := gjson.ParseBytes(body)
	request := agent.ModelRequest{Path: path, Body: body, Model: sent.Get("model").Str}
	for _, name := range sent.Get("tools.#.function.name").Array() {
		request.Tools = append(request.Tools, name.Str)
	}
	for _, message := range sent.Get("messages").Array() {
		text := textOf(message.Get("content"))
		switch message.Get("role").Str {
		case "assistant":
			request.Replied()
		case "tool":
			request.Failed = hasFailed(text)
			request.Tell(text)
		default:
			request.Tell(text)
		}
	}
	return request, true
}

// textOf reads a message's content, which is a string or a list of parts.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var texts []string
	for _, text := range content.Get("#.text").Array() {
		texts = append(texts, text.Str)
	}
	return strings.Join(texts, "\n")
}

// WriteReply answers a request with a move that is already in the client's terms: a MoveCall, or else its Text.
func WriteReply(request agent.ModelRequest, id string, move agent.Move) agent.ModelReply {
	message := agent.Object{"role": "assistant", "content": move.Text}
	reason := "stop"
	if move.Kind == agent.MoveCall {
		reason = "tool_calls"
		message["tool_calls"] = []agent.Object{{
			"index": 0, "id": "call_" + id, "type": "function",
			"function": agent.Object{"name": move.Tool, "arguments": string(move.Input)},
		}}
	}
	completion := func(kind string, choice agent.Object) agent.Object {
		choice["index"] = 0
		return agent.Object{
			"id": "chat_" + id, "object": kind, "created": 1, "model": request.Model, "choices": []agent.Object{choice},
			"usage": agent.Object{"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110},
		}
	}
	if !gjson.GetBytes(request.Body, "stream").Bool() {
		return agent.JSONReply(completion("chat.completion", agent.Object{"message": message, "finish_reason": reason}))
	}
	reply := agent.StreamReply(
		completion("chat.completion.chunk", agent.Object{"delta": message}),
		completion("chat.completion.chunk", agent.Object{"delta": agent.Object{}, "finish_reason": reason}),
	)
	reply.Body = append(reply.Body, "data: [DONE]\n\n"...)
	return reply
}
