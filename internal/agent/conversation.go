package agent

import (
	"cmp"
	"slices"
	"strings"

	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// Limits on what a Conversation remembers. Lengths are in characters.
const (
	maxPrompts      = 40
	maxPromptLength = 8_000
	maxPlanLength   = 40_000
)

// Progress is what one successful call tells of the agent's plan or its task list.
type Progress struct {
	// Plan is a plan that the person has just approved.
	Plan string
	// List, unless it is nil, takes the place of the whole task list.
	List []work.Task
	// Item adds the task with its ID, or changes it. A field that is empty stays as it was.
	Item work.Task
	// Steps are further changes, in order, of a call that made several.
	Steps []Progress
	// Lost is set by a change to the task list that could not be read. What was known of the list is then forgotten.
	Lost bool
}

// Conversation is what a session has said around the work that is judged. The hook keeps one between its calls,
// and scan builds one from a transcript, so that both give the rules the same.
type Conversation struct {
	// Earlier are the prompts of earlier pieces of work, and Prompts those of the present one.
	Earlier []string `json:"earlier,omitempty"`
	Prompts []string `json:"prompts,omitempty"`
	// Proposal is the agent's last message before Prompts, and LastMessage its latest.
	Proposal    string      `json:"proposal,omitempty"`
	LastMessage string      `json:"last_message,omitempty"`
	Plan        string      `json:"plan,omitempty"`
	Tasks       []work.Task `json:"tasks,omitempty"`
}

// BeginWork starts a new piece of work. A plan ends with the work that it was approved for, and the task list goes on.
func (c *Conversation) BeginWork() {
	c.Earlier = firstAndLatest(slices.Concat(c.Earlier, c.Prompts))
	c.Prompts = nil
	c.Proposal = c.LastMessage
	c.Plan = ""
	c.Tasks = carriedOver(c.Tasks)
}

// AddPrompt records what the person typed.
func (c *Conversation) AddPrompt(text string) {
	c.Prompts = firstAndLatest(append(c.Prompts, keep(text, maxPromptLength)))
}

// AddMessage records a message with which the agent stopped.
func (c *Conversation) AddMessage(text string) { c.LastMessage = keep(text, maxPlanLength) }

// AddProgress records an approved plan, or a change to the task list.
func (c *Conversation) AddProgress(progress Progress, bySubagent bool) {
	steps := progress.Steps
	if bySubagent {
		// A subagent's plans and lists are its own, but it may finish a task that its parent handed to it.
		progress = Progress{Item: work.Task{ID: progress.Item.ID, Status: progress.Item.Status}}
	}
	c.Plan = cmp.Or(keep(progress.Plan, maxPlanLength), c.Plan)
	if progress.List != nil {
		c.Tasks = withList(c.Tasks, progress.List)
	}
	if progress.Item.ID != "" {
		c.Tasks = withItem(c.Tasks, progress.Item)
	}
	if progress.Lost {
		c.Tasks = nil
	}
	for _, step := range steps {
		c.AddProgress(step, bySubagent)
	}
}

// Fill gives a piece of work its context.
func (c *Conversation) Fill(w *work.Work) {
	w.EarlierRequests = c.Earlier
	w.Proposal = c.Proposal
	w.Plan = c.Plan
	w.Tasks = c.Tasks
}

// firstAndLatest bounds a list of prompts. The first stays, since it usually states the task and its limits.
func firstAndLatest(prompts []string) []string {
	if len(prompts) <= maxPrompts {
		return prompts
	}
	return slices.Concat(prompts[:1], prompts[len(prompts)-maxPrompts+1:])
}

// keep copies a text, which may point into a transcript's buffer.
func keep(text string, length int) string { return strings.Clone(plain.Clip(text, length)) }
