package judge

import (
	"path/filepath"
	"strings"

	"onscope/internal/command/install"
	"onscope/internal/store/config"
	"onscope/internal/system/userdirs"
	"onscope/internal/work"
)

// WatchedFiles lists the files to compare even if git ignores them or they lie
// outside the project: those that hold the guard, and those that a lock names exactly.
func WatchedFiles(root string, cfg config.Config) []string {
	paths := append(install.GuardFiles(root), filepath.Join(root, config.ProjectFile), filepath.Join(root, config.LocalFile))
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

// Weakened lists the ways in which an edit to any file loosens the guard.
func Weakened(path, before, after string) []work.Weakening {
	if isConfig(path) {
		return config.Weakened(path, before, after)
	}
	return install.Weakened(path, before, after)
}

func isConfig(path string) bool {
	return path == config.ProjectFile || path == config.LocalFile || path == userdirs.ConfigFile()
}
