package session

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"onscope/internal/system/userdirs"
	"onscope/internal/work"
)

// Marker says, by existing, that a turn or a subagent is read-only. So no damage to a file's contents can lift it.
type Marker struct{ dir string }

// TurnMarker returns the marker of the session's own turn.
func (s Session) TurnMarker() Marker { return Marker{s.Path("read-only")} }

// SubagentMarker returns the marker of a subagent that started in a read-only turn.
func (s Session) SubagentMarker(id string) Marker {
	return Marker{filepath.Join(s.Path("subagents"), userdirs.Key(id)+".read-only")}
}

func (s Session) workerPath(id string) string {
	return filepath.Join(s.Path("subagents"), userdirs.Key(id)+".works")
}

// MarkWorker records that a subagent started in an ordinary turn.
func (s Session) MarkWorker(id string) error { return touch(s.workerPath(id)) }

// IsWorker reports whether a subagent started in an ordinary turn.
func (s Session) IsWorker(id string) bool {
	_, err := os.Lstat(s.workerPath(id))
	return err == nil
}

// IsSet reports whether the marker exists. If that cannot be told, it does.
func (m Marker) IsSet() bool {
	_, err := os.Lstat(m.dir)
	// Where the state folder cannot exist or be entered, no marker can have been set.
	return !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) && !errors.Is(err, fs.ErrPermission)
}

// Set makes the marker exist, with the profile to apply and the turn that it is for.
func (m Marker) Set(profile work.Profile, turn string) error {
	// The turn is kept in a file's name, where it outlives damage too.
	return errors.Join(touch(m.turnPath(turn)), writeJSON(filepath.Join(m.dir, "profile.json"), profile))
}

// IsFor reports whether the marker was set in the turn with this id.
func (m Marker) IsFor(turn string) bool {
	_, err := os.Lstat(m.turnPath(turn))
	return err == nil
}

func (m Marker) turnPath(turn string) string { return filepath.Join(m.dir, userdirs.Key(turn)) }

// Profile returns the profile that the marker was set with.
func (m Marker) Profile() (work.Profile, error) {
	var profile work.Profile
	err := readJSON(filepath.Join(m.dir, "profile.json"), &profile)
	return profile, err
}

// Lift removes the marker.
func (m Marker) Lift() error { return os.RemoveAll(m.dir) }
