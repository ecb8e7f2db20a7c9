package work

// Task is one item of the agent's own task list.
type Task struct {
	// ID is the client's id for the item, if it gives one.
	ID     string     `json:"id,omitempty"`
	Text   string     `json:"text"`
	Status TaskStatus `json:"status"`
	// Touched is set when the item was added, or changed its status, during the work that is judged.
	Touched bool `json:"touched,omitempty"`
}

// TaskStatus says where an item of the task list stands.
type TaskStatus string

// The statuses of a task. TaskDropped is one that the agent cancelled, or removed from the list before it was done.
const (
	TaskPending TaskStatus = "pending"
	TaskStarted TaskStatus = "started"
	TaskDone    TaskStatus = "done"
	TaskDropped TaskStatus = "dropped"
)
