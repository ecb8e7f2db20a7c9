package gemini

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/jsonc"
	"github.com/tidwall/sjson"

	"onscope/internal/agent"
	"onscope/internal/system/files"
)

const (
	homeVariable = "GEMINI_CLI_HOME"
	// realHomeVariable names, inside a launch, the folder that the stand-in stands for.
	realHomeVariable = "ONSCOPE_GEMINI_HOME"
	profileFolder    = ".gemini"
	settingsName     = "settings.json"
	contextName      = "GEMINI.md"
)

// standInHome is a folder of links to the user's home, in which only the settings and the instructions differ.
// The sign-in, the trusted folders and the sessions stay where they are, and onscope reads none of them.
type standInHome struct {
	dir, realDir string
	// own maps the names of the files that differ to their content.
	own map[string][]byte
}

func newStandInHome(dir string, hooks agent.HookTable, instructions string) (standInHome, error) {
	userHome, _ := os.UserHomeDir()
	realDir, err := filepath.Abs(cmp.Or(os.Getenv(realHomeVariable), os.Getenv(homeVariable), userHome))
	if err != nil {
		return standInHome{}, err
	}
	home := standInHome{dir: dir, realDir: realDir, own: map[string][]byte{}}
	settings, err := readProfileSettings(home.real(settingsName))
	if err == nil {
		settings, err = hooks.AddTo(settings)
	}
	if err == nil {
		home.own[settingsName], err = sjson.SetBytes(settings, "hooksConfig.enabled", true)
	}
	if err != nil {
		return home, cannotAddHook.With(home.real(settingsName), err)
	}
	if instructions != "" {
		// Most users have no such file.
		theirs, _ := files.ReadText(home.real(contextName))
		home.own[contextName] = []byte(strings.TrimSpace(theirs+"\n\n"+instructions) + "\n")
	}
	return home, home.build()
}

func (h standInHome) real(name string) string    { return filepath.Join(h.realDir, profileFolder, name) }
func (h standInHome) standIn(name string) string { return filepath.Join(h.dir, profileFolder, name) }

func (h standInHome) build() error {
	// Transcripts go straight to their usual place, so that a session can be resumed even after a kill.
	err := errors.Join(os.MkdirAll(h.real("tmp"), 0o700), os.MkdirAll(h.standIn(""), 0o700))
	for name, content := range h.own {
		err = errors.Join(err, os.WriteFile(h.standIn(name), content, 0o600))
	}
	// The client needs nothing of the home folder itself, where Windows lets nobody link NTUSER.DAT.
	_ = linkEntries(h.realDir, h.dir)
	return cmp.Or(err, linkEntries(h.real(""), h.standIn("")))
}

// linkEntries links each entry of one folder into another, unless that has one of the name.
func linkEntries(from, to string) error {
	entries, err := os.ReadDir(from)
	for _, entry := range entries {
		name := filepath.Join(to, entry.Name())
		if _, absent := os.Lstat(name); absent != nil {
			err = cmp.Or(err, link(filepath.Join(from, entry.Name()), name))
		}
	}
	return err
}

// handBack gives the real home what the client made or replaced, such as a renewed sign-in.
func (h standInHome) handBack() error {
	entries, problem := os.ReadDir(h.standIn(""))
	for _, entry := range entries {
		name := entry.Name()
		var err error
		switch written, isOwn := h.own[name]; {
		case isOwn:
			if now, _ := os.ReadFile(h.standIn(name)); !bytes.Equal(now, written) {
				problem = cmp.Or[error](problem, changeNotKept.With(h.real(name)))
			}
		case slices.Contains([]string{".lock", ".tmp", ".orig"}, filepath.Ext(name)):
		case h.isNoNewer(name):
		case entry.IsDir():
			err = os.CopyFS(h.real(name), os.DirFS(h.standIn(name)))
		case entry.Type().IsRegular():
			var content []byte
			if content, err = os.ReadFile(h.standIn(name)); err == nil {
				err = files.Write(h.real(name), content, 0o600)
			}
		}
		// Another session may have made the same folder meanwhile.
		if err != nil && !errors.Is(err, fs.ErrExist) {
			problem = cannotKeep.With(h.real(name), err)
		}
	}
	return problem
}

// isNoNewer is true of a hard link, also after another session has renewed the sign-in that it stood for.
func (h standInHome) isNoNewer(name string) bool {
	ours, err := os.Lstat(h.standIn(name))
	theirs, absent := os.Stat(h.real(name))
	if err != nil || absent != nil || !ours.Mode().IsRegular() {
		return false
	}
	return os.SameFile(ours, theirs) || ours.ModTime().Before(theirs.ModTime())
}

// readProfileSettings returns a settings file as plain JSON. One that is absent or empty is an empty object.
func readProfileSettings(path string) ([]byte, error) {
	text, err := files.ReadText(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	settings := jsonc.ToJSON([]byte(cmp.Or(strings.TrimSpace(text), "{}")))
	return settings, json.Unmarshal(settings, &struct{}{})
}
