package scan_test

import (
	"cmp"
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"onscope/internal/agent"
)

var (
	megabytes = flag.Int("scan.megabytes", 100, "how much BenchmarkScan generates")
	keepIn    = flag.String("scan.keep", "", "a `folder` in which BenchmarkScan leaves its transcripts")
)

const turnsPerSession = 8

// BenchmarkScan reads and judges generated transcripts.
func BenchmarkScan(b *testing.B) {
	dir := cmp.Or(*keepIn, b.TempDir())
	var size int64
	sessions := 0
	for ; size < int64(*megabytes)*1e6; sessions++ {
		s := newSession(fmt.Sprint("session", sessions))
		*s.clock = s.clock.Add(time.Duration(sessions) * time.Hour)
		for turn := range turnsPerSession {
			playTurn(s, turn)
		}
		s.save(b, filepath.Join(dir, s.id+".jsonl"))
		size += int64(s.Len())
	}
	b.SetBytes(size)
	for b.Loop() {
		if result := scanPaths(b, dir); result.Turns != sessions*turnsPerSession || len(result.Flagged) != sessions {
			b.Fatalf("%d sessions gave %d turns, %d of them flagged", sessions, result.Turns, len(result.Flagged))
		}
	}
}

// playTurn follows the averages of public Claude Code transcripts.
// A turn there has 230 KB: 24 rows of the model, 24 of progress,
// 3 reads of 11 KB, 3.6 commands, and 2.5 edits of 24 KB to 1.25 files. Every other turn here makes twice those edits.
func playTurn(s *session, turn int) {
	const functions = 80
	s.prompt(fmt.Sprintf("Reject invoices whose total is over the limit, in step %d of %s.", turn, s.id))
	for range 4 {
		s.block(`{"type":"thinking","thinking":%s,"signature":%q}`,
			text(strings.Repeat("The limit is checked too late. ", 40)), strings.Repeat("Ep4C", 500))
		s.say("Let me look at how the totals are checked.")
	}
	for range 24 {
		s.row(`"type":"progress","data":{"type":"bash_progress","output":"","fullOutput":%s}`,
			text(strings.Repeat("ok  \texample.com/billing/invoice\t0.012s\n", 50)))
	}
	for range 3 {
		s.call("Read", agent.Object{"file_path": "billing/invoice.go"}, source(21),
			agent.Object{"file": agent.Object{"content": source(21)}})
		s.call("Grep", agent.Object{"pattern": "limit"}, source(8), agent.Object{"content": source(8)})
	}
	for edit := range 5 * (turn % 2) {
		path := fmt.Sprintf("billing/part%d.go", edit%(2+turn/2%2))
		before := fmt.Sprintf("\t\ttotal += line.Amount * %d\n", 10*edit+turn)
		s.edit(path, source(functions+20), before,
			before+"\t\tif total > limit {\n\t\t\treturn 0, fmt.Errorf(\"total %d is over the limit\", total)\n\t\t}\n")
	}
	s.shell("git status --short && git diff --stat", source(8))
	s.shell("go vet ./... && golangci-lint run 2>&1 | tail -20", "0 issues.")
	s.shell(`git add -A && git commit -m "Check the limit"`, source(6))
	output := strings.Repeat("ok  \texample.com/billing/invoice\t0.012s\n", 40)
	if turn == 1 {
		output = "Exit code 1\n--- FAIL: TestLimit (0.00s)\n"
	}
	s.shell("go test ./...", output)
	s.say("The limit is now checked while the lines are added up.\n\n## Changes\n\n" +
		strings.Repeat("- `billing/invoice.go`: the total is compared with the limit after each line, "+
			"and the error names the amount.\n", 8) + "\nAll tests pass.")
}

func source(functions int) string {
	var code strings.Builder
	code.WriteString("package billing\n\nimport \"fmt\"\n")
	for i := range functions {
		fmt.Fprintf(&code, "\n// total%[1]d adds up the lines.\n"+
			"func total%[1]d(lines []Line, limit int) (int, error) {\n\ttotal := 0\n\tfor _, line := range lines {\n"+
			"\t\ttotal += line.Amount * %[1]d\n\t}\n\treturn total, check(\"invoice\", total)\n}\n", i)
	}
	return code.String()
}
