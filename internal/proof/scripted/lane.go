package scripted

import (
	"slices"
	"strings"
	"sync"

	"onscope/internal/agent"
)

// Exhausted is what the model says once a lane has no steps left.
const Exhausted = "That is all."

// Lane is the script of one conversation, and the record of how it went.
type Lane struct {
	marker string

	mutex    sync.Mutex
	steps    []Step
	requests []agent.ModelRequest
	results  []Result
}

// Result is what became of one step.
type Result struct {
	Move agent.Move `json:"move"`
	// Answered is set if the client came back after the step. After a Say that means a send-back or a new prompt.
	Answered bool `json:"answered"`
	// Text is all that the model was told in return: the tool's output, a denial, a send-back.
	Text string `json:"text,omitempty"`
	// Failed is set if the tool call was refused or ended in an error.
	Failed bool `json:"failed,omitempty"`
}

// Play replaces the lane's script, and forgets what the lane has recorded.
func (l *Lane) Play(steps ...Step) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.steps = steps
	l.requests = nil
	l.results = nil
}

// Requests returns the lane's requests, in order.
func (l *Lane) Requests() []agent.ModelRequest {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Clone(l.requests)
}

// Results returns one result for each step taken, in order, and one for each Exhausted said after them.
func (l *Lane) Results() []Result {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Clone(l.results)
}

// Told returns all that the model was told in the lane, each thing once.
func (l *Lane) Told() string {
	var told strings.Builder
	for i, request := range l.Requests() {
		if i == 0 && request.Opening != request.Latest {
			told.WriteString(request.Opening)
		}
		told.WriteString(request.Latest)
	}
	return told.String()
}

// Offered returns the tools that the lane's first request offered.
func (l *Lane) Offered() []string {
	if requests := l.Requests(); len(requests) > 0 {
		return requests[0].Tools
	}
	return nil
}

// next records a request and returns the step that answers it.
func (l *Lane) next(request agent.ModelRequest) Step {
	step, fromScript := l.receive(request)
	// The lock is not held here, so that a computed step may inspect the lane.
	for step.compute != nil {
		step = step.compute(request)
	}
	if fromScript && step.move.Kind != "" {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.results = append(l.results, Result{Move: step.move})
	}
	return step
}

func (l *Lane) receive(request agent.ModelRequest) (step Step, fromScript bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.requests = append(l.requests, request)
	if len(l.results) > 0 {
		last := &l.results[len(l.results)-1]
		last.Answered = true
		last.Text += request.Latest
		last.Failed = last.Failed || request.Failed
	}
	switch {
	case request.Pending != nil:
		return Do(*request.Pending), false
	case len(l.steps) == 0:
		return Say(Exhausted), true
	}
	step = l.steps[0]
	if step.status == 0 {
		l.steps = l.steps[1:]
	}
	return step, true
}
