package change

import (
	"context"

	"onscope/internal/evidence/git"
)

// OffDisk returns the files of the head or the index that the working tree may not hold as they are there.
// A zero blob is a file that only the working tree has. Installed dependencies are not among those.
func (r Range) OffDisk(ctx context.Context) (map[string]git.Blob, error) {
	if r.readsDisk() {
		return nil, nil
	}
	status, err := r.Repo.Status(ctx)
	if err != nil {
		return nil, err
	}
	deltas, _, err := Range{Repo: r.Repo, Base: status.Head, Head: r.Head, Staged: r.Staged}.deltas(ctx)
	if err != nil {
		return nil, err
	}
	wanted := map[string]git.Blob{}
	for path, inHead := range status.Dirty {
		if inHead.ID != "" || !inDependencies(path) {
			wanted[path] = inHead
		}
	}
	for path, delta := range deltas {
		wanted[path] = delta.New
	}
	return wanted, nil
}

// IsDependency reports whether a path lies in a folder that tools fill, such as node_modules or a virtualenv.
func IsDependency(path string) bool { return inDependencies(path) }
