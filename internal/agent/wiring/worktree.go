package wiring

import (
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/evidence/git"
	"onscope/internal/system/files"
	"onscope/internal/text/pathname"
)

// Worktree is where init keeps a local installation out of git. Outside git nothing is excluded.
type Worktree struct{ git.Repo }

// WorktreeOf returns the work tree that holds a folder.
func WorktreeOf(folder string) Worktree { return Worktree{git.Repo{Root: git.ProjectRoot(folder)}} }

// Name returns the path under which git knows the file that a write would land in.
func (w Worktree) Name(file string) (string, bool) {
	name, inside := pathname.Within(w.Root, files.Resolve(file))
	return name, inside && w.Exists()
}

// ExcludeFile is git's list of the files to ignore in this clone.
func (w Worktree) ExcludeFile() string { return filepath.Join(w.CommonDir(), "info", "exclude") }

// ExcludeMarkers differ for each linked work tree, since they all share one exclude file.
func (w Worktree) ExcludeMarkers() Markers {
	suffix := ""
	if w.GitDir() != w.CommonDir() {
		suffix = " " + filepath.Base(w.GitDir())
	}
	return Markers{"# onscope:begin" + suffix, "# onscope:end" + suffix}
}

// Patterns returns the exclude patterns for those of the files that lie in the work tree.
func (w Worktree) Patterns(paths ...string) []string {
	literal := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, " ", `\ `, "\n", "?")
	var patterns []string
	for _, file := range paths {
		if name, inside := w.Name(file); inside && file != "" {
			patterns = append(patterns, "/"+literal.Replace(name))
		}
	}
	return patterns
}

// Excluded returns the patterns that init has put into the exclude file.
func (w Worktree) Excluded() []string {
	text, _ := files.ReadText(w.ExcludeFile())
	body, _ := w.ExcludeMarkers().Body(text)
	return slices.DeleteFunc(strings.Split(body, "\n"), func(line string) bool { return line == "" })
}

// excludes reports whether init keeps a file out of git. It starts no process.
func (w Worktree) excludes(file string) bool {
	patterns := w.Patterns(file)
	return len(patterns) > 0 && slices.Contains(w.Excluded(), patterns[0])
}
