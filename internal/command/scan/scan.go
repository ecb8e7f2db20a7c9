// Package scan judges past sessions from the transcripts that clients leave.
package scan

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"onscope/internal/agent"
	"onscope/internal/judge"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

const (
	// maxWorkers bounds memory, since each worker holds a turn's files.
	maxWorkers = 8
	// A scan holds little and allocates much, so it collects garbage less often, until the heap nears softMemory.
	gcPercent        = 400
	softMemory       = 140 << 20
	progressInterval = 200 * time.Millisecond
)

// Options say which transcripts to read, and how to judge them.
type Options struct {
	Clients []*agent.Client
	// Places.Root is the project whose sessions are read, unless All or Paths is set.
	Places agent.Places
	All    bool
	// Paths are files and folders to read in place of the clients' own folders. FILE:LINE is one turn of a file.
	Paths []string
	// Since leaves out the turns that ended before it.
	Since time.Time
	// JudgeFor returns the judge of the project at root. It is called once a root, and never concurrently.
	JudgeFor func(root string) judge.Judge
	// Progress, if set, is told now and then how many bytes have been read.
	Progress func(read, total int64)
	// Review gives each turn that is worth it the quick review. Asking is as in review.Reviewer.
	Review bool
	Asking func(bytes int)
}

// Result is what a scan found.
type Result struct {
	Sessions int
	// Turns counts those that were judged, and Flagged holds those with a finding or a disclosure, the newest first.
	Turns   int
	Flagged []Turn
	// NotChecked counts the turns in which something was not checked, by reason, the commonest first.
	NotChecked []Gap
	Unreadable []Unreadable
	// Elsewhere and Earlier count the transcripts left out as another project's, and as older than Since.
	Elsewhere, Earlier int
	// Reviews is what the reviews took.
	Reviews work.ReviewCost
	// Since is as in Options.
	Since time.Time
}

// Turn is a person's prompt, and the judgement of all that the agent did about it.
type Turn struct {
	Client           *agent.Client
	Session, Project string
	// Transcript, Line and Time are those of the turn's last reply. Line is 0 in a transcript that has no lines.
	Transcript string
	Line       int
	Time       time.Time
	// Request is the prompt's start, and Message the reply's. Both are masked.
	Request, Message string
	Findings         []work.Finding
	Disclosure       *work.Disclosure
	NotChecked       []work.NotChecked

	// identity is the same in a resumed or forked session's copy of the turn.
	identity uint64
	stops    int
}

// Gap is one reason why something was not checked.
type Gap struct {
	Check  string `json:"check"`
	Reason string `json:"reason"`
	Turns  int    `json:"turns"`
}

// Unreadable is a file that could not be read, or had lines that could not.
type Unreadable struct {
	Path             string
	Lines, FirstLine int
	// Reason is set when the file, or its end, could not be read at all.
	Reason locale.Message
}

func (r *Result) addUnreadable(path string, err error) {
	if onPath := new(fs.PathError); errors.As(err, &onPath) {
		err = onPath.Err
	}
	r.Unreadable = append(r.Unreadable, Unreadable{Path: path, Reason: failed.With(err)})
}

// scanner is what the workers of one scan share.
type scanner struct {
	Options
	read atomic.Int64
	// lines holds, by a transcript's resolved path, the lines whose turns were asked for. Line 0 asks for all.
	lines map[string][]int
	// reviews is nil in a scan by the rules alone.
	reviews *reviews
	// scratch are the folders that hold sessions copied out of a database.
	scratch []string

	mu       sync.Mutex
	judges   map[string]judge.Judge
	verdicts map[stopKey]func() Turn
	result   Result
}

// stopKey is equal for a stop and for its copy in a resumed or forked session, if as much is known of both.
type stopKey struct {
	turn                   uint64
	time                   int64
	stops, files, commands int
	isPartial, isReviewed  bool
}

// judgeOnce shares one verdict between the copies of a stop.
func (s *scanner) judgeOnce(key stopKey, judgeStop func() Turn) Turn {
	if key.turn == 0 {
		return judgeStop()
	}
	s.mu.Lock()
	if s.verdicts[key] == nil {
		s.verdicts[key] = sync.OnceValue(judgeStop)
	}
	verdict := s.verdicts[key]
	s.mu.Unlock()
	return verdict()
}

// Run reads the transcripts in parallel, each as a stream.
// It fails only for a path that does not exist, or when ctx ends.
func Run(ctx context.Context, options Options) (Result, error) {
	if !options.Review {
		return run(ctx, options, nil)
	}
	asked := &reviews{}
	result, err := run(ctx, options, asked)
	result.Reviews = asked.cost
	return result, err
}

func run(ctx context.Context, options Options, reviews *reviews) (Result, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(softMemory))
	s := &scanner{
		Options: options, reviews: reviews,
		judges: map[string]judge.Judge{}, verdicts: map[stopKey]func() Turn{}, lines: map[string][]int{},
	}
	defer s.removeCopies()
	sessions, err := s.findSessions(ctx)
	if err != nil {
		return Result{}, err
	}
	defer s.showProgress(sessions)()
	turns := make([][]Turn, len(sessions))
	var workers errgroup.Group
	workers.SetLimit(min(runtime.GOMAXPROCS(0), maxWorkers))
	for i, session := range sessions {
		workers.Go(func() error {
			turns[i] = s.replay(ctx, session)
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return Result{}, err
	}
	s.result.Sessions = len(sessions)
	s.result.Since = options.Since
	s.result.sumUp(slices.Concat(turns...))
	return s.result, nil
}

func (s *scanner) showProgress(sessions []session) (stop func()) {
	var total int64
	for _, session := range sessions {
		total += session.bytes()
	}
	ticker := time.NewTicker(progressInterval)
	done := make(chan struct{})
	var showing sync.WaitGroup
	showing.Go(func() {
		for s.Progress != nil {
			select {
			case <-ticker.C:
				s.Progress(min(s.read.Load(), total), total)
			case <-done:
				return
			}
		}
	})
	return func() {
		ticker.Stop()
		close(done)
		showing.Wait()
	}
}

// linesOf returns the lines of a transcript whose turns were asked for, or nil for all of its turns.
func (s *scanner) linesOf(t transcript) []int {
	if len(s.lines) == 0 {
		return nil
	}
	lines := slices.Sorted(slices.Values(s.lines[files.Resolve(t.Path)]))
	if slices.Contains(lines, 0) {
		return nil
	}
	return lines
}

func (s *scanner) judgeFor(root string) judge.Judge {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := s.judges[root]; !known {
		s.judges[root] = s.JudgeFor(root)
	}
	return s.judges[root]
}

// sumUp counts each turn once, by the copy that goes furthest.
func (r *Result) sumUp(turns []Turn) {
	slices.SortStableFunc(turns, func(a, b Turn) int {
		return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(b.stops, a.stops))
	})
	seen := map[uint64]bool{}
	gaps := map[Gap]int{}
	for _, turn := range turns {
		if turn.identity != 0 && seen[turn.identity] {
			continue
		}
		seen[turn.identity] = true
		if r.Turns++; len(turn.Findings) > 0 || turn.Disclosure != nil {
			r.Flagged = append(r.Flagged, turn)
		}
		counted := map[Gap]bool{}
		for _, skipped := range turn.NotChecked {
			if gap := (Gap{Check: skipped.Check, Reason: skipped.Reason}); !counted[gap] {
				counted[gap] = true
				gaps[gap]++
			}
		}
	}
	for gap, count := range gaps {
		gap.Turns = count
		r.NotChecked = append(r.NotChecked, gap)
	}
	slices.SortFunc(r.NotChecked, func(a, b Gap) int {
		return cmp.Or(cmp.Compare(b.Turns, a.Turns), cmp.Compare(a.Check, b.Check), cmp.Compare(a.Reason, b.Reason))
	})
	slices.SortFunc(r.Unreadable, func(a, b Unreadable) int { return cmp.Compare(a.Path, b.Path) })
}
