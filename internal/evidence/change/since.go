package change

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"onscope/internal/evidence/git"
	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

// Result is what changed since a Watch's baselines.
type Result struct {
	// Change is nil if the main root could not be compared.
	Change *work.Change
	Tree   work.Tree
	// Gaps name the roots that could not be compared, and why.
	Gaps []work.Gap
	// Rescues are the copies that Change.Uncommitted tells of.
	Rescues []Rescue
	// Start is when the main root's baseline was taken.
	Start time.Time
}

func failedResult(reason locale.Message) Result {
	return Result{Gaps: []work.Gap{{Check: "code", Reason: reason, Incomplete: true}}}
}

// survey compares the roots of one Watch in turn.
type survey struct {
	watch    Watch
	activity Activity
	main     *baseline
	// baselines grows as further roots are found.
	baselines []*baseline
	budget    *budget

	Result
	trees    forest
	imported bool
}

// Since compares every root with its baseline. Paths are relative to root.
// Roots that the agent entered too late for a baseline are judged from the times of their files and commits.
func (w Watch) Since(ctx context.Context, root string, activity Activity) Result {
	baselines, err := w.load()
	main := slices.IndexFunc(baselines, func(b *baseline) bool { return b.Root == root })
	if err != nil || main < 0 {
		// A git that is missing or too old is the likeliest reason why no baseline was taken.
		if err := w.repo(root).RequireVersion(ctx); err != nil && w.repo(root).Exists() {
			return failedResult(cannotCompare.With(err))
		}
		return failedResult(damaged.With())
	}
	s := survey{watch: w, activity: activity, main: baselines[main], baselines: baselines, budget: newBudget()}
	s.Change = &work.Change{Base: s.main.Head}
	s.Start = s.main.Taken
	s.trees = forest{diskTree{root}}
	s.addLate(activity.Entered)
	if slices.ContainsFunc(baselines, isRemoved) {
		s.activity.Operations = append(slices.Clip(activity.Operations), Operation{Kind: Worktree})
	}
	for i := 0; i < len(s.baselines); i++ {
		if err := s.compare(ctx, s.baselines[i]); err != nil {
			return failedResult(cannotCompare.With(err))
		}
	}
	s.finish()
	return s.Result
}

func isRemoved(b *baseline) bool { return b.Source == fromGit && !b.repo.Exists() }

func (s *survey) addLate(roots []string) {
	for _, root := range roots {
		known := slices.ContainsFunc(s.baselines, func(b *baseline) bool { return b.Root == root })
		if repo := s.watch.repo(root); !known && len(s.baselines) < MaxRoots && repo.Exists() {
			late := &baseline{Root: root, Source: fromGit, Taken: s.main.Taken, late: true, repo: repo}
			s.baselines = append(s.baselines, late)
		}
	}
}

// compare adds one root's changes. It returns an error only for the main root, without which nothing can be said.
func (s *survey) compare(ctx context.Context, b *baseline) error {
	prefix := prefixOf(s.main.Root, b.Root)
	c := comparison{baseline: b, watch: s.watch, activity: s.activity, budget: s.budget, prefix: prefix}
	found, err := c.run(ctx)
	switch {
	case err != nil && b == s.main:
		return err
	case errors.Is(err, fs.ErrNotExist):
		// A worktree that the agent removed again. What it committed there is found through the main root.
	case err != nil:
		s.Change.Partial = true
		gap := work.Gap{Check: "code", Path: prefix, Reason: cannotCompare.With(err), Incomplete: true}
		s.Gaps = append(s.Gaps, gap)
	case b.Source == fromList:
		s.Change.Unlisted = relativeTo(s.main.Root, found.files)
	default:
		s.add(b, prefix, found)
	}
	return nil
}

func (s *survey) add(b *baseline, prefix string, found difference) {
	s.Change.Files = append(s.Change.Files, found.files...)
	s.Change.Uncommitted = append(s.Change.Uncommitted, found.uncommitted...)
	s.Rescues = append(s.Rescues, found.rescues...)
	s.imported = s.imported || found.imported
	for _, made := range found.commits {
		if !slices.ContainsFunc(s.Change.Commits, func(other work.Commit) bool { return other.ID == made.ID }) {
			s.Change.Commits = append(s.Change.Commits, made)
		}
	}
	if b == s.main {
		s.Change.Head = found.head
	} else if prefix == "" && len(found.files) > 0 {
		s.trees = append(forest{diskTree{b.Root}}, s.trees...)
	}
	if found.truncated {
		s.Change.Partial = true
		s.Gaps = append(s.Gaps, work.Gap{Check: "code", Reason: hugeFolder.With(MaxWalkFiles)})
	}
	s.addLate(found.newRepos)
	if b.Source == fromGit && !s.activity.OnlyObserves {
		// At worst, a later turn takes these lines for the user's, and guards them.
		_ = s.watch.recordAuthorship(b.Root, prefix, found.files)
	}
}

// finish lists each version of a file once, and notes the work that no file accounts for.
func (s *survey) finish() {
	type version struct{ path, text string }
	change := s.Change
	listed := map[string]bool{}
	seen := map[version]bool{}
	change.Files = slices.DeleteFunc(change.Files, func(file work.File) bool {
		repeated := seen[version{file.Path, file.After}]
		listed[file.Path] = true
		seen[version{file.Path, file.After}] = true
		return repeated
	})
	change.Unlisted = slices.DeleteFunc(change.Unlisted, func(file work.File) bool { return listed[file.Path] })
	workedUnseen := s.imported || len(s.activity.Written) > 0 || len(s.baselines) == MaxRoots
	if len(change.Files) == 0 && workedUnseen {
		change.Partial = true
	}
	s.budget.account(change)
	s.Tree = s.trees
}

// prefixOf returns what another root's paths start with. A worktree of the same project holds the same paths.
func prefixOf(root, other string) string {
	if other == "" || other == root || (git.Repo{Root: other}).MainRoot() == (git.Repo{Root: root}).MainRoot() {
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
