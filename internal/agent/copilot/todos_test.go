package copilot

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/work"
)

const twoTodos = `-- The plan; in order.
INSERT INTO todos (id, title, description) VALUES
  ('a', 'Adding it''s', 'One; (two), three'), ('b', 'Testing', upper('x', 1));
INSERT INTO todo_deps (todo_id, depends_on) VALUES ('b', 'a');`

func listAfter(queries ...string) string {
	var conversation agent.Conversation
	for _, query := range queries {
		if progress := progressOf(sqlTool, gjson.ParseBytes(agent.MustJSON(agent.Object{"query": query}))); progress != nil {
			conversation.AddProgress(*progress, false)
		}
	}
	words := map[work.TaskStatus]string{
		work.TaskPending: "open", work.TaskStarted: "started", work.TaskDone: "done", work.TaskDropped: "dropped",
	}
	var items []string
	for _, task := range conversation.Tasks {
		items = append(items, fmt.Sprint(task.Text, ": ", words[task.Status]))
	}
	return strings.Join(items, ", ")
}

func TestTheTaskListFollowsStatementsThatNameTheirRows(t *testing.T) {
	for query, want := range map[string]string{
		`SELECT * FROM todos WHERE status = 'pending'`:       "Adding it's: open, Testing: open",
		`UPDATE notes SET status = 'done'`:                   "Adding it's: open, Testing: open",
		`update TODOS set status='in_progress' where id='a'`: "Adding it's: started, Testing: open",
		`UPDATE todos SET status = 'done', updated_at = datetime('now') WHERE id IN ('a', 'b');`: "Adding it's: done, " +
			"Testing: done",
		`UPDATE todos SET status = 'blocked' WHERE id = 'a'; DELETE FROM todos WHERE id = 'b'`: "Adding it's: open, " +
			"Testing: dropped",
		`INSERT OR REPLACE INTO todos (id, title, status) VALUES ('b', 'Linting', 'done')`: "Adding it's: open, " +
			"Linting: done",
	} {
		if got := listAfter(twoTodos, query); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", query, got, want)
		}
	}
}

func TestAnyOtherChangeLosesTheTaskList(t *testing.T) {
	for _, query := range []string{
		`UPDATE todos SET status = 'done'`,
		`UPDATE todos SET status = 'done' WHERE status = 'pending'`,
		`UPDATE todos SET status = 'done' WHERE id = 'a' OR id = 'b'`,
		`UPDATE todos SET status = 'done' WHERE id IN (SELECT todo_id FROM todo_deps)`,
		`UPDATE todos SET status = CASE id WHEN 'a' THEN 'done' END WHERE id = 'a'`,
		`UPDATE OR IGNORE todos SET status = 'done' WHERE id = 'a'`,
		`UPDATE "todos" SET status = 'done'`,
		`DELETE FROM todos`,
		`INSERT INTO todos VALUES ('a', 'Adding', '', 'done', 0, 0)`,
		`DROP TABLE todos`,
	} {
		if got := listAfter(twoTodos, query); got != "" {
			t.Errorf("%s left %s", query, got)
		}
	}
}

func FuzzTheTaskList(f *testing.F) {
	f.Add(twoTodos + "UPDATE todos SET status = 'done' WHERE id IN ('a')")
	f.Fuzz(func(t *testing.T, query string) {
		if got := listAfter(query); got != "" && !strings.Contains(strings.ToLower(query), "todos") {
			t.Errorf("a task came from nowhere: %s", got)
		}
	})
}
