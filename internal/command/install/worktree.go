package install

import (
	"context"
	"os"
	"path"
	"slices"
	"strings"

	"onscope/internal/agent/wiring"
	"onscope/internal/system/files"
	"onscope/internal/text/pathname"
)

// worktree is what git knows about the project's files. Outside git nothing is tracked.
type worktree struct{ wiring.Worktree }

// tracked returns those of the files whose writing would change a tracked one. It asks git once for them all.
func (w worktree) tracked(ctx context.Context, paths []string) ([]string, error) {
	args := []string{"ls-files", "-z", "--"}
	names := map[string]string{}
	for _, file := range paths {
		if name, inside := w.Name(file); inside {
			names[file] = name
			args = append(args, ":(literal)"+name)
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	entries, err := w.Records(ctx, args...)
	isUntracked := func(file string) bool { return !slices.Contains(entries, names[file]) }
	return slices.DeleteFunc(slices.Clone(paths), isUntracked), err
}

func (w worktree) hasEntry(ctx context.Context, name string) (bool, error) {
	entries, err := w.Records(ctx, "ls-files", "-z", "--", ":(literal)"+name)
	return slices.Contains(entries, name), err
}

// refuseEscape keeps a cloned repository from pointing init at another file of the user's.
// The user's own links are followed.
func (w worktree) refuseEscape(ctx context.Context, file string) error {
	name, inProject := pathname.Within(w.Root, file)
	if !inProject || !w.Exists() {
		return nil
	}
	if target, inside := w.Name(file); inside && !strings.HasPrefix(target, ".git/") {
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
	name, inside := w.Name(file)
	if _, err := os.Stat(file); err != nil || !inside {
		return false
	}
	// A file that HEAD lacks, or a repository without commits, gives an error and no text.
	text, _ := w.Output(ctx, "cat-file", "blob", "HEAD:"+name)
	return strings.Contains(string(text), wiring.Markdown.Begin) || wiring.IsOwned(string(text))
}

// exclude plans to keep some files out of git, and to stop doing so for others.
func (p *Plan) exclude(hide, show []string) error {
	if !p.tree.Exists() {
		return nil
	}
	file := p.tree.ExcludeFile()
	block := p.tree.ExcludeMarkers()
	shown := p.tree.Patterns(show...)
	patterns := slices.DeleteFunc(p.tree.Excluded(), func(pattern string) bool {
		return slices.Contains(shown, pattern)
	})
	patterns = append(patterns, p.tree.Patterns(hide...)...)
	slices.Sort(patterns)
	strip := func(text string) (string, error) { return block.Remove(file, text) }
	if len(patterns) == 0 {
		return p.take(file, excludeRole, strip)
	}
	body := strings.Join(slices.Compact(patterns), "\n")
	return p.add(file, excludeRole, func(text string) (string, error) { return block.Put(file, text, body) }, strip)
}
