// Package agenttest holds what the tests of the clients have in common.
package agenttest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"onscope/internal/agent"
	"onscope/internal/text/plain"
)

// Transcripts reads each testdata/transcripts/NAME.json[l], and compares its entries with NAME.want.
func Transcripts(t *testing.T, client *agent.Client) {
	for _, path := range samples(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want := read(t, strings.TrimSuffix(path, filepath.Ext(path))+".want")
			text := read(t, path)
			for _, saved := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
				if diff := cmp.Diff(want, describe(t, client, saved)); diff != "" {
					t.Fatalf("entries differ (-want +got):\n%s", diff)
				}
			}
		})
	}
}

// FuzzTranscripts holds that no text makes a reader fail or lose its place.
func FuzzTranscripts(f *testing.F, client *agent.Client) {
	for _, path := range samples(f) {
		lines := slices.Collect(strings.Lines(read(f, path)))
		f.Add(strings.Join(lines, ""))
		// Short seeds are mutated far more quickly. Two lines hold a call and its result.
		for pair := range slices.Chunk(lines, 2) {
			f.Add(strings.Join(pair, ""))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		client.Transcripts.Recognize("session.jsonl", text, nil)
		lines := strings.Count(text, "\n") + 1
		err := client.Transcripts.Read(agent.Transcript{}, strings.NewReader(text), func(entry agent.Entry) bool {
			if entry.Line > lines {
				t.Errorf("an entry at line %d of %d", entry.Line, lines)
			}
			return true
		})
		if err != nil {
			t.Error(err)
		}
	})
}

func samples(t testing.TB) []string {
	paths, err := filepath.Glob(filepath.Join("testdata", "transcripts", "*.json*"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no sample transcripts (%v)", err)
	}
	return paths
}

func read(t testing.TB, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// describe lists the header and the entries of a transcript, one a line.
func describe(t *testing.T, client *agent.Client, text string) string {
	var transcript agent.Transcript
	recognised := false
	for line := range strings.Lines(text) {
		transcript, recognised = client.Transcripts.Recognize("sample.jsonl", strings.TrimSpace(line), nil)
		if recognised {
			break
		}
	}
	if !recognised {
		t.Fatal("the transcript was not recognised")
	}
	described := fmt.Sprintf("session %q subagent %q in %q\n", transcript.Session, transcript.Subagent, transcript.Dir)
	err := client.Transcripts.Read(transcript, strings.NewReader(text), func(entry agent.Entry) bool {
		described += plain.Squeeze(fmt.Sprintln(entry.Line, entry.Subagent, describeEntry(entry))) + "\n"
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return described
}

func describeEntry(entry agent.Entry) string {
	const kinds = "prompt stop report command edit delegation other-write unseen unreadable progress"
	text := strings.Fields(kinds)[entry.Kind]
	if p := entry.Progress; entry.Kind == agent.EntryProgress {
		text += fmt.Sprintf(" %q %v %v", p.Plan, p.List, p.Item)
		for _, step := range p.Steps {
			text += fmt.Sprintf(" then %v", step.Item)
		}
	}
	if entry.MidTurn {
		text += " mid-turn"
	}
	if entry.Text != "" {
		text += fmt.Sprintf(" %q", entry.Text)
	}
	if c := entry.Command; entry.Kind == agent.EntryCommand {
		text += fmt.Sprintf(" %s %q %s %q", entry.CallID, c.Line, c.Outcome, c.Output)
	}
	if entry.Command.Running {
		text += " running"
	}
	for _, edit := range entry.Edits {
		text += fmt.Sprintf(" %s %s %s", []string{"create", "overwrite", "replace", "delete"}[edit.Kind],
			edit.Path, edit.MoveTo)
		if edit.Content != "" {
			text += fmt.Sprintf(" %q", edit.Content)
		}
		for _, r := range edit.Replacements {
			text += fmt.Sprintf(" %q->%q", r.Old, r.New)
		}
		if edit.Original != nil {
			if original, known := edit.Original(); known {
				text += fmt.Sprintf(" was %q", original)
			}
		}
	}
	return text
}
