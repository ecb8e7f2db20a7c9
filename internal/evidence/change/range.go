package change

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"

	"onscope/internal/evidence/git"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	noSuchCommit = locale.T("%q names no commit here; check the name, or fetch it first",
		"這裡找不到 %q 這個 commit，請檢查名稱或先 fetch", "这里找不到 %q 这个 commit，请检查名称或先 fetch")
	unrelated = locale.T("%q and %q have no commit in common; choose another --base",
		"%q 與 %q 沒有共同的 commit，請改用其他 --base", "%q 与 %q 没有共同的 commit，请改用其他 --base")
	shallow = locale.T("this is a shallow clone, which lacks the history back to %q; run `git fetch --unshallow`, or set `fetch-depth: 0` (GitHub Actions) or `GIT_DEPTH: 0` (GitLab)",
		"這是淺層複製（shallow clone），缺少回溯到 %q 的歷史；請執行 `git fetch --unshallow`，或設定 `fetch-depth: 0`（GitHub Actions）或 `GIT_DEPTH: 0`（GitLab）",
		"这是浅克隆（shallow clone），缺少回溯到 %q 的历史；请运行 `git fetch --unshallow`，或设置 `fetch-depth: 0`（GitHub Actions）或 `GIT_DEPTH: 0`（GitLab）")
)

// Range is a commit, and what is compared with it.
type Range struct {
	Repo git.Repo
	// Base is empty before the first commit.
	Base string
	// Head is empty for the working tree.
	Head string
}

// ResolveRange finds the merge base of two revisions. An empty base means HEAD, and an empty head the working tree.
// A head that HEAD already contains is compared with its parent, unless a base is given.
func ResolveRange(ctx context.Context, repo git.Repo, base, head string) (Range, error) {
	r := Range{Repo: repo}
	if base == "" && head == "" {
		var err error
		r.Base, err = repo.Commit(ctx, "HEAD")
		return r, err
	}
	baseName, headName := cmp.Or(base, "HEAD"), cmp.Or(head, "HEAD")
	headID, err := mustResolve(ctx, repo, headName)
	if err != nil {
		return r, err
	}
	if head != "" {
		r.Head = headID
	}
	baseID, err := mustResolve(ctx, repo, baseName)
	if err != nil {
		// Before a repository's first commit lies the empty tree.
		if (base == headName+"^" || base == headName+"~1") && !repo.IsShallow() && ctx.Err() == nil {
			return r, nil
		}
		return r, err
	}
	r.Base, err = repo.Line(ctx, "merge-base", baseID, headID)
	switch {
	case git.IsNo(err) && repo.IsShallow():
		err = shallow.With(baseName)
	case git.IsNo(err):
		err = unrelated.With(baseName, headName)
	case err == nil && base == "" && r.Base == headID:
		if r.Base, err = repo.Commit(ctx, headID+"^"); err == nil && r.Base == "" && repo.IsShallow() {
			err = shallow.With(headName + "^")
		}
	}
	return r, err
}

func mustResolve(ctx context.Context, repo git.Repo, revision string) (string, error) {
	id, err := repo.Commit(ctx, revision)
	switch {
	case err != nil || id != "":
		return id, err
	case repo.IsShallow():
		return "", shallow.With(revision)
	}
	return "", noSuchCommit.With(revision)
}

// Before returns the project as the base has it.
func (r Range) Before() work.Tree { return commitTree{r.Repo, r.Base} }

// After returns the project as the head, or the working tree, has it.
func (r Range) After() work.Tree {
	if r.Head == "" {
		return diskTree{r.Repo.Root}
	}
	return commitTree{r.Repo, r.Head}
}

// Change reads the changed files. With a head, it reads only git objects.
func (r Range) Change(ctx context.Context) (*work.Change, error) {
	change := &work.Change{Base: r.Base, Head: r.Head}
	return change, r.addFiles(ctx, change, "", newBudget())
}

func (r Range) addFiles(ctx context.Context, change *work.Change, prefix string, remaining *budget) error {
	deltas, tip, err := r.deltas(ctx)
	if err != nil {
		return err
	}
	ids, err := r.Repo.Between(ctx, r.Base, tip)
	if err != nil {
		return err
	}
	commits, err := readCommits(ctx, r.Repo, ids, prefix)
	if err != nil {
		return err
	}
	change.Commits = append(change.Commits, commits...)
	objects := r.Repo.Objects(ctx)
	defer objects.Close()
	for _, path := range ownFirst(slices.Collect(maps.Keys(deltas))) {
		var after content
		if r.Head == "" {
			after, _ = remaining.fromDisk(filepath.Join(r.Repo.Root, path))
		} else {
			after = remaining.fromGit(objects, deltas[path].New)
		}
		if file, changed := compare(prefix+path, remaining.fromGit(objects, deltas[path].Old), after); changed {
			change.Files = append(change.Files, file)
		}
	}
	if r.Head != "" {
		return ctx.Err()
	}
	submodules, err := r.Repo.Submodules(ctx)
	for _, root := range submodules {
		var inner Range
		if inner, err = ResolveRange(ctx, git.Repo{Root: root}, "", ""); err == nil {
			err = inner.addFiles(ctx, change, prefix+prefixOf(r.Repo.Root, root), remaining)
		}
		if err != nil {
			break
		}
	}
	return err
}

func (r Range) deltas(ctx context.Context) (_ map[string]git.Delta, tip string, _ error) {
	if r.Head != "" {
		deltas, err := r.Repo.Diff(ctx, r.Base, r.Head)
		return deltas, r.Head, err
	}
	status, err := r.Repo.Status(ctx)
	if err != nil {
		return nil, "", err
	}
	committed, err := r.Repo.Diff(ctx, r.Base, status.Head)
	deltas := make(map[string]git.Delta, len(status.Dirty))
	for path, inHead := range status.Dirty {
		deltas[path] = git.Delta{Old: inHead}
	}
	maps.Copy(deltas, committed)
	return deltas, status.Head, err
}
