package launch_test

import (
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"onscope/internal/agent"
	"onscope/internal/agent/claude"
	"onscope/internal/command/launch"
	"onscope/internal/guard/session"
	"onscope/internal/report"
	"onscope/internal/system/sandbox"
	"onscope/internal/text/locale"
)

func TestTheReceiptFitsTheTerminalAndKeepsAnAgentsTextInert(t *testing.T) {
	const columns = 60
	receipt := launch.Receipt{
		Client: claude.Client, Sandbox: sandbox.Landlock, Interactive: true,
		Trace: []session.TraceEntry{{Kind: agent.ToolCall, Tool: "Bash", Target: "echo \x1b[2J > x", Denied: "no"}},
	}
	write := func(l locale.Locale, columns int) string {
		var text strings.Builder
		receipt.Columns = columns
		if err := receipt.Write(&text, report.Style{Format: report.Text, Locale: l}); err != nil {
			t.Fatal(err)
		}
		return text.String()
	}
	for _, l := range locale.All() {
		whole, folded := write(l, 0), write(l, columns)
		if strings.Join(strings.Fields(whole), "") != strings.Join(strings.Fields(folded), "") || !strings.Contains(whole, `echo \x1b[2J`) {
			t.Errorf("%s: text was lost, or an escape was not written out:\n%s\n%s", l, whole, folded)
		}
		_, rows, _ := strings.Cut(folded, "\n")
		for line := range strings.Lines(rows) {
			if uniseg.StringWidth(line) > columns {
				t.Errorf("%s: too wide: %s", l, line)
			}
		}
	}
}
