package session_test

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"onscope/internal/evidence/change"
	"onscope/internal/guard/session"
	"onscope/internal/work"
)

var start = time.Now().Add(-time.Hour).Truncate(time.Second)

func at(minute int) time.Time { return start.Add(time.Duration(minute) * time.Minute) }

func logOf(t *testing.T, s session.Session, calls ...session.Call) session.CallLog {
	t.Helper()
	for _, call := range calls {
		if err := s.Calls().Append(call); err != nil {
			t.Fatal(err)
		}
	}
	return s.Calls()
}

func TestResultsArePairedWithTheirCalls(t *testing.T) {
	log := logOf(t, session.Open(t.TempDir(), "client", "a"),
		session.Call{ID: "1", Time: at(1), Command: "make"},
		session.Call{ID: "1", Time: at(2), Command: "make -s", Ended: true, Outcome: work.Failed},
		// A client without call ids uses the same one again.
		session.Call{ID: "1", Time: at(3), Command: "serve"},
		session.Call{ID: "1", Time: at(4), Ended: true, Running: true},
		session.Call{ID: "a subagent", Time: at(5), Ended: true},
		session.Call{ID: "1", Time: at(6), Ended: true, Outcome: work.Passed},
	)
	want := []work.Command{
		{Line: "make -s", Outcome: work.Failed, Start: at(1), End: at(2)},
		{Line: "serve", Outcome: work.Passed, Start: at(3), End: at(6)},
	}
	if diff := cmp.Diff(want, log.Commands(start).Runs, cmpopts.IgnoreTypes(&work.Memo{})); diff != "" {
		t.Error(diff)
	}
}

func TestALineCutShortCostsOnlyItself(t *testing.T) {
	s := session.Open(t.TempDir(), "client", "a")
	log := logOf(t, s, session.Call{ID: "1", Command: "lost"})
	if err := os.Truncate(s.Path("calls.jsonl"), log.Size()-3); err != nil {
		t.Fatal(err)
	}
	got := logOf(t, s, session.Call{ID: "2", Command: "kept"}).Commands(start)
	if !got.Partial || len(got.Runs) != 1 || got.Runs[0].Line != "kept" {
		t.Errorf("got %+v", got)
	}
}

func TestTrimKeepsTheNewestCallsWhole(t *testing.T) {
	s := session.Open(t.TempDir(), "client", "a")
	for _, id := range []string{"1", "2", "3", "4"} {
		logOf(t, s, session.Call{ID: id, Command: id + strings.Repeat(" ", 700<<10)})
	}
	if err := s.Calls().Trim(); err != nil {
		t.Fatal(err)
	}
	if spans, whole := s.Calls().Spans(); !whole || len(spans) != 1 || spans[0].Line[0] != '4' {
		t.Errorf("%d calls are left; whole: %v", len(spans), whole)
	}
}

func TestActivityLeavesOutWhatWasRefused(t *testing.T) {
	spans, _ := logOf(t, session.Open(t.TempDir(), "client", "a"),
		session.Call{ID: "earlier", Time: at(-1), Paths: []string{"/earlier"}, Ended: true},
		session.Call{ID: "refused", Time: at(1), Paths: []string{"/refused"}},
		session.Call{ID: "refused too", Time: at(2), Command: "rm -r build"},
		session.Call{ID: "written", Time: at(4), Paths: []string{"/written"}},
		session.Call{ID: "server", Time: at(5), Command: "serve", Ended: true, Running: true, Root: "/other"},
	).Spans()
	want := change.Activity{
		Written:    []string{"/written"},
		Busy:       []change.Command{{Interval: change.Interval{Start: at(5), End: at(9)}, Line: "serve"}},
		Unfinished: []change.Command{{Interval: change.Interval{Start: at(2), End: at(12)}, Line: "rm -r build"}},
		Entered:    []string{"/other"},
	}
	got := session.ActivityOf(spans, session.Period{Start: start, LastPrompt: at(3), End: at(9)})
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOthersWritesAreThoseOfOtherSessionsInThePeriod(t *testing.T) {
	stateDir := t.TempDir()
	own := logOf(t, session.Open(stateDir, "client", "a"), session.Call{ID: "1", Time: at(1), Paths: []string{"/own"}})
	logOf(t, session.Open(stateDir, "client", "b"),
		session.Call{ID: "1", Time: at(-1), Paths: []string{"/earlier"}},
		session.Call{ID: "2", Time: at(2), Paths: []string{"/theirs"}},
		session.Call{ID: "2", Time: at(3), Ended: true},
	)
	want := map[string]change.Interval{"/theirs": {Start: at(2), End: at(3)}}
	if diff := cmp.Diff(want, own.OthersWrites(stateDir, session.Period{Start: start})); diff != "" {
		t.Error(diff)
	}
}

func TestAMarkerOutlastsDamageToItsContents(t *testing.T) {
	s := session.Open(t.TempDir(), "client", "a")
	marker := s.TurnMarker()
	if err := marker.Set(work.Profile{Name: work.NoToolsProfile}, "turn"); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(s.Path("read-only/profile.json"), []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := marker.Profile(); err == nil || !marker.IsSet() || !marker.IsFor("turn") || marker.IsFor("another") {
		t.Errorf("the profile gave %v; set: %v", err, marker.IsSet())
	}
	if err := marker.Lift(); err != nil || marker.IsSet() {
		t.Errorf("the marker was not lifted: %v", err)
	}
}

func TestOverwriteLeavesNothingOfALongerValue(t *testing.T) {
	s := session.Open(t.TempDir(), "client", "a")
	var got string
	err := errors.Join(s.Save("note", "a long value"), s.Overwrite("note", "short"), s.Load("note", &got))
	if got != "short" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestOnlyOneHoldsTheLockOrAClaim(t *testing.T) {
	s := session.Open(t.TempDir(), "client", "../../an id that is a path")
	unlock, err := s.Lock(t.Context(), func() bool { return false })
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	if _, err := s.Lock(t.Context(), func() bool { return true }); !errors.Is(err, session.ErrGaveUp) {
		t.Errorf("a second holder got %v", err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Lock(ended, func() bool { return false }); !errors.Is(err, context.Canceled) {
		t.Errorf("a wait past its deadline got %v", err)
	}
	got := []bool{s.IsClaimed("key"), s.Claim("key"), s.Claim("key"), s.IsClaimed("key")}
	if !slices.Equal(got, []bool{false, true, false, true}) {
		t.Errorf("got %v", got)
	}
}
