// Package userdirs finds the places outside the project where onscope keeps things.
package userdirs

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"runtime"
)

// StateVariable overrides the state folder.
const StateVariable = "ONSCOPE_STATE_DIR"

// State returns the folder for sessions, the journal and private dismissals. It may not exist yet.
func State() (string, error) { return stateOn(runtime.GOOS) }

func stateOn(system string) (string, error) {
	if dir := os.Getenv(StateVariable); dir != "" {
		return filepath.Abs(dir)
	}
	if dir := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "onscope"), nil
	}
	if dir := os.Getenv("LOCALAPPDATA"); system == "windows" && filepath.IsAbs(dir) {
		return filepath.Join(dir, "onscope"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", noStateDir.With()
	}
	switch system {
	case "darwin":
		return filepath.Join(home, "Library", "Application Support", "onscope"), nil
	case "windows":
		return filepath.Join(home, "AppData", "Local", "onscope"), nil
	}
	return filepath.Join(home, ".local", "state", "onscope"), nil
}

// ConfigFile returns the path of the user's own config, or "" if there is no home folder.
func ConfigFile() string {
	dir := os.Getenv("XDG_CONFIG_HOME")
	if !filepath.IsAbs(dir) {
		home, err := os.UserHomeDir()
		if err != nil {
			return ""
		}
		dir = filepath.Join(home, ".config")
	}
	return filepath.Join(dir, "onscope", "config.toml")
}

// Key turns any text, such as a project's path or a client's session id, into a safe file name.
func Key(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:10])
}
