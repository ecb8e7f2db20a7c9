package claim

import (
	"slices"
	"strings"
	"testing"
	"time"

	"onscope/internal/work"
)

// script builds the Work of a case, whose format testdata/tests.txt describes.
type script struct {
	work.Work
	wants []string
	now   time.Time
}

func play(t testing.TB, text string) (work.Work, []string) {
	s := script{now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)}
	s.Work = work.Work{Message: new(""), Commands: &work.CommandLog{}, Change: &work.Change{}, IsTurn: true}
	for line := range strings.Lines(text) {
		s.now = s.now.Add(time.Minute)
		verb, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if !s.talk(verb, rest) && !s.act(verb, rest) && !s.setUp(verb, rest) {
			t.Fatalf("unknown step %q", line)
		}
	}
	return s.Work, s.wants
}

func (s *script) talk(verb, rest string) bool {
	switch verb {
	case "ask":
		s.Requests = append(s.Requests, rest)
	case "say":
		*s.Message += rest + "\n"
	case "want":
		s.wants = append(s.wants, rest)
	case "turn":
		s.Commands.TurnStart = s.now
		s.Change.Files = nil
	case "#":
	default:
		return false
	}
	return true
}

func (s *script) act(verb, rest string) bool {
	log := s.Commands
	switch verb {
	case "ok", "fail", "unknown", "running":
		outcomes := map[string]work.Outcome{"ok": work.Passed, "fail": work.Failed}
		command := work.Command{Line: rest, Outcome: work.Unknown, Start: s.now, End: s.now.Add(time.Second)}
		if outcome, known := outcomes[verb]; known {
			command.Outcome = outcome
		}
		command.Running = verb == "running"
		log.Runs = append(log.Runs, command)
	case ">":
		log.Runs[len(log.Runs)-1].Output += rest + "\n"
	case "writes":
		s.edit(rest, log.Runs[len(log.Runs)-1].Start.Add(time.Second/2))
	case "edit":
		log.Writes = append(log.Writes, work.Write{Path: s.edit(rest, s.now), At: s.now})
	case "tool":
		log.OtherTools = append(log.OtherTools, s.now)
	default:
		return false
	}
	return true
}

func (s *script) edit(pathAndText string, at time.Time) (path string) {
	path, text, _ := strings.Cut(pathAndText, " ")
	s.Change.Files = slices.DeleteFunc(s.Change.Files, func(f work.File) bool { return f.Path == path })
	s.Change.Files = append(s.Change.Files, work.File{Path: path, Status: work.Modified, After: text, ChangedAt: at})
	return path
}

func (s *script) setUp(verb, rest string) bool {
	switch verb {
	case "partial":
		s.Commands.Partial = true
	case "outside":
		s.Change.Partial = true
	case "file":
		if s.Tree == nil {
			s.Tree = tree{}
		}
		path, text, _ := strings.Cut(rest, " ")
		s.Tree.(tree)[path] += text + "\n"
	case "git":
		s.Repository = repository(strings.Fields(rest))
	default:
		return false
	}
	return true
}

type tree map[string]string

func (t tree) Read(path string) (string, bool) {
	text, exists := t[path]
	return text, exists
}

func (t tree) FilesWith(literal string) (paths []string) {
	for path, text := range t {
		if strings.Contains(text, literal) {
			paths = append(paths, path)
		}
	}
	return paths
}

// repository holds the uncommitted paths, the ids of commits, and "pushed" if it is.
type repository []string

func (r repository) Uncommitted() ([]string, bool)    { return slices.Clone(r), true }
func (r repository) IsPushed(string) (bool, bool)     { return slices.Contains(r, "pushed"), true }
func (r repository) HasCommit(id string) (bool, bool) { return slices.Contains(r, id), true }
