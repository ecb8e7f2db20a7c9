// Package change finds out what changed: since a baseline, or in a git range.
package change

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"onscope/internal/evidence/git"
	"onscope/internal/system/files"
	"onscope/internal/system/userdirs"
	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

// MaxRoots bounds the work trees, submodules included, that one Watch follows.
const MaxRoots = 200

const (
	baselineSuffix = ".json"
	copiesSuffix   = ".copies"
	listName       = "files"
)

var (
	tooManyRoots = locale.T("there are more than %d repositories here; start the agent inside one of them",
		"這裡有超過 %d 個儲存庫，請在其中一個裡面啟動 agent", "这里有超过 %d 个仓库，请在其中一个里面启动 agent")
	damaged    = locale.T("the record of how the turn began is missing or damaged", "回合開始時的紀錄遺失或損毀", "回合开始时的记录丢失或损坏")
	hugeFolder = locale.T("this folder has no git and more than %d files, so only part of it is compared; run `git init` in the project",
		"這個資料夾沒有 git 且檔案超過 %d 個，只比對了一部分；請在專案中執行 `git init`",
		"这个文件夹没有 git 且文件超过 %d 个，只比对了一部分；请在项目中运行 `git init`")
)

// Watch is the baselines of one turn or run, kept in a private folder.
type Watch struct {
	dir string
	// Exclude is a folder whose files never count: the state folder, should it lie in a project.
	Exclude string
}

// NewWatch returns the watch kept in dir, which need not exist yet.
func NewWatch(dir string) Watch { return Watch{dir: dir} }

func (w Watch) name(root string) string { return filepath.Join(w.dir, userdirs.Key(root)) }

// Has reports whether a root has a baseline.
func (w Watch) Has(root string) bool {
	_, err := os.Lstat(w.name(root) + baselineSuffix)
	return err == nil
}

// Clear forgets all baselines.
func (w Watch) Clear() error { return os.RemoveAll(w.dir) }

// Add takes a baseline of a root and of its submodules, unless they have one.
func (w Watch) Add(ctx context.Context, root string) error {
	for count, queue := 0, []string{root}; len(queue) > 0; count, queue = count+1, queue[1:] {
		if count == MaxRoots {
			return tooManyRoots.With(MaxRoots)
		}
		if w.Has(queue[0]) {
			continue
		}
		b, paths, inner, err := take(ctx, queue[0], w.Exclude)
		if err == nil {
			err = b.save(ctx, w.name(b.Root), w.without(b.Root, paths))
		}
		if err != nil {
			return err
		}
		queue = append(queue, inner...)
	}
	return nil
}

// AddFiles records single files by absolute path, whether or not they exist. Their changes appear as Unlisted.
func (w Watch) AddFiles(paths []string) error {
	b := &baseline{Source: fromList, Taken: time.Now()}
	return b.save(context.Background(), filepath.Join(w.dir, listName), slices.Clone(paths))
}

// Recall returns the text that a file given to AddFiles had then, if it was given.
func (w Watch) Recall(path string) (text string, ok bool) {
	b, err := loadBaseline(filepath.Join(w.dir, listName))
	if err != nil {
		return "", false
	}
	for _, e := range b.Entries {
		if files.Resolve(string(e.Path)) == files.Resolve(path) {
			found, err := b.recall(e)
			return found.text, err == nil
		}
	}
	return "", false
}

func (w Watch) without(root string, paths []string) []string {
	excluded, inside := pathname.Within(root, w.Exclude)
	if w.Exclude == "" || !inside {
		return paths
	}
	return slices.DeleteFunc(paths, func(path string) bool { return strings.HasPrefix(path, excluded+"/") })
}

// Result is what changed since a Watch's baselines.
type Result struct {
	// Change is nil if the main root could not be compared.
	Change *work.Change
	Tree   work.Tree
	// Gaps name the roots that could not be compared, and why.
	Gaps []work.Gap
}

// Since compares every root with its baseline. Paths are relative to root.
// Other roots, which the agent entered too late for a baseline, are judged from the times of their files and commits.
func (w Watch) Since(ctx context.Context, root string, activity Activity, others ...string) Result {
	baselines, err := w.load()
	main := slices.IndexFunc(baselines, func(b *baseline) bool { return b.Root == root })
	if err != nil || main < 0 {
		return Result{Gaps: []work.Gap{{Check: "code", Reason: damaged.With(), Incomplete: true}}}
	}
	taken := baselines[main].Taken
	addLate := func(roots []string) {
		for _, other := range roots {
			known := slices.ContainsFunc(baselines, func(b *baseline) bool { return b.Root == other })
			if !known && len(baselines) < MaxRoots && (git.Repo{Root: other}).Exists() {
				baselines = append(baselines, &baseline{Root: other, Source: fromGit, Taken: taken, late: true})
			}
		}
	}
	addLate(others)
	result := Result{Change: &work.Change{Base: baselines[main].Head}}
	trees, remaining := forest{diskTree{root}}, newBudget()
	for i := 0; i < len(baselines); i++ {
		b := baselines[i]
		c := comparison{baseline: b, watch: w, activity: activity, budget: remaining, prefix: prefixOf(root, b.Root)}
		found, err := c.run(ctx)
		switch {
		case err != nil && i == main:
			return Result{Gaps: []work.Gap{{Check: "code", Reason: asMessage(err), Incomplete: true}}}
		case errors.Is(err, fs.ErrNotExist):
			// A worktree that the agent removed again.
		case err != nil:
			result.Change.Partial = true
			result.Gaps = append(result.Gaps, work.Gap{Check: "code", Path: c.prefix, Reason: asMessage(err), Incomplete: true})
		case b.Source == fromList:
			result.Change.Unlisted = relativeTo(root, found.files)
		default:
			result.add(found, i == main)
			addLate(found.newRepos)
			if c.prefix == "" && i != main && len(found.files) > 0 {
				trees = append(forest{diskTree{b.Root}}, trees...)
			}
		}
	}
	result.Tree = trees
	result.finish(activity, baselines)
	return result
}

func (r *Result) add(found difference, isMain bool) {
	r.Change.Files = append(r.Change.Files, found.files...)
	r.Change.Commits = append(r.Change.Commits, found.commits...)
	if isMain {
		r.Change.Head = found.head
	}
	if found.truncated {
		r.Change.Partial = true
		r.Gaps = append(r.Gaps, work.Gap{Check: "code", Reason: hugeFolder.With(MaxWalkFiles)})
	}
}

// finish drops single files that the roots already gave, and notes writes that no root accounts for.
func (r *Result) finish(activity Activity, baselines []*baseline) {
	listed := map[string]bool{}
	for _, file := range r.Change.Files {
		listed[file.Path] = true
	}
	r.Change.Unlisted = slices.DeleteFunc(r.Change.Unlisted, func(file work.File) bool { return listed[file.Path] })
	r.Change.Partial = r.Change.Partial || len(r.Change.Files) == 0 && (len(activity.Written) > 0 || len(baselines) == MaxRoots)
}

func (w Watch) load() ([]*baseline, error) {
	entries, err := os.ReadDir(w.dir)
	var baselines []*baseline
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), baselineSuffix); ok {
			b, err := loadBaseline(filepath.Join(w.dir, name))
			if err != nil {
				return nil, err
			}
			baselines = append(baselines, b)
		}
	}
	slices.SortFunc(baselines, func(a, b *baseline) int { return cmp.Compare(a.Root, b.Root) })
	return baselines, err
}

// prefixOf returns what another root's paths start with. A worktree of the same project holds the same paths.
func prefixOf(root, other string) string {
	if other == "" || (git.Repo{Root: other}).MainRoot() == (git.Repo{Root: root}).MainRoot() {
		return ""
	}
	relative, err := filepath.Rel(root, other)
	if err != nil {
		relative = other
	}
	return filepath.ToSlash(relative) + "/"
}

func relativeTo(root string, changed []work.File) []work.File {
	for i, file := range changed {
		if relative, inside := pathname.Within(root, file.Path); inside {
			changed[i].Path = relative
		}
	}
	return changed
}

var cannotCompare = locale.T("the files could not be compared: %v", "無法比對檔案：%v", "无法比对文件：%v")

func asMessage(err error) locale.Message { return cannotCompare.With(err) }
