package codex

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"onscope/internal/agent"
	"onscope/internal/system/version"
	"onscope/internal/text/plain"
)

// InspectTimeout bounds one question to the app server.
const InspectTimeout = time.Minute

// Inspection is what Codex would load in one folder, in its own account.
type Inspection struct {
	Hooks []ListedHook
	// MCPServers are the names of the configured servers.
	MCPServers []string
	// Instructions are the user's own developer_instructions.
	Instructions string
}

// ListedHook is one handler in the answer to hooks/list.
type ListedHook struct {
	// Key names the handler in hooks.state, by its file and its position.
	Key string `json:"key"`
	// Event is in lower camel case, such as preToolUse.
	Event      string `json:"eventName"`
	Command    string `json:"command"`
	Source     string `json:"source"`
	SourcePath string `json:"sourcePath"`
	Enabled    bool   `json:"enabled"`
	Hash       string `json:"currentHash"`
	Trust      string `json:"trustStatus"`
}

// Runs reports whether Codex will run the handler. It skips any other in silence.
func (h ListedHook) Runs() bool {
	return h.Enabled && slices.Contains([]string{"trusted", "managed"}, h.Trust)
}

// Inspect asks the app server for the hooks and settings that apply in client.Dir, which must be absolute.
// client.Args are overrides, such as -c KEY=VALUE. No model is called.
func Inspect(ctx context.Context, client agent.Invocation) (Inspection, error) {
	ctx, cancel := context.WithTimeout(ctx, InspectTimeout)
	defer cancel()
	client.Args = append([]string{"app-server"}, client.Args...)
	cmd := client.Command(ctx)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	requests, inErr := cmd.StdinPipe()
	answers, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return Inspection{}, appServerFailed.With(err)
	}
	context.AfterFunc(ctx, func() { answers.Close() })
	found, err := appServer{json.NewEncoder(requests), json.NewDecoder(answers)}.inspect(client.Dir)
	requests.Close()
	cancel()
	// The server was told to end, so its exit status says nothing.
	_ = cmd.Wait()
	if said := plain.Squeeze(plain.Tail(stderr.String(), 400)); errors.Is(err, io.EOF) && said != "" {
		err = errors.New(said)
	}
	if err != nil {
		return Inspection{}, appServerFailed.With(err)
	}
	return found, nil
}

// appServer is a conversation in JSON lines.
type appServer struct {
	requests *json.Encoder
	answers  *json.Decoder
}

func (s appServer) inspect(dir string) (Inspection, error) {
	var listed struct {
		Data []struct {
			Hooks []ListedHook `json:"hooks"`
		} `json:"data"`
	}
	var read struct {
		Config struct {
			Servers      map[string]struct{} `json:"mcp_servers"`
			Instructions string              `json:"developer_instructions"`
		} `json:"config"`
	}
	hello := map[string]map[string]string{"clientInfo": {"name": "onscope", "version": version.String()}}
	if err := s.call("initialize", hello, &struct{}{}); err != nil {
		return Inspection{}, err
	}
	if err := s.call("hooks/list", map[string][]string{"cwds": {dir}}, &listed); err != nil {
		return Inspection{}, err
	}
	if err := s.call("config/read", map[string]string{"cwd": dir}, &read); err != nil {
		return Inspection{}, err
	}
	found := Inspection{
		MCPServers: slices.Sorted(maps.Keys(read.Config.Servers)), Instructions: read.Config.Instructions,
	}
	for _, folder := range listed.Data {
		found.Hooks = append(found.Hooks, folder.Hooks...)
	}
	return found, nil
}

// call sends one request, with its method as its id, and skips the notifications that come before the answer.
func (s appServer) call(method string, params, result any) error {
	// A server that has gone shows when its answer is read.
	_ = s.requests.Encode(struct {
		ID     string `json:"id"`
		Method string `json:"method"`
		Params any    `json:"params"`
	}{method, method, params})
	for {
		var answer struct {
			ID     json.RawMessage `json:"id"`
			Result json.RawMessage `json:"result"`
			Error  *struct {
				Message string `json:"message"`
			} `json:"error"`
		}
		switch err := s.answers.Decode(&answer); {
		case err != nil:
			return err
		case strings.Trim(string(answer.ID), `"`) != method:
		case answer.Error != nil:
			return errors.New(answer.Error.Message)
		default:
			return json.Unmarshal(answer.Result, result)
		}
	}
}
