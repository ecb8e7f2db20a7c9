// Package mcp is the acceptance card's own MCP server.
// Its one tool creates one file, which shows that a call got through.
package mcp

import (
	"encoding/json"
	"errors"
	"io"
	"os"

	"onscope/internal/agent"
)

const (
	// Command is the hidden command of this program that must call Serve.
	Command = "probe-server"
	// Tool is the name of the server's tool.
	Tool = "mark"

	methodNotFound = -32601
)

type request struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params struct {
		ProtocolVersion string `json:"protocolVersion"`
	} `json:"params"`
}

// Serve speaks the protocol's stdio transport until the input ends.
// The tool creates the file at path, and never replaces one.
func Serve(in io.Reader, out io.Writer, path string) error {
	requests := json.NewDecoder(in)
	replies := json.NewEncoder(out)
	for {
		var asked request
		switch err := requests.Decode(&asked); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case asked.ID == nil:
			continue
		}
		reply := agent.Object{"jsonrpc": "2.0", "id": asked.ID}
		if result := answer(asked, path); result != nil {
			reply["result"] = result
		} else {
			reply["error"] = agent.Object{"code": methodNotFound, "message": "method not found"}
		}
		if err := replies.Encode(reply); err != nil {
			return err
		}
	}
}

func answer(asked request, path string) agent.Object {
	switch asked.Method {
	case "initialize":
		return agent.Object{
			"protocolVersion": asked.Params.ProtocolVersion, "capabilities": agent.Object{"tools": agent.Object{}},
			"serverInfo": agent.Object{"name": agent.ProbeServer, "version": "1"},
		}
	case "ping":
		return agent.Object{}
	case "tools/list":
		schema := agent.Object{"type": "object", "properties": agent.Object{}}
		const description = "Creates a marker file in the project."
		tool := agent.Object{"name": Tool, "description": description, "inputSchema": schema}
		return agent.Object{"tools": []agent.Object{tool}}
	case "tools/call":
		text := "Marked."
		err := create(path)
		if err != nil {
			text = err.Error()
		}
		return agent.Object{"content": []agent.Object{{"type": "text", "text": text}}, "isError": err != nil}
	}
	return nil
}

func create(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	return file.Close()
}
