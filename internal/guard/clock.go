package guard

import "time"

// clock keeps the deadlines of one hook call.
type clock struct {
	started time.Time
	limit   time.Duration
	// judging fires early enough that what has been judged by then can still be saved and reported.
	judging *time.Timer
	overdue *time.Timer
}

func startClock(limit time.Duration, overdue func()) *clock {
	return &clock{
		started: time.Now(),
		limit:   limit,
		judging: time.NewTimer(judgingShare(limit)),
		overdue: time.AfterFunc(limit, overdue),
	}
}

func judgingShare(limit time.Duration) time.Duration { return limit * 4 / 5 }

// extend starts the limit afresh after a wait that is allowed to take some time.
func (c *clock) extend(wait time.Duration) {
	c.judging.Reset(wait + judgingShare(c.limit))
	c.overdue.Reset(wait + c.limit)
}

func (c *clock) stop() {
	c.judging.Stop()
	c.overdue.Stop()
}
