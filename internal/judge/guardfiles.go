package judge

import (
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/agent/wiring"
	"onscope/internal/store/config"
	"onscope/internal/system/userdirs"
	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

// WatchedFiles lists the files to compare even if git ignores them or they lie
// outside the project: those that hold the guard, and those that a lock names exactly.
func WatchedFiles(root string, cfg config.Config) []string {
	paths := wiring.GuardFiles(filepath.Join(root, cfg.Folder))
	for _, name := range cfg.ProjectFiles() {
		paths = append(paths, filepath.Join(root, name))
	}
	if userFile := userdirs.ConfigFile(); userFile != "" {
		paths = append(paths, userFile)
	}
	for _, lock := range cfg.Lock {
		if lock = strings.TrimPrefix(lock, "/"); filepath.IsLocal(lock) && !strings.ContainsAny(lock, "*?{") {
			paths = append(paths, filepath.Join(root, lock))
		}
	}
	return paths
}

// weakenings lists the ways in which a change loosens the guard, at the root or in the session's own sub-folder.
func (j Judge) weakenings(change *work.Change) (found []work.Weakening) {
	for _, file := range slices.Concat(change.Files, change.Unlisted) {
		switch {
		case !file.Unread.IsZero():
		case !j.isConfig(file.Path):
			found = append(found, j.weakenedWiring(file)...)
		case !j.TrustConfigEdits:
			found = append(found, config.Weakened(file.Path, file.Before, file.After)...)
		}
	}
	return found
}

func (j Judge) isConfig(path string) bool {
	isThis := func(name string) bool { return pathname.Same(name, path) }
	return isThis(userdirs.ConfigFile()) || slices.ContainsFunc(j.Config.ProjectFiles(), isThis)
}

func (j Judge) weakenedWiring(file work.File) (found []work.Weakening) {
	for _, folder := range j.Config.Folders() {
		name, inFolder := strings.CutPrefix(pathname.Fold(file.Path), pathname.Fold(folder)+"/")
		if !inFolder && folder != "." {
			continue
		}
		for _, weakening := range wiring.Weakened(name, file.Before, file.After) {
			weakening.Path = file.Path
			found = append(found, weakening)
		}
	}
	return found
}
