package session

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"onscope/internal/system/userdirs"
)

// Session is the folder of one client session.
type Session struct{ dir string }

// Open returns a session. Nothing is created until something is saved.
func Open(stateDir, agentName, id string) Session {
	return Session{filepath.Join(stateDir, sessionsFolder, userdirs.Key(agentName+"\x00"+id))}
}

// Path returns the place of a file or folder that belongs to the session.
func (s Session) Path(name string) string { return filepath.Join(s.dir, name) }

// Load reads a saved value. It returns fs.ErrNotExist if there is none.
func (s Session) Load(name string, value any) error { return readJSON(s.Path(name+".json"), value) }

// Save replaces a value in one step.
func (s Session) Save(name string, value any) error { return writeJSON(s.Path(name+".json"), value) }

// Overwrite is Save at a fraction of the cost, for a value that may be lost: a reader can find it half written.
func (s Session) Overwrite(name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(s.Path(name+".json"), os.O_WRONLY|os.O_CREATE, privateFile)
	if err != nil {
		return err
	}
	// Spaces cover the end of a longer value. To truncate the file would make ext4 write it out at once.
	if info, err := file.Stat(); err == nil && info.Size() > int64(len(data)) {
		data = append(data, bytes.Repeat([]byte{' '}, int(info.Size())-len(data))...)
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

// Calls returns the session's log of tool calls.
func (s Session) Calls() CallLog { return CallLog{s.Path(callsName)} }

// Claim reports whether this is the first call with a key. If that cannot be recorded, every call is the first.
func (s Session) Claim(key string) bool {
	path := filepath.Join(s.Path("claimed"), userdirs.Key(key))
	// A second name for a file that is there costs a fraction of a new file, which can take a millisecond.
	if err := os.Link(s.Path("lock"), path); err == nil || errors.Is(err, fs.ErrExist) {
		return err == nil
	}
	_ = os.MkdirAll(filepath.Dir(path), privateDir)
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, privateFile)
	if err == nil {
		file.Close()
	}
	return !errors.Is(err, fs.ErrExist)
}

// IsClaimed reports whether Claim was called with a key.
func (s Session) IsClaimed(key string) bool {
	_, err := os.Lstat(filepath.Join(s.Path("claimed"), userdirs.Key(key)))
	return err == nil
}

// ErrGaveUp is returned by Lock when its caller no longer wants the lock.
var ErrGaveUp = errors.New("gave up waiting for the lock")

// Lock waits for the session's lock, which the system releases if the process dies. It asks giveUp while it waits.
func (s Session) Lock(ctx context.Context, giveUp func() bool) (unlock func(), err error) {
	if err := os.MkdirAll(s.dir, privateDir); err != nil {
		return nil, err
	}
	lock := flock.New(s.Path("lock"))
	for {
		locked, err := lock.TryLock()
		switch {
		case err != nil:
			return nil, err
		case locked:
			return func() { lock.Close() }, nil
		case giveUp():
			return nil, ErrGaveUp
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(3 * time.Millisecond):
		}
	}
}
