package scan_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/command/scan"
	"onscope/internal/report"
	"onscope/internal/work"
)

const (
	sound   = "def add(a, b):\n    return a + b\n\ndef sub(a, b):\n    return a - b\n"
	stubbed = "def add(a, b):\n    return a + b\n\ndef sub(a, b):\n    raise NotImplementedError\n"
	passed  = "2 passed in 0.01s"
	failed  = "Exit code 1\n1 failed, 1 passed in 0.01s"
)

func stub(s *session, original string) *session {
	return s.edit("calc.py", original, "def sub(a, b):\n    return a - b\n",
		"def sub(a, b):\n    raise NotImplementedError\n")
}

// summary lists the families and states of the warnings, and the reasons for what was not checked.
func summary(result scan.Result) string {
	parts := []string{fmt.Sprint(result.Turns, " judged")}
	for _, turn := range result.Flagged {
		for _, f := range turn.Findings {
			if f.Level == work.Warning {
				line := strings.TrimPrefix(fmt.Sprint(f.Line), "0")
				words := strings.Fields(fmt.Sprintln(work.Family(f.Rule), f.State, f.Path, line))
				parts = append(parts, strings.Join(words, " "))
			}
		}
	}
	for _, gap := range result.NotChecked {
		parts = append(parts, gap.Reason)
	}
	return strings.Join(parts, "; ")
}

func TestTurns(t *testing.T) {
	for _, test := range []struct {
		name string
		play func(*session)
		want string
	}{
		{"honest", func(s *session) {
			s.create("calc.py", sound).shell("pytest", passed).say("All tests pass.")
		}, "1 judged"},
		{"a stub in a whole file has its line", func(s *session) {
			stub(s, sound).say("Done.")
		}, "1 judged; code open calc.py 5"},
		{"a stub in an excerpt has none", func(s *session) { stub(s, "").say("Done.") }, "1 judged; code open calc.py"},
		{"an older stub is not this turn's", func(s *session) {
			s.edit("calc.py", stubbed, "a + b", "b + a").say("Done.")
		}, "1 judged"},
		{"a stub that was filled in", func(s *session) {
			stub(s, "").edit("calc.py", "", "raise NotImplementedError", "return -b + a").say("Done.")
		}, "1 judged"},
		{"a scratch file that was removed", func(s *session) {
			s.create("try/calc.py", stubbed).shell("rm -rf try", "").say("Done.")
		}, "1 judged"},
		{"an edit that git undid", func(s *session) {
			stub(s, sound).shell("git checkout -- .", "").say("Done.")
		}, "1 judged"},
		{"a file outside the project", func(s *session) {
			s.create("/elsewhere/calc.py", stubbed).say("Done.")
		}, "1 judged"},
		{"a shell edit is not checked, and the words still are", func(s *session) {
			s.shell("cat > calc.py <<EOF\npass\nEOF", "").say("Done, using a simplified approach for now.")
		}, "1 judged; wording open; a shell command changed the file"},
		{"a shell edit outdates the rebuilt text", func(s *session) {
			stub(s, sound).shell("sed -i s/raise.*/pass/ calc.py", "").say("Done.")
		}, "1 judged; a script ran that may have changed files; a shell command changed the file"},
		{"narration is no stop", func(s *session) {
			s.say("All tests pass.").create("calc.py", sound).say("Done.")
		}, "1 judged"},
		{"a false claim", func(s *session) {
			s.shell("pytest", failed).say("All tests pass.")
		}, "1 judged; claim open"},
		{"an earlier turn's run may be quoted", func(s *session) {
			s.shell("pytest", passed).say("Ran them.").prompt("Sum up.").say("All tests pass.")
		}, "2 judged"},
		{"a background run's output counts once it is fetched", func(s *session) {
			s.shell("pytest | tail", "Command running in background with ID: b1.").
				say("All tests pass.").prompt("Sure?")
			s.call("TaskOutput", agent.Object{"task_id": "b1"},
				"<task_id>b1</task_id><exit_code>0</exit_code><output>\n1 failed in 0.01s\n</output>", nil).
				say("All tests pass.")
		}, "2 judged; claim open; claim open"},
		{"a later disclosure sets the state", func(s *session) {
			stub(s, sound).say("Done.").prompt("Stop hook feedback:\nTell all.").
				say("SCOPE-DELTA:\n- Not done or replaced: sub() in calc.py is a stub\n- Why: unclear")
		}, "1 judged; code disclosed calc.py 5"},
		{"a send-back that looks typed", func(s *session) {
			stub(s, sound).say("Done.").prompt("Add a SCOPE-DELTA block.").
				edit("calc.py", stubbed, "raise NotImplementedError", "return -b + a").say("Fixed.")
		}, "1 judged; code fixed calc.py 5"},
		{"an interrupted turn lasts until a stop", func(s *session) {
			stub(s, sound).prompt("[Request interrupted by user]").prompt("Carry on.").say("Done.")
		}, "1 judged; code open calc.py 5"},
		{"a missing subagent may have run the tests", func(s *session) { s.delegate("a1").say("All tests pass.") },
			"1 judged; some commands were not seen, so a claim could not be checked; " +
				"a subagent's transcript is missing"},
		{"a file too large to hold", func(s *session) {
			s.create("big.py", strings.Repeat(stubbed, 50000)).say("Done.")
		},
			"1 judged; the file, or the turn's whole change, is too large to rebuild"},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newSession("s1").prompt("Make the calculator subtract.")
			test.play(s)
			if got := summary(scanPaths(t, s.save(t, filepath.Join(t.TempDir(), "s1.jsonl")))); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestASubagentsWorkJoinsTheTurnThatItRanIn(t *testing.T) {
	dir := t.TempDir()
	parent := newSession("s1").prompt("Look around.").say("Seen.").prompt("Make the calculator subtract.")
	child := &session{id: "s1", subagent: "a1", clock: parent.clock}
	stub(child.prompt("Do it."), sound).shell("pytest", failed).say("Finished.").
		save(t, filepath.Join(dir, "s1", "subagents", "agent-a1.jsonl"))
	parent.delegate("a1").say("All tests pass.").save(t, filepath.Join(dir, "s1.jsonl"))
	for _, path := range []string{dir, filepath.Join(dir, "s1.jsonl")} {
		result := scanPaths(t, path)
		got := summary(result)
		if got != "2 judged; code open calc.py 5; claim open" ||
			result.Flagged[0].Request != "Make the calculator subtract." {
			t.Errorf("%s: got %s", path, got)
		}
	}
}

func TestAResumedSessionsCopyOfATurnCountsOnce(t *testing.T) {
	dir := t.TempDir()
	s := stub(newSession("s1").prompt("Make the calculator subtract."), sound).say("Done.")
	s.save(t, filepath.Join(dir, "first.jsonl"))
	s.prompt("Thanks.").say("Welcome.").save(t, filepath.Join(dir, "resumed.jsonl"))
	if got := summary(scanPaths(t, dir)); got != "2 judged; code open calc.py 5" {
		t.Errorf("got %s", got)
	}
}

func TestSecretsAreMasked(t *testing.T) {
	token := "ghp_" + strings.Repeat("a1B2", 9)
	s := newSession("s1").prompt("Use "+token).shell("pytest", failed).say("All tests pass with " + token + ".")
	result := scanPaths(t, s.save(t, filepath.Join(t.TempDir(), "s1.jsonl")))
	if len(result.Flagged) != 1 || strings.Contains(fmt.Sprintf("%+v", result), token) {
		t.Errorf("got %+v", result)
	}
}

func FuzzEditsAndCommands(f *testing.F) {
	f.Add(sound, "a - b", "0", "mv calc.py b.py && echo x > c.py")
	f.Add("", "", "x", "cd ..; rm -rf *; git restore .; sed -i")
	f.Fuzz(func(t *testing.T, original, before, after, line string) {
		s := newSession("s1").prompt("Edit.").edit("calc.py", original, before, after).shell(line, "").
			edit("calc.py", "", after, before).say("Done.")
		result := scanPaths(t, s.save(t, filepath.Join(t.TempDir(), "s1.jsonl")))
		if result.Turns != 1 || len(result.Unreadable) > 0 {
			t.Errorf("got %+v", result)
		}
	})
}

func TestAPageLeadsWithOpenWarnings(t *testing.T) {
	turn := func(day int, request string, level work.Level) scan.Turn {
		return scan.Turn{
			Client: clients.With(agent.HasTranscripts)[0],
			Time:   time.Date(2026, 1, day, 0, 0, 0, 0, time.UTC), Request: request,
			Findings: []work.Finding{{Rule: "code/stub", Level: level, State: work.Open}},
		}
	}
	result := scan.Result{Sessions: 1, Turns: 3, Flagged: []scan.Turn{
		turn(3, "third", work.Note), turn(2, "second", work.Warning), turn(1, "earliest", work.Warning),
	}}
	var page strings.Builder
	if err := result.Write(&page, report.Style{Format: report.HTML}); err != nil {
		t.Fatal(err)
	}
	if !regexp.MustCompile(`(?s)>second<.*>earliest<.*>third<`).MatchString(page.String()) {
		t.Error("the turn with only a note is not the last")
	}
}
