package snapshot

import (
	"sync"
	"sync/atomic"
	"time"

	"onscope/internal/text/locale"
)

const progressInterval = 250 * time.Millisecond

// Progress is how far a run has come.
type Progress struct {
	// Found counts the entries seen so far.
	Found int64
	// Read of Total bytes have been hashed. Total is 0 until the walk is over.
	Read, Total int64
}

// Message says it in one line.
func (p Progress) Message() locale.Message {
	if p.Total == 0 {
		return listing.With(p.Found)
	}
	return reading.With(p.Read>>20, p.Total>>20)
}

// meter counts the work done, and reports it at intervals.
type meter struct {
	found, read, total atomic.Int64

	done     chan struct{}
	reporter sync.WaitGroup
}

func startMeter(report func(Progress)) *meter {
	m := &meter{done: make(chan struct{})}
	if report == nil {
		return m
	}
	m.reporter.Go(func() {
		for {
			select {
			case <-m.done:
				return
			case <-time.After(progressInterval):
				report(Progress{Found: m.found.Load(), Read: m.read.Load(), Total: m.total.Load()})
			}
		}
	})
	return m
}

// stop returns once no more reports can come.
func (m *meter) stop() {
	close(m.done)
	m.reporter.Wait()
}
