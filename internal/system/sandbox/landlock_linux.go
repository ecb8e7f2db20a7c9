package sandbox

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

// The rights that are withheld. Truncation makes this need Landlock 3 (Linux 6.2);
// an older kernel fails rather than protect less.
const (
	fileWrites   = landlock.AccessFSSet(ll.AccessFSWriteFile | ll.AccessFSTruncate)
	folderWrites = fileWrites | ll.AccessFSRemoveDir | ll.AccessFSRemoveFile | ll.AccessFSRefer |
		ll.AccessFSMakeChar | ll.AccessFSMakeDir | ll.AccessFSMakeReg | ll.AccessFSMakeSock |
		ll.AccessFSMakeFifo | ll.AccessFSMakeBlock | ll.AccessFSMakeSym
)

func enterLandlock(scratch string, paths, argv []string) error {
	if scratch != "" {
		if err := os.Setenv("TMPDIR", scratch); err != nil {
			return err
		}
	}
	config := landlock.Config{HandledAccessFS: folderWrites}
	if err := config.RestrictPaths(grantsAround(paths)...); err != nil {
		return err
	}
	return become(argv)
}

// grantsAround grants writing to everything but the paths. Landlock cannot take a right away below
// a folder that has it, so each folder above a path gets none, and each of its other entries gets all.
func grantsAround(paths []string) []landlock.Rule {
	above := map[string]bool{}
	for _, path := range paths {
		for _, dir := range ancestors(path) {
			above[dir] = true
		}
	}
	var grants []landlock.Rule
	for dir := range above {
		// What cannot be listed gets no grant, which errs towards protecting.
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			if rights := grantable(entry); rights != 0 && !above[path] && !slices.Contains(paths, path) {
				grants = append(grants, landlock.PathAccess(rights, path).IgnoreIfMissing())
			}
		}
	}
	return grants
}

// grantable returns no rights for a symbolic or hard link, since a grant would go to the file that it shares.
func grantable(entry fs.DirEntry) landlock.AccessFSSet {
	info, err := entry.Info()
	switch {
	case err != nil, info.Mode()&fs.ModeSymlink != 0:
		return 0
	case info.IsDir():
		return folderWrites
	case info.Sys().(*syscall.Stat_t).Nlink > 1:
		return 0
	}
	return fileWrites
}
