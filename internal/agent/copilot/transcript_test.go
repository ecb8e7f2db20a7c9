package copilot

import (
	"testing"

	"onscope/internal/agent/agenttest"
)

func TestTranscripts(t *testing.T) { agenttest.Transcripts(t, Client) }

func FuzzTranscripts(f *testing.F) { agenttest.FuzzTranscripts(f, Client) }
