package scan

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"strings"

	"onscope/internal/evidence/git"
)

// project turns the paths of a transcript, which may come from another machine or system, into those of a change.
type project struct {
	// root is the work tree around the session's first folder or, if that is not on this machine, the folder itself.
	root string
	dir  string
	// roots caches the work tree of each folder in which a file was edited.
	roots map[string]string
}

func newProject(dir string) *project {
	p := &project{root: dir, dir: slashed(dir), roots: map[string]string{}}
	if _, err := os.Stat(dir); err == nil {
		p.root = git.ProjectRoot(dir)
	}
	return p
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

func isAbsolute(name string) bool {
	hasDrive := len(name) > 2 && name[1:3] == ":/"
	return hasDrive || strings.HasPrefix(name, "/")
}

// join resolves a name against a folder, unless it is absolute.
func join(dir, name string) string {
	if name = slashed(name); isAbsolute(name) {
		return path.Clean(name)
	}
	return path.Join(slashed(dir), name)
}

// relative returns a file's path in its work tree, or false for one that lies in none,
// such as a plan or a scratch file.
func (p *project) relative(dir, name string) (string, bool) {
	name = join(cmp.Or(dir, p.dir), name)
	if p.root == "" {
		return strings.Clone(name), true
	}
	folder := path.Dir(name)
	if _, known := p.roots[folder]; !known {
		var repo git.Repo
		if _, err := os.Stat(folder); err == nil {
			repo, _ = git.Find(filepath.FromSlash(folder))
		}
		p.roots[strings.Clone(folder)] = repo.Root
	}
	for _, root := range []string{p.roots[folder], p.root, p.dir} {
		if rest, within := strings.CutPrefix(name, strings.TrimSuffix(slashed(root), "/")+"/"); within && root != "" {
			return strings.Clone(rest), true
		}
	}
	return "", false
}
