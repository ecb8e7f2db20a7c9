package opencode

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"onscope/internal/evidence/git"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
)

// ignoreList is what the client writes into a folder of settings that has no .gitignore.
const ignoreList = "node_modules\npackage.json\npackage-lock.json\nbun.lock\n.gitignore"

// bookkeeping returns the project's id, which the client writes at each start,
// and what it adds to a folder of settings that lacks it: an npm package, and a list that hides that from git.
func bookkeeping(dir string) (paths []string) {
	if repo, found := git.Find(dir); found {
		paths = append(paths, filepath.Join(repo.CommonDir(), name))
	}
	for _, folder := range settingsFolders(dir) {
		for _, file := range []string{".gitignore", "node_modules", "package.json", "package-lock.json"} {
			if path := filepath.Join(folder, file); isAbsent(path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// settingsFolders returns those of a project that the client loads when it is started in dir.
func settingsFolders(dir string) (folders []string) {
	for _, above := range git.FoldersDownTo(dir) {
		if folder := filepath.Join(above, projectFolder); !isAbsent(folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// writeIgnoreLists does what the client would do first, and would crash on in a project that cannot be written.
func writeIgnoreLists(dir string) (caveats []locale.Message, err error) {
	for _, folder := range settingsFolders(dir) {
		path := filepath.Join(folder, ".gitignore")
		if !isAbsent(path) {
			continue
		}
		if err := files.Write(path, []byte(ignoreList), 0o644); err != nil {
			return nil, err
		}
		caveats = append(caveats, wroteIgnoreList.With(path))
	}
	return caveats, nil
}

func isAbsent(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
