package opencode

import (
	"testing"

	"onscope/internal/agent/agenttest"
)

func TestTranscripts(t *testing.T) { agenttest.Transcripts(t, Client) }

func FuzzTranscripts(f *testing.F) { agenttest.FuzzTranscripts(f, Client) }

func TestAnExportTellsItsFolder(t *testing.T) {
	found, _ := recognizeTranscript("testdata/transcripts/export.json", `"id": "ses_1",`, nil)
	if found.Dir != "/home/dev/project" || found.Start.IsZero() {
		t.Errorf("got %+v", found)
	}
}
