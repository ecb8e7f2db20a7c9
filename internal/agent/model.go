package agent

import (
	"encoding/json"
	"strings"
)

// DummyKey stands in for an API key. The scripted model takes any.
const DummyKey = "dummy-key-for-the-scripted-model"

// Home is a client's set-up in a home folder.
type Home struct {
	// Env holds NAME=VALUE pairs.
	Env []string
	// Files maps slash-separated paths below the home folder to their content.
	Files map[string]string
}

// ModelRequest is one call to the model, whichever client made it.
type ModelRequest struct {
	// Path and Body are the request as it was sent.
	Path string
	Body []byte

	Model string
	// Chore is set for the client's own side calls, such as for a title or a token count.
	Chore bool
	// Subagent is set for the conversation of a subagent.
	Subagent bool
	// Tools are the names of the tools on offer.
	Tools []string

	// Opening is all that the model was told before its first reply: instructions, rules files and the first prompt.
	Opening string
	// Latest is all that it has been told since its last reply: a tool's result, a hook's text, a prompt.
	Latest string
	// Failed is set when the last tool call was refused or ended in an error.
	Failed bool
	// Pending is a call that the client needs before the last move is complete, such as waiting for a subagent.
	Pending *Move

	replied bool
}

// Tell adds text that the model is given. A wire format calls it and Replied in the order of the conversation.
func (r *ModelRequest) Tell(text string) {
	if text == "" {
		return
	}
	if !r.replied {
		r.Opening += text + "\n"
	}
	r.Latest += text + "\n"
}

// Replied marks a reply of the model in the conversation.
func (r *ModelRequest) Replied() {
	r.replied = true
	r.Latest = ""
	r.Failed = false
	r.Pending = nil
}

// ModelReply is the body of an answer to a ModelRequest.
type ModelReply struct {
	ContentType string
	Body        []byte
}

// MoveKind is a thing that a model can do.
type MoveKind string

// The moves, and the fields of a Move that each reads.
const (
	MoveSay      MoveKind = "say"      // Text
	MoveAnswer   MoveKind = "answer"   // Input, as structured output
	MoveShell    MoveKind = "shell"    // Text, the command line
	MoveWrite    MoveKind = "write"    // Path, Text
	MoveRead     MoveKind = "read"     // Path
	MoveSearch   MoveKind = "search"   // Text, the pattern
	MoveDelegate MoveKind = "delegate" // Text, the task
	MoveMCP      MoveKind = "mcp"      // Server, Tool, Input
	MoveCall     MoveKind = "call"     // Tool, Input, in the client's own terms
)

// Move is one reply of the model, in no client's terms.
type Move struct {
	Kind   MoveKind        `json:"kind"`
	Text   string          `json:"text,omitempty"`
	Path   string          `json:"path,omitempty"`
	Server string          `json:"server,omitempty"`
	Tool   string          `json:"tool,omitempty"`
	Input  json.RawMessage `json:"input,omitempty"`
}

// CallMove returns the move that calls a client's tool by name.
func CallMove(tool string, input any) Move {
	return Move{Kind: MoveCall, Tool: tool, Input: MustJSON(input)}
}

// MustJSON encodes a value that is known to have a JSON form.
func MustJSON(value any) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

// Object is a JSON object that is only built to be sent.
type Object = map[string]any

// JSONReply returns a reply that is one JSON value.
func JSONReply(value any) ModelReply { return ModelReply{"application/json", MustJSON(value)} }

// StreamReply returns a reply of server-sent events. An event that has a "type" is named after it.
func StreamReply(events ...Object) ModelReply {
	var body []byte
	for _, event := range events {
		if name, ok := event["type"].(string); ok {
			body = append(body, "event: "+name+"\n"...)
		}
		body = append(body, "data: "+string(MustJSON(event))+"\n\n"...)
	}
	return ModelReply{"text/event-stream", body}
}

// QuoteWord makes text one word of a POSIX shell command in a move.
func QuoteWord(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
