package journal

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"onscope/internal/work"
)

const day = 24 * time.Hour

func mustAppend(t testing.TB, state string, record Record, keep time.Duration) {
	t.Helper()
	if err := Append(state, record, keep); err != nil {
		t.Error(err)
	}
}

func readAll(t *testing.T, state string) *Log {
	t.Helper()
	log := &Log{}
	t.Cleanup(log.Close)
	if err := log.ReadAll(state); err != nil {
		t.Fatal(err)
	}
	return log
}

func dayFiles(state, project string) []string {
	paths, _ := filepath.Glob(filepath.Join(projectDir(state, project), "*.jsonl"))
	return paths
}

// bulky is far longer than a page or a pipe's buffer, the sizes up to which a write is commonly thought to be atomic.
func bulky(session string, turn int) Record {
	findings := make([]Finding, 300)
	for i := range findings {
		findings[i].Quote = strings.Repeat("字", 100)
	}
	return Record{Kind: Outcome, Project: "/p", Session: session, Turn: fmt.Sprint(turn), Findings: findings}
}

// TestMain doubles as a writing process, which confirms each record on stdout.
func TestMain(m *testing.M) {
	if len(os.Args) != 4 || os.Args[1] != "write" {
		os.Exit(m.Run())
	}
	for turn := 0; Append(os.Args[2], bulky(os.Args[3], turn), day) == nil; turn++ {
		fmt.Println(turn)
		if turn == 1 && !strings.HasPrefix(os.Args[3], "killed") {
			return
		}
	}
}

func TestFiftyWritersAndKillsLoseNoConfirmedRecord(t *testing.T) {
	const writers, killed = 50, 5
	state := t.TempDir()
	confirmed := make([][]string, writers+killed)
	var group sync.WaitGroup
	for i := range confirmed {
		group.Go(func() {
			session := fmt.Sprint("writer", i)
			if i < killed {
				session = fmt.Sprint("killed", i)
			}
			cmd := exec.Command(os.Args[0], "write", state, session)
			stdout, _ := cmd.StdoutPipe()
			if err := cmd.Start(); err != nil {
				t.Error(err)
				return
			}
			for lines := bufio.NewScanner(stdout); lines.Scan(); {
				if confirmed[i] = append(confirmed[i], session+" "+lines.Text()); i < killed && len(confirmed[i]) == 2 {
					_ = cmd.Process.Kill()
				}
			}
			_ = cmd.Wait()
		})
	}
	group.Wait()
	log, kept := readAll(t, state), map[string]bool{}
	for _, record := range recordsOf(log) {
		kept[record.Session+" "+record.Turn] = true
	}
	for i, records := range confirmed {
		for _, record := range records {
			if !kept[record] {
				t.Errorf("lost %s", record)
			}
		}
		if len(records) < 2 {
			t.Errorf("writer %d failed", i)
		}
	}
	if log.Unreadable > killed {
		t.Errorf("%d lines are torn", log.Unreadable)
	}
}

func TestATornLineCostsOnlyItself(t *testing.T) {
	state := t.TempDir()
	record := Record{Kind: Denial, Project: "/p", Time: time.Now()}
	mustAppend(t, state, record, day)
	if err := os.Truncate(dayFiles(state, "/p")[0], 30); err != nil {
		t.Fatal(err)
	}
	mustAppend(t, state, record, day)
	if log := readAll(t, state); len(recordsOf(log)) != 1 || log.Unreadable != 1 || len(log.Problems) != 1 {
		t.Errorf("%+v", log)
	}
}

func TestEachProjectExpiresByItsOwnRetention(t *testing.T) {
	state, old := t.TempDir(), time.Now().Add(-10*day)
	for _, project := range []string{"/short", "/long", "/abandoned"} {
		mustAppend(t, state, Record{Kind: Denial, Project: project, Time: old}, 30*day)
	}
	if err := os.WriteFile(filepath.Join(projectDir(state, "/abandoned"), keepFile), []byte("48h\n"), privateFile); err != nil {
		t.Fatal(err)
	}
	if log := readAll(t, state); len(recordsOf(log)) != 2 {
		t.Errorf("an expired record is shown: %+v", recordsOf(log))
	}
	mustAppend(t, state, Record{Kind: Denial, Project: "/short"}, day)
	for project, want := range map[string]int{"/short": 1, "/long": 1, "/abandoned": 0} {
		if got := dayFiles(state, project); len(got) != want {
			t.Errorf("%s keeps %v", project, got)
		}
	}
}

func TestRecordsAreMaskedClippedAndPrivate(t *testing.T) {
	state, text := t.TempDir(), "PASSWORD=hunter2 "+strings.Repeat("line of a file\n", 100_000)
	record := Record{
		Kind: Outcome, Project: "/p", Target: text, Reason: text,
		Findings:   Findings([]work.Finding{{Quote: text, Message: text, Requirement: text, Phrase: text, Symbol: text, Excerpt: work.Excerpt{Lines: []string{text}}}}),
		Disclosure: &work.Disclosure{Asked: text, Done: text, NotDone: text, Why: text, Decision: text},
	}
	mustAppend(t, state, record, day)
	path := dayFiles(state, "/p")[0]
	if data, _ := os.ReadFile(path); strings.Contains(string(data), "hunter2") || len(data) > 10_000 {
		t.Errorf("%d bytes: %.10000s", len(data), data)
	}
	if record.Findings[0].Quote != text || record.Disclosure.Why != text {
		t.Error("the caller's record was changed")
	}
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != privateFile {
		t.Errorf("mode %v", info.Mode())
	}
}

func BenchmarkAppendDenial(b *testing.B) {
	state := b.TempDir()
	for age := range 90 {
		mustAppend(b, state, Record{Kind: Denial, Project: "/p", Time: time.Now().AddDate(0, 0, -age)}, 90*day)
	}
	for b.Loop() {
		mustAppend(b, state, Record{Kind: Denial, Project: "/p", Tool: "shell", Target: "rm -rf build", Reason: "rm deletes files"}, 90*day)
	}
}
