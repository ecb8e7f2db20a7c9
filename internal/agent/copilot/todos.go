package copilot

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/work"
)

// sqlTool is how the agent keeps its task list: as the rows of a table named todos.
const sqlTool = "sql"

// sqlToken matches a comment, a string, a word or any other character.
var sqlToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`--.*|(?s:/\*.*?\*/)|'(?:[^']|'')*'|"[^"]*"|\w+|\S`)
})

// progressOf reads a call that succeeded. It follows the statements that name their rows by id. Any other change to
// the table loses the list, since an item that seems open and is not would be a false alarm.
func progressOf(tool string, input gjson.Result) *agent.Progress {
	if tool != sqlTool {
		return nil
	}
	var steps []agent.Progress
	for _, words := range statementsIn(input.Get("query").Str) {
		items, isRead := readStatement(words)
		if !isRead {
			steps = append(steps, agent.Progress{Lost: true})
		}
		for _, item := range items {
			steps = append(steps, agent.Progress{Item: item})
		}
	}
	if steps == nil {
		return nil
	}
	return &agent.Progress{Steps: steps}
}

// statement is the tokens of one SQL statement. Words are in lower case, and strings keep their quotes.
type statement []string

func statementsIn(query string) []statement {
	statements := []statement{nil}
	for _, token := range sqlToken().FindAllString(query, -1) {
		last := &statements[len(statements)-1]
		switch {
		case token == ";":
			statements = append(statements, nil)
		case strings.HasPrefix(token, "--"), strings.HasPrefix(token, "/*"):
		case token == `"todos"`:
			*last = append(*last, "todos")
		case isString(token):
			*last = append(*last, token)
		default:
			*last = append(*last, strings.ToLower(token))
		}
	}
	return statements
}

func isString(token string) bool { return len(token) > 1 && strings.ContainsAny(token[:1], `'"`) }

// cut parts a statement at the first place where some words stand together.
func (s statement) cut(words ...string) (before, after statement, found bool) {
	for i := range len(s) - len(words) + 1 {
		if slices.Equal([]string(s[i:i+len(words)]), words) {
			return s[:i], s[i+len(words):], true
		}
	}
	return s, nil, false
}

// list parts a statement at the commas that stand outside parentheses, and takes the outermost parentheses away.
func (s statement) list() []statement {
	parts := []statement{nil}
	depth := 0
	for _, token := range s {
		if token == ")" {
			depth--
		}
		if depth > 0 || !strings.Contains("(),", token) {
			parts[len(parts)-1] = append(parts[len(parts)-1], token)
		}
		if token == "(" {
			depth++
		}
		if token == "," && depth == 0 {
			parts = append(parts, nil)
		}
	}
	return parts
}

// literal returns the value of an expression that is one string or one number, and otherwise "".
func (s statement) literal() string {
	switch {
	case len(s) != 1:
		return ""
	case isString(s[0]):
		return strings.ReplaceAll(s[0][1:len(s[0])-1], "''", "'")
	case strings.Trim(s[0], "0123456789") == "":
		return s[0]
	}
	return ""
}

// readStatement returns the items that a statement adds or changes, and whether that is all that it does to the list.
func readStatement(words statement) (items []work.Task, isRead bool) {
	if _, rest, found := words.cut("into", "todos"); found {
		return readInsert(rest)
	}
	if _, rest, found := words.cut("update", "todos", "set"); found {
		return readUpdate(rest)
	}
	if _, rest, found := words.cut("delete", "from", "todos"); found {
		return rowsNamed(rest, work.Task{Status: work.TaskDropped})
	}
	changes := slices.ContainsFunc(words, func(word string) bool {
		return word == "update" || word == "delete" || word == "drop"
	})
	return nil, !changes || !slices.Contains(words, "todos")
}

func readInsert(words statement) (items []work.Task, isRead bool) {
	header, rows, hasValues := words.cut("values")
	if !hasValues || slices.Contains(rows, "conflict") {
		return nil, false
	}
	columns := header.list()[0].list()
	for _, row := range rows.list() {
		item := work.Task{Status: work.TaskPending}
		values := row.list()
		if len(values) != len(columns) {
			return nil, false
		}
		for i, column := range columns {
			if !assign(&item, strings.Join(column, ""), values[i]) {
				return nil, false
			}
		}
		items = append(items, item)
	}
	return items, true
}

func readUpdate(words statement) (items []work.Task, isRead bool) {
	assignments, _, _ := words.cut("where")
	var item work.Task
	for _, assignment := range assignments.list() {
		column, value, _ := assignment.cut("=")
		if !assign(&item, strings.Join(column, ""), value) || item.ID != "" {
			return nil, false
		}
	}
	return rowsNamed(words[len(assignments):], item)
}

// assign gives an item a column's value, and reports false if that is needed and cannot be read.
func assign(item *work.Task, column string, value statement) bool {
	text := value.literal()
	switch column {
	case "id":
		item.ID = text
	case "title":
		item.Text = text
	case "status":
		item.Status = agent.TaskStatusOf(strings.Replace(text, "done", "completed", 1))
	default:
		return true
	}
	return text != ""
}

// rowsNamed applies a change to each row of a clause such as: where id in ('a', 'b').
func rowsNamed(clause statement, change work.Task) (items []work.Task, isRead bool) {
	if len(clause) < 4 || clause[1] != "id" {
		return nil, false
	}
	if operator := clause[2]; operator != "=" && operator != "in" {
		return nil, false
	}
	for _, id := range clause[3:].list()[0].list() {
		if change.ID = id.literal(); change.ID == "" {
			return nil, false
		}
		items = append(items, change)
	}
	return items, true
}
