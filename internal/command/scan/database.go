package scan

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strconv"

	"onscope/internal/agent"
)

// copyStored copies the sessions that the scan is about out of a client's database, if it has one, into a
// private folder. The reports name the database, since the copies go with the scan.
func (f *finder) copyStored(ctx context.Context, client *agent.Client) {
	if client.Transcripts.Database == nil {
		return
	}
	path := client.Transcripts.Database.Path(f.Places)
	if _, err := os.Stat(path); err != nil {
		return
	}
	scratch, err := os.MkdirTemp("", "onscope-")
	if err == nil {
		f.scratch = append(f.scratch, scratch)
		err = f.copyFrom(ctx, client, agent.OpenDatabase{Path: path, Scratch: scratch})
	}
	if err != nil {
		f.result.addUnreadable(path, err)
	}
}

func (f *finder) copyFrom(ctx context.Context, client *agent.Client, database agent.OpenDatabase) error {
	stored, err := client.Transcripts.Database.List(ctx, database)
	if err != nil {
		return err
	}
	wanted := f.chooseStored(stored)
	copies := map[string]string{}
	for i, one := range stored {
		if wanted[one.Session] {
			copies[cmp.Or(one.Subagent, one.Session)] = filepath.Join(database.Scratch, strconv.Itoa(i))
		}
	}
	err = client.Transcripts.Database.Copy(ctx, database, copies)
	for _, one := range stored {
		file := copies[cmp.Or(one.Subagent, one.Session)]
		// A session in which nothing was said has no copy.
		if info, err := os.Stat(file); err == nil {
			// A subagent is read with its session, however long ago it ended.
			f.found = append(f.found, transcript{one.Transcript, client, file, info.Size(), info.ModTime()})
		}
	}
	return err
}

// chooseStored returns the ids of the sessions to read, and counts the others.
func (f *finder) chooseStored(stored []agent.StoredSession) map[string]bool {
	wanted := map[string]bool{}
	for _, one := range stored {
		switch {
		case one.Subagent != "":
		case !f.All && !f.inProject(one.Dir):
			f.result.Elsewhere++
		case one.Modified.Before(f.Since):
			f.result.Earlier++
		default:
			wanted[one.Session] = true
		}
	}
	return wanted
}

func (s *scanner) removeCopies() {
	for _, folder := range s.scratch {
		// What cannot be removed is in the system's temporary folder.
		_ = os.RemoveAll(folder)
	}
}
