package opencode

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/read/jsonl"
	"onscope/internal/text/plain"
)

// The sessions are in SQLite, which the client's own `db` command reads for us.
const (
	// sessionsPerQuery bounds the client's memory, since it holds a whole result before it prints any.
	sessionsPerQuery = 100
	queryTimeout     = 2 * time.Minute
	// maxComplaint bounds, in bytes, what a message repeats of the client's own.
	maxComplaint = 300

	sessionsQuery = `select json_object('id', id, 'parentID', parent_id, 'directory', directory,
		'time', json_object('created', time_created, 'updated', time_updated)) as row from session`

	// messagesQuery gives a session's id and a message as `opencode export` has it, without the bulk that no rule
	// reads. A damaged row becomes null, where it would fail the whole query.
	messagesQuery = `select session_id || ' ' || json_object(
		'info', iif(json_valid(data), json_remove(data, '$.summary.diffs', '$.system'), null),
		'parts', (select json_group_array(json(slim)) from (
			select case
				when not json_valid(data) then null
				when data ->> 'type' not in ('text', 'tool', 'subtask') then '{}'
				else json_remove(data, '$.state.attachments', '$.state.metadata.output', '$.state.metadata.display',
					iif(data ->> 'tool' = 'bash', '$.none', '$.state.output'))
			end as slim from part where message_id = message.id order by id))
		) as row from message where session_id in (%s) order by session_id, time_created, id`
)

func databasePath(places agent.Places) string {
	file := cmp.Or(places.Getenv(databaseVariable), "opencode.db")
	if filepath.IsAbs(file) {
		return file
	}
	if dir := places.UserDir("XDG_DATA_HOME", filepath.Join(".local", "share")); dir != "" {
		return filepath.Join(dir, name, file)
	}
	return ""
}

func listSessions(ctx context.Context, database agent.OpenDatabase) ([]agent.StoredSession, error) {
	var sessions []agent.StoredSession
	parents := map[string]string{}
	err := query(ctx, database, sessionsQuery, func(row string) {
		info := gjson.Parse(strings.Clone(row))
		parents[info.Get("id").Str] = info.Get("parentID").Str
		sessions = append(sessions, agent.StoredSession{
			Transcript: transcriptOf(database.Path, info), Modified: timeOf(info.Get("time.updated")),
		})
	})
	for i := range sessions {
		// A subagent's subagent belongs to the person's session too. The count ends a circle in a damaged table.
		for depth := 0; parents[sessions[i].Session] != "" && depth < len(parents); depth++ {
			sessions[i].Session = parents[sessions[i].Session]
		}
	}
	return sessions, err
}

func copySessions(ctx context.Context, database agent.OpenDatabase, copies map[string]string) error {
	for ids := range slices.Chunk(slices.Sorted(maps.Keys(copies)), sessionsPerQuery) {
		var quoted []string
		for _, id := range ids {
			quoted = append(quoted, "'"+strings.ReplaceAll(id, "'", "''")+"'")
		}
		writer := copyWriter{paths: copies}
		err := query(ctx, database, fmt.Sprintf(messagesQuery, strings.Join(quoted, ",")), writer.add)
		writer.finish()
		if err := cmp.Or(err, writer.err); err != nil {
			return err
		}
	}
	return nil
}

// copyWriter makes a document of each session's rows, which come one session after another.
type copyWriter struct {
	paths   map[string]string
	session string
	file    *os.File
	err     error
}

func (w *copyWriter) add(row string) {
	session, message, whole := strings.Cut(row, " ")
	separator := ","
	if !whole {
		// The row was too long to be read, and the reader is to say so.
		message = "null"
	} else if session != w.session {
		w.finish()
		w.session = strings.Clone(session)
		file, err := os.Create(w.paths[session])
		w.file = file
		w.err = cmp.Or(w.err, err)
		separator = `{"messages":[`
	}
	w.write(separator + message)
}

func (w *copyWriter) write(text string) {
	_, err := w.file.WriteString(text)
	w.err = cmp.Or(w.err, err)
}

func (w *copyWriter) finish() {
	if w.file != nil {
		w.write("]}")
		w.err = cmp.Or(w.err, w.file.Close())
		w.file = nil
	}
}

// query gives each row of a result that has one column.
func query(ctx context.Context, database agent.OpenDatabase, sql string, visit func(row string)) error {
	// The client may end before a pipe has taken all of its output.
	result, err := os.Create(filepath.Join(database.Scratch, "result"))
	if err != nil {
		return err
	}
	defer result.Close()
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	client := agent.Invocation{Program: name, Args: []string{"db", plain.Squeeze(sql)}, Dir: database.Scratch}
	client.Env = client.Environ(append(offlineEnv(), databaseVariable+"="+database.Path)...)
	var stderr bytes.Buffer
	cmd := client.Command(ctx)
	cmd.Stdout = result
	cmd.Stderr = &stderr
	if err := cmd.Run(); errors.Is(err, exec.ErrNotFound) {
		return needsClient.With()
	} else if err != nil {
		complaint := plain.Squeeze(plain.Tail(stderr.String(), maxComplaint))
		return queryFailed.With(cmp.Or(ctx.Err(), err), plain.Line(complaint))
	}
	if _, err := result.Seek(0, io.SeekStart); err != nil {
		return err
	}
	return jsonl.Each(result, func(number int, row string) bool {
		// The first line names the column.
		if number > 1 {
			visit(row)
		}
		return true
	})
}
