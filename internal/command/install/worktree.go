package install

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/evidence/git"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
)

var linksOutside = locale.T("%s is a link in the repository that leads outside it, to %s; onscope does not write through such a link, so replace it or choose --scope user",
	"%s 是儲存庫中指向外部（%s）的連結；onscope 不會透過這種連結寫入，請換掉它，或改用 --scope user",
	"%s 是仓库中指向外部（%s）的链接；onscope 不会通过这种链接写入，请替换它，或改用 --scope user")

// worktree is what git knows about the project's files. Outside git nothing is tracked or excluded.
type worktree struct{ git.Repo }

func worktreeAt(root string) worktree { return worktree{git.Repo{Root: root}} }

// name returns the path under which git knows the file that a write would land in.
func (w worktree) name(file string) (string, bool) {
	name, inside := pathname.Within(w.Root, files.Resolve(file))
	return name, inside && w.Exists()
}

// tracks reports whether a write to a file would change a tracked one.
func (w worktree) tracks(ctx context.Context, file string) (bool, error) {
	if name, inside := w.name(file); inside {
		return w.hasEntry(ctx, name)
	}
	return false, nil
}

func (w worktree) hasEntry(ctx context.Context, name string) (bool, error) {
	entries, err := w.Records(ctx, "ls-files", "-z", "--", ":(literal)"+name)
	return slices.Contains(entries, name), err
}

// refuseEscape keeps a cloned repository from pointing init at another file of the user's. The user's own links are followed.
func (w worktree) refuseEscape(ctx context.Context, file string) error {
	name, inProject := pathname.Within(w.Root, file)
	if target, inside := w.name(file); !inProject || !w.Exists() || inside && !strings.HasPrefix(target, ".git/") {
		return nil
	}
	for ; name != "."; name = path.Dir(name) {
		if tracked, err := w.hasEntry(ctx, name); err != nil {
			return err
		} else if tracked {
			return linksOutside.With(name, files.Resolve(file))
		}
	}
	return nil
}

// hasCommitted reports whether HEAD's version of a file holds something of ours, which makes it the team's.
func (w worktree) hasCommitted(ctx context.Context, file string) bool {
	name, inside := w.name(file)
	if !inside {
		return false
	}
	// A file that HEAD lacks, or a repository without commits, gives an error and no text.
	text, _ := w.Output(ctx, "cat-file", "blob", "HEAD:"+name)
	return strings.Contains(string(text), markdown.begin) || strings.Contains(string(text), ownedMarker)
}

func (w worktree) excludeFile() string { return filepath.Join(w.CommonDir(), "info", "exclude") }

// excludeMarkers differ for each linked work tree, since they all share one exclude file.
func (w worktree) excludeMarkers() markers {
	suffix := ""
	if w.GitDir() != w.CommonDir() {
		suffix = " " + filepath.Base(w.GitDir())
	}
	return markers{"# onscope:begin" + suffix, "# onscope:end" + suffix}
}

// patterns returns the exclude patterns for those of the files that lie in the work tree.
func (w worktree) patterns(paths []string) []string {
	literal := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, " ", `\ `, "\n", "?")
	var patterns []string
	for _, file := range paths {
		if name, inside := w.name(file); inside && file != "" {
			patterns = append(patterns, "/"+literal.Replace(name))
		}
	}
	return patterns
}

func (w worktree) excludedIn(text string) []string {
	body, _ := w.excludeMarkers().body(text)
	return slices.DeleteFunc(strings.Split(body, "\n"), func(line string) bool { return line == "" })
}

// excludes reports whether init keeps a file out of git. It starts no process.
func (w worktree) excludes(file string) bool {
	patterns := w.patterns([]string{file})
	text, _ := files.ReadText(w.excludeFile())
	return len(patterns) > 0 && slices.Contains(w.excludedIn(text), patterns[0])
}

// exclude plans to keep some files out of git, and to stop doing so for others.
func (p *Plan) exclude(hide, show []string) error {
	tree := worktreeAt(p.places.Root)
	if !tree.Exists() {
		return nil
	}
	file, block := tree.excludeFile(), tree.excludeMarkers()
	current, _ := files.ReadText(file)
	shown := tree.patterns(show)
	patterns := slices.DeleteFunc(tree.excludedIn(current), func(pattern string) bool { return slices.Contains(shown, pattern) })
	patterns = slices.Compact(slices.Sorted(slices.Values(append(patterns, tree.patterns(hide)...))))
	strip := func(text string) (string, error) { return block.remove(file, text) }
	if len(patterns) == 0 {
		return p.take(file, excludeRole, strip)
	}
	return p.add(file, excludeRole, func(text string) (string, error) { return block.put(file, text, strings.Join(patterns, "\n")) }, strip)
}
