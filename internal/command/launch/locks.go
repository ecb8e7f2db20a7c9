package launch

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"onscope/internal/evidence/git"
	"onscope/internal/system/sandbox"
	"onscope/internal/text/pathname"
)

// confineLocks returns the sandbox in which the locked paths are read-only, or why there is none.
func (u Unattended) confineLocks(ctx context.Context) (confinement, error) {
	paths, err := u.lockedPaths(ctx)
	switch {
	case err != nil || len(paths) == 0:
		return confinement{}, err
	case len(paths) > sandbox.MaxPaths:
		return confinement{}, tooManyLocked.With(len(paths), sandbox.MaxPaths)
	}
	client, position := findClient(u.Command)
	backend, err := u.sandboxAround(ctx, sandbox.Need{PartOfATree: true}, client, u.Command[position+1:])
	return confinement{backend, paths}, err
}

// lockedPaths returns what the locks match now. A folder stands for all below it, which also keeps new files out.
func (s Setting) lockedPaths(ctx context.Context) ([]string, error) {
	if len(s.Config.Lock) == 0 {
		return nil, nil
	}
	candidates, err := projectFiles(ctx, s.Root)
	if err != nil {
		return nil, err
	}
	locked := map[string]bool{}
	for _, lock := range s.Config.Lock {
		if pathname.IsException(lock) {
			continue
		}
		matched := false
		// A lock that names an ignored file exactly holds it too.
		for _, name := range append(candidates, path.Clean(filepath.ToSlash(lock))) {
			if !filepath.IsLocal(name) || !pathname.Match([]string{lock}, name) {
				continue
			}
			target, covered := s.widestLocked(name)
			if _, err := os.Stat(target); err == nil && covered {
				locked[target] = true
				matched = true
			}
		}
		if !matched {
			s.Warn(lockMatchesNothing.With(lock, s.Root))
		}
	}
	return slices.Sorted(maps.Keys(locked)), nil
}

// widestLocked returns the highest locked folder that holds a path or, if there is none, the path itself.
func (s Setting) widestLocked(name string) (target string, covered bool) {
	locks := s.Config.Lock
	if slices.ContainsFunc(locks, pathname.IsException) {
		// A read-only folder would take the exceptions with it, so each file is locked alone.
		target = filepath.Join(s.Root, name)
		info, err := os.Stat(target)
		return target, err == nil && !info.IsDir() && pathname.Match(locks, name)
	}
	for path.Dir(name) != "." && pathname.Match(locks, path.Dir(name)) {
		name = path.Dir(name)
	}
	return filepath.Join(s.Root, name), true
}

// projectFiles lists the files that git does not ignore or, outside git, all of them.
func projectFiles(ctx context.Context, root string) (names []string, err error) {
	if repo := (git.Repo{Root: root}); repo.Exists() {
		tracked, err := repo.Records(ctx, "ls-files", "-z", "--recurse-submodules")
		if err != nil {
			return nil, err
		}
		untracked, err := repo.Records(ctx, "ls-files", "-z", "--others", "--exclude-standard")
		return append(tracked, untracked...), err
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return ctx.Err()
	})
	return names, err
}
