package journal

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"io/fs"
	"iter"
	"slices"
	"strconv"
	"strings"

	"onscope/internal/work"
)

// entry is all that stays in memory of a record.
type entry struct {
	location
	// micros is the record's time. Nanoseconds would overflow for an export whose clock was centuries off.
	micros     int64
	turn       int32
	isSendBack bool
}

// digest stands in for a long key.
type digest [12]byte

func digestOf(parts ...string) digest {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return digest(sum[:])
}

// index orders records, and knows which belong to one turn.
type index struct {
	entries   []entry
	turnCount int32
	turns     map[digest]int32
	// exported finds a record that overlapping exports repeat.
	exported map[digest]int32
	// dismissedInCopy holds the findings that such a repeat says were dismissed.
	dismissedInCopy map[location][]int
	isSorted        bool
}

func (x *index) add(record Record, at location, isExport bool) {
	if x.turns == nil {
		x.turns = map[digest]int32{}
		x.exported = map[digest]int32{}
		x.dismissedInCopy = map[location][]int{}
	}
	if isExport && x.isRepeated(record) {
		return
	}
	x.entries = append(x.entries, entry{at, record.Time.UnixMicro(), x.turnOf(record), record.Kind == SendBack})
	x.isSorted = false
}

// turnOf numbers the turns. A record that names none stands alone.
func (x *index) turnOf(record Record) int32 {
	key := digestOf(record.Project, record.Session, record.Turn)
	if turn, known := x.turns[key]; known {
		return turn
	}
	if record.Turn != "" {
		x.turns[key] = x.turnCount
	}
	x.turnCount++
	return x.turnCount - 1
}

// isRepeated reports whether another export had the record. A finding stays dismissed if any copy says so.
func (x *index) isRepeated(record Record) bool {
	identity := []string{
		record.Time.UTC().String(), string(record.Kind), record.Project, record.Agent, record.Session, record.Turn,
		record.Tool, record.Target, record.Reason, strconv.Itoa(len(record.Findings)),
	}
	for _, finding := range record.Findings {
		identity = append(identity, finding.ID)
	}
	key := digestOf(identity...)
	first, repeated := x.exported[key]
	if !repeated {
		x.exported[key] = int32(len(x.entries))
		return false
	}
	for i, finding := range record.Findings {
		if at := x.entries[first].location; finding.State == work.Dismissed {
			x.dismissedInCopy[at] = append(x.dismissedInCopy[at], i)
		}
	}
	return true
}

// oldestFirst orders records by time, and a send-back before the outcome that bears the same time.
func (x *index) oldestFirst() []entry {
	if x.isSorted {
		return x.entries
	}
	// Only adding records needs these, and their places are about to change.
	x.turns = nil
	x.exported = nil
	rank := func(e entry) int {
		if e.isSendBack {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(x.entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.micros, b.micros), rank(a)-rank(b))
	})
	x.isSorted = true
	return x.entries
}

// Records yields every record, the newest first. Add all journals and exports before asking for it, or for Turns.
func (l *Log) Records() iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for _, e := range slices.Backward(l.oldestFirst()) {
			if record, found := l.record(e); found && !yield(record) {
				return
			}
		}
	}
}

// Turns yields what the records of each prompt add up to, the newest first.
func (l *Log) Turns() iter.Seq[Turn] {
	return func(yield func(Turn) bool) {
		entries := l.oldestFirst()
		// Each turn's records are chained from its first to its last.
		first := make([]int32, l.turnCount)
		next := make([]int32, len(entries))
		const none = -1
		for i := range first {
			first[i] = none
		}
		for i, e := range slices.Backward(entries) {
			next[i] = first[e.turn]
			first[e.turn] = int32(i)
		}
		for last, e := range slices.Backward(entries) {
			if next[last] != none {
				continue
			}
			var turn Turn
			for i := first[e.turn]; i != none; i = next[i] {
				if record, found := l.record(entries[i]); found {
					turn.add(record)
				}
			}
			if !turn.Time.IsZero() && !yield(turn) {
				return
			}
		}
	}
}

func (l *Log) record(e entry) (Record, bool) {
	record, err := l.load(e.location)
	if err != nil {
		// A day that expired since it was indexed is no loss.
		if !errors.Is(err, fs.ErrNotExist) && l.lost == nil {
			l.lost = unreadableFile.With(err)
		}
		return record, false
	}
	for i, finding := range record.Findings {
		isDismissed := l.IsDismissed != nil && l.IsDismissed(record.Project, finding.ID)
		if isDismissed || slices.Contains(l.dismissedInCopy[e.location], i) {
			record.Findings[i].State = work.Dismissed
		}
	}
	return record, true
}

// Err says why a record could not be read a second time, if one could not.
func (l *Log) Err() error { return l.lost }
