package change

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"onscope/internal/evidence/git"
)

// Limits on walking a folder that has no git.
const (
	MaxWalkFiles = 50_000
	MaxWalkTime  = 3 * time.Second
)

// dependencyFolders hold what tools put there. They are not walked, and their files are never copied.
var dependencyFolders = []string{
	"node_modules", "__pycache__", "site-packages", "venv", ".venv", "bower_components", "Pods",
}

// readHiddenFolders are the hidden folders that hold a project's own work. Others hold caches or secrets.
var readHiddenFolders = []string{".github", ".circleci", ".ci", ".husky"}

type listing struct {
	paths, repos []string
	truncated    bool
}

// walk lists the files of a folder without git, and the repositories in it.
func walk(ctx context.Context, root, exclude string) listing {
	var found listing
	deadline := time.Now().Add(MaxWalkTime)
	// An unreadable folder is passed over, so the walk itself cannot fail.
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if len(found.paths) >= MaxWalkFiles || ctx.Err() != nil || time.Now().After(deadline) {
			found.truncated = true
			return fs.SkipAll
		}
		if err != nil || path == root {
			return nil
		}
		switch {
		case !entry.IsDir():
			relative, _ := filepath.Rel(root, path)
			found.paths = append(found.paths, filepath.ToSlash(relative))
		case path == exclude || isPassedOver(entry.Name()):
			return fs.SkipDir
		case git.Repo{Root: path}.Exists():
			found.repos = append(found.repos, path)
			return fs.SkipDir
		}
		return nil
	})
	return found
}

func isPassedOver(folder string) bool {
	if folder[0] == '.' {
		return !slices.Contains(readHiddenFolders, folder)
	}
	return slices.Contains(dependencyFolders, folder)
}

func inDependencies(path string) bool {
	for folder := range strings.SplitSeq(path, "/") {
		if slices.Contains(dependencyFolders, folder) {
			return true
		}
	}
	return false
}

// ownFirst sorts paths so that dependencies come last, and cannot use up the budget for the project's own files.
func ownFirst(paths []string) []string {
	slices.Sort(paths)
	paths = slices.Compact(paths)
	own := make([]string, 0, len(paths))
	var dependencies []string
	for _, path := range paths {
		if inDependencies(path) {
			dependencies = append(dependencies, path)
		} else {
			own = append(own, path)
		}
	}
	return append(own, dependencies...)
}
