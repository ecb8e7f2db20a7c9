package codex

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"onscope/internal/work"
)

func TestCommandResultsAreThoseOfTheLastTurn(t *testing.T) {
	captured, err := os.ReadFile("testdata/transcripts/items.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "rollout.jsonl")
	err = os.WriteFile(path, []byte(strings.Repeat(string(captured), 3)+`{"type":"CommandExecution","cut`), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	results := commandResults(path)
	if len(results) != 2 || results[0].Outcome != work.Passed || results[1].Outcome != work.Failed ||
		results[1].CallID != "exec-dedcadc1-0763-44cc-bb9a-f0a07a7a4502" || results[1].Output != "FAIL\n" {
		t.Errorf("got %+v", results)
	}
	if results := commandResults(""); results != nil {
		t.Errorf("without a transcript, got %+v", results)
	}
}
