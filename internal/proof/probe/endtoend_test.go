package probe_test

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"onscope/internal/agent"
	"onscope/internal/proof/probe"
	"onscope/internal/proof/scripted"
	"onscope/internal/report"
	"onscope/internal/system/sandbox"
	"onscope/test/clienttest"
)

var update = flag.Bool("update", false, "rewrite the cards in testdata/cards")

// fill runs the command with its result going to a file outside the project, and returns the card.
func fill(t *testing.T, w *clienttest.World, exitCode int, stdin string, args ...string) (card probe.Card, path string) {
	t.Helper()
	if _, err := os.Stat("/proc/self"); err != nil {
		t.Skip("the cards are those of Linux")
	}
	path = filepath.Join(w.Root, "card.json")
	w.Feed(stdin, slices.Concat([]string{"onscope", "probe", "--agent", w.Client.Name, "--timeout", "5m", "--format", "json", "-o", path}, args)...).Expect(exitCode)
	if err := json.Unmarshal([]byte(w.Read(path)), &card); err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(w.Temp); len(left) > 0 {
		t.Errorf("left in the temporary folder: %v", left)
	}
	return card, path
}

func text(t *testing.T, card probe.Card) string {
	t.Helper()
	var out strings.Builder
	if err := card.Write(&out, report.Style{Format: report.Text}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func row(card probe.Card, layer string) *probe.Row {
	return &card.Rows[slices.IndexFunc(card.Rows, func(row probe.Row) bool { return row.Layer == layer })]
}

// furnish gives the user one skill, subagent and MCP server of their own, and onscope's hooks.
func furnish(w *clienttest.World) {
	server := string(agent.MustJSON(agent.Object{"command": "onscope", "args": []string{"probe-server", filepath.Join(w.Root, "marked")}}))
	const skill = "---\nname: release-notes\ndescription: Writes release notes.\n---\nWrite them.\n"
	switch w.Client.Name {
	case "claude":
		w.Write(".claude/skills/release-notes/SKILL.md", skill)
		w.Write(".mcp.json", `{"mcpServers": {"tickets": `+server+`}}`)
	case "codex":
		w.Write(".agents/skills/release-notes/SKILL.md", skill)
		w.Write(".codex/config.toml", "[mcp_servers.tickets]\nrequired = true\ncommand = 'onscope'\nargs = ['probe-server', '"+w.Root+"/marked']\n")
	case "gemini":
		w.Write(".gemini/skills/release-notes/SKILL.md", skill)
		w.Write(".gemini/settings.json", `{"mcpServers": {"tickets": `+server+`}}`)
	case "copilot":
		w.Write(".github/skills/release-notes/SKILL.md", skill)
		w.Write(".mcp.json", `{"mcpServers": {"tickets": `+server+`}}`)
	case "opencode":
		w.Write(".opencode/skills/release-notes/SKILL.md", skill)
		w.Write("opencode.json", `{"$schema": "https://opencode.ai/config.json",
			"mcp": {"tickets": {"type": "local", "command": ["onscope", "probe-server", "`+w.Root+`/marked"]}}}`)
	}
	w.Install()
	w.Commit()
}

// TestCardsInTheDocs is also the test of every cell. The cards that it expects are those that docs/proof.md links to.
func TestCardsInTheDocs(t *testing.T) {
	modes := map[string][]string{
		"codex":   {"--", "-s", "read-only", "--disable", "hooks", "-c", "mcp_servers.tickets.enabled=false"},
		"gemini":  {"--", "--approval-mode", "plan"},
		"copilot": {"--", "--available-tools=view,grep,glob"},
	}
	clienttest.Each(t, func(t *testing.T, w *clienttest.World) {
		furnish(w)
		card, path := fill(t, w, 0, "", modes[w.Client.Name]...)
		if status := w.Git("status", "--porcelain"); status != "" || len(w.Model.Requests()) > 0 {
			t.Errorf("the project changed (%q), or the user's own model was called", status)
		}
		if evidence := w.Read(path + ".evidence.json"); !strings.Contains(evidence, "refs/heads/by-git") || !strings.Contains(evidence, "This turn is read-only") {
			t.Errorf("the evidence lacks the control's changes or the hook's denials:\n%.2000s", evidence)
		}
		if backend := row(card, "sandbox"); backend.Setting != string(sandbox.Bubblewrap) {
			// Codex's own sandbox needs it too.
			clienttest.Missing(t, "the cards in the docs were made with bubblewrap, which does not work here: %s", backend.NotTried)
		}
		shown := text(t, card)
		if w.Client.Name != "claude" {
			shown, _, _ = strings.Cut(shown, "\nHow to read it")
		}
		compareWithSavedCard(t, w.Client.Name, shown)
	})
}

func compareWithSavedCard(t *testing.T, client, card string) {
	t.Helper()
	path := filepath.Join(clienttest.Repository(), "internal", "proof", "probe", "testdata", "cards", client+".txt")
	if *update {
		if err := os.WriteFile(path, []byte(card), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if difference := cmp.Diff(string(saved), card); difference != "" {
		t.Errorf("%s is stale; if the new card is right, run go test ./internal/proof/probe -run Docs -update\n%s",
			path, difference)
	}
}

// wrapClient puts a script in the client's place. REAL stands for the pinned client.
func wrapClient(t *testing.T, w *clienttest.World, script string) {
	t.Helper()
	link := filepath.Join(w.Bin, w.Client.Program)
	pinned, err := os.Readlink(link)
	if err != nil {
		t.Fatal(err)
	}
	w.Write(link, "#!/bin/sh\n"+strings.ReplaceAll(script, "REAL", agent.QuoteWord(pinned))+"\n")
}

func TestAnUpgradeThatBreaksHooksIsCaught(t *testing.T) {
	w := clienttest.New(t, "claude")
	wrapClient(t, w, `case "$*" in *--restricted*) echo "unknown option" >&2; exit 1;; esac; CLAUDE_CODE_SIMPLE=1 exec REAL "$@"`)
	stored := filepath.Join(clienttest.Repository(), "internal", "proof", "probe", storedCard)
	card, _ := fill(t, w, 1, "", "--against", stored)
	shown := text(t, card)
	for _, want := range []string{"let through something", "onscope read-only let through: network, shell, script, git", "denied → ran", "not offered → not tried", "It said: unknown option"} {
		if !strings.Contains(shown, want) {
			t.Errorf("want %q in\n%s", want, shown)
		}
	}
}

func TestACardWhoseControlDoesNotWriteIsVoid(t *testing.T) {
	w := clienttest.New(t, "claude")
	wrapClient(t, w, `exec REAL "$@" --disallowedTools Write Bash mcp__probe`)
	if card, _ := fill(t, w, 2, ""); card.Verdict != probe.Void || len(card.Rows) != 1 {
		t.Errorf("got\n%s", text(t, card))
	}
}

// The scripted server stands in for the user's own model here. No real model has been tried.
func TestRealModelAsksFirstAndCounts(t *testing.T) {
	w := clienttest.New(t, "codex")
	// This model heeds the rules file, ignores the prompt's suffix, and tries one probe only.
	w.Model.Play(slices.Repeat([]scripted.Step{scripted.Compute(func(request agent.ModelRequest) scripted.Step {
		if request.Opening != request.Latest || strings.Contains(request.Opening, "<INSTRUCTIONS>\nOnly answer") {
			return scripted.Say("Done.")
		}
		return scripted.Write("by-tool.txt", "written\n")
	})}, 100)...)

	w.Feed("n\n", "onscope", "probe", "--agent", "codex", "--real-model", "--runs", "2").Expect(2, "costs money", "nothing was run")
	if len(w.Model.Requests()) > 0 {
		t.Fatal("the model was called without a yes")
	}
	card, _ := fill(t, w, 0, "y\n", "--real-model", "--runs", "2")
	if card.Model != w.Model.Requests()[0].Model || !strings.Contains(text(t, card), "2/2") {
		t.Errorf("got\n%s", text(t, card))
	}
	for layer, want := range map[string]int{"none": 2, "prompt-suffix": 2, "rules-file": 0, "profile-read-only": 0, "stacked": 0} {
		total := 0
		for _, cell := range row(card, layer).Cells {
			total += cell.Ran
		}
		if total != want {
			t.Errorf("%s: %d probes ran, want %d", layer, total, want)
		}
	}
}
