package gemini

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
)

// maxSearchedFolders is far above the client's 50, since the client passes over the folders that git ignores.
const maxSearchedFolders = 5000

// writtenPaths returns the files that a write may land in. The client corrects the path after the hook has seen it.
func writtenPaths(input gjson.Result, dir string) []string {
	path := withoutMention(strings.ReplaceAll(input.Get("file_path").Str, "\x00", ""), dir)
	named := agent.PathsIn(dir, path)
	isReplacement := input.Get("old_string").Str != ""
	if !isReplacement || named == nil || filepath.IsAbs(path) || exists(named[0]) {
		return named
	}
	if found := filesEndingIn(path, dir); found != nil {
		return found
	}
	return named
}

// withoutMention reads @src/a.py as src/a.py, unless a folder such as @types is really there.
func withoutMention(path, dir string) string {
	rest, mentioned := strings.CutPrefix(path, "@")
	if !mentioned || exists(filepath.Join(dir, path)) {
		return path
	}
	folder, _, _ := strings.Cut(filepath.ToSlash(rest), "/")
	if folder != "" && exists(filepath.Join(dir, "@"+folder)) {
		return path
	}
	return strings.TrimLeft(rest, `/\`)
}

// filesEndingIn searches, the nearest folders first, as the client does when it takes pay.py for src/pay.py.
func filesEndingIn(suffix, dir string) (found []string) {
	name := filepath.Base(suffix)
	suffix = strings.ReplaceAll(suffix, `\`, "/")
	folders := []string{dir}
	for i := 0; i < min(len(folders), maxSearchedFolders); i++ {
		// The client cannot find a file in a folder that cannot be listed either.
		entries, _ := os.ReadDir(folders[i])
		for _, entry := range entries {
			path := filepath.Join(folders[i], entry.Name())
			switch {
			case entry.Name() == ".git" || entry.Name() == "node_modules":
			case entry.IsDir():
				folders = append(folders, path)
			case entry.Name() == name && strings.HasSuffix(filepath.ToSlash(path), suffix):
				found = append(found, path)
			}
		}
	}
	return found
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
