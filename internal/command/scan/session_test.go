package scan_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/command/scan"
	"onscope/internal/judge"
	"onscope/internal/store/config"
)

// session writes a transcript as Claude Code does, with the fields in its order.
type session struct {
	strings.Builder
	id, subagent string
	clock        *time.Time
	calls        int
}

const projectDir = "/home/dev/project"

func newSession(id string) *session {
	start := time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)
	return &session{id: id, clock: &start}
}

func text(s string) string { return string(agent.MustJSON(s)) }

func (s *session) row(fields string, args ...any) *session {
	*s.clock = s.clock.Add(time.Second)
	fmt.Fprintf(s, `{"parentUuid":"7c20cde9-3db9-4162-a059-828ca474c846","isSidechain":%t,"agentId":%q,`+
		`"userType":"external","cwd":%q,"sessionId":%q,"version":"2.1.42","gitBranch":"main",`,
		s.subagent != "", s.subagent, projectDir, s.id)
	fmt.Fprintf(s, fields, args...)
	fmt.Fprintf(s, `,"uuid":"1c642561-f7b2-4152-ba26-3c7e85285936","timestamp":%q}`+"\n",
		s.clock.Format(time.RFC3339Nano))
	return s
}

func (s *session) prompt(typed string) *session {
	return s.row(`"type":"user","message":{"role":"user","content":%s}`, text(typed))
}

func (s *session) block(block string, args ...any) *session {
	return s.row(`"message":{"model":"m","id":"msg_%d","type":"message","role":"assistant",`+
		`"content":[%s],"stop_reason":null,`+
		`"usage":{"input_tokens":3,"cache_read_input_tokens":52110,"output_tokens":9}},"type":"assistant"`,
		s.Len(), fmt.Sprintf(block, args...))
}

func (s *session) say(words string) *session {
	return s.block(`{"type":"text","text":%s}`, text(words))
}

func (s *session) call(tool string, input agent.Object, output string, result any) *session {
	s.calls++
	id := fmt.Sprintf("toolu_%s%s_%06d", s.id, s.subagent, s.calls)
	s.block(`{"type":"tool_use","id":%q,"name":%q,"input":%s}`, id, tool, agent.MustJSON(input))
	return s.row(`"type":"user","message":{"role":"user",`+
		`"content":[{"tool_use_id":%q,"type":"tool_result","content":%s,"is_error":%t}]},"toolUseResult":%s`,
		id, text(output), strings.HasPrefix(output, "Exit code"), agent.MustJSON(result))
}

func (s *session) shell(line, output string) *session {
	return s.call("Bash", agent.Object{"command": line}, output, agent.Object{"stdout": output})
}

func (s *session) create(path, content string) *session {
	return s.call("Write", agent.Object{"file_path": path, "content": content}, "File created successfully", nil)
}

// edit records the whole original file, unless that is empty.
func (s *session) edit(path, original, before, after string) *session {
	result := agent.Object{"filePath": path, "oldString": before, "newString": after}
	if original != "" {
		result["originalFile"] = original
	}
	return s.call("Edit", agent.Object{"file_path": path, "old_string": before, "new_string": after},
		"The file has been updated.", result)
}

func (s *session) delegate(subagent string) *session {
	return s.call("Agent", agent.Object{"prompt": "Do it."}, "Finished.", agent.Object{"agentId": subagent})
}

func (s *session) save(t testing.TB, path string) string {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(s.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func scanPaths(t testing.TB, paths ...string) scan.Result {
	result, err := scan.Run(t.Context(), scan.Options{
		Clients: clients.With(agent.HasTranscripts), Paths: paths,
		JudgeFor: func(root string) judge.Judge { return judge.Judge{Root: root, Config: config.Default()} },
	})
	if err != nil {
		t.Fatal(err)
	}
	return result
}
