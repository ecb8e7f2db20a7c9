package change

import (
	"cmp"
	"context"

	"onscope/internal/evidence/git"
)

// ResolveRange finds the merge base of two revisions. An empty base means HEAD, and an empty head the working tree.
// A head that HEAD already contains is compared with its parent, unless a base is given.
func ResolveRange(ctx context.Context, repo git.Repo, base, head string) (Range, error) {
	r := Range{Repo: repo}
	err := repo.RequireVersion(ctx)
	if err != nil {
		return r, err
	}
	if base == "" && head == "" {
		r.Base, err = repo.Resolve(ctx, "HEAD")
		return r, err
	}
	headName := cmp.Or(head, "HEAD")
	headID, err := mustResolve(ctx, repo, headName)
	if err != nil {
		return r, err
	}
	if head != "" {
		r.Head = headID
	}
	if base == headName+"^" || base == headName+"~1" {
		r.Base, err = parentOf(ctx, repo, headID, base)
		return r, err
	}
	r.Base, err = mergeBase(ctx, repo, cmp.Or(base, "HEAD"), headName, headID)
	if err == nil && base == "" && r.Base == headID {
		r.Base, err = parentOf(ctx, repo, headID, headName+"^")
	}
	return r, err
}

// parentOf returns "" for a repository's first commit, before which lies the empty tree. The name is for the error.
func parentOf(ctx context.Context, repo git.Repo, id, name string) (string, error) {
	parent, err := repo.Resolve(ctx, id+"^")
	if err == nil && parent == "" && repo.IsShallow() {
		return "", shallow.With(name)
	}
	return parent, err
}

func mergeBase(ctx context.Context, repo git.Repo, baseName, headName, headID string) (string, error) {
	baseID, err := mustResolve(ctx, repo, baseName)
	if err != nil {
		return "", err
	}
	id, err := repo.MergeBase(ctx, baseID, headID)
	switch {
	case err != nil || id != "":
		return id, err
	case repo.IsShallow():
		return "", shallow.With(baseName)
	}
	return "", unrelated.With(baseName, headName)
}

func mustResolve(ctx context.Context, repo git.Repo, revision string) (string, error) {
	id, err := repo.Resolve(ctx, revision)
	switch {
	case err != nil || id != "":
		return id, err
	case repo.IsShallow():
		return "", shallow.With(revision)
	}
	return "", noSuchCommit.With(revision)
}
