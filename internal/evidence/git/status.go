package git

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"onscope/internal/system/files"
)

// Blob is one version of a path in git. The zero Blob means that the path is absent.
type Blob struct {
	ID string
	// Special is set for a symbolic link or a submodule.
	Special bool
}

func blobOf(mode, id string) Blob {
	if strings.Trim(id, "0") == "" {
		return Blob{}
	}
	return Blob{ID: id, Special: !strings.HasPrefix(mode, "100")}
}

// Status is how a work tree differs from its HEAD.
type Status struct {
	// Head is empty before the first commit.
	Head string
	// Dirty maps each path that git does not vouch for to its version in HEAD.
	Dirty map[string]Blob
	// Nested are untracked folders that are repositories of their own.
	Nested []string
}

// Status lists the modified and untracked files, and those that git has been told not to look at.
func (r Repo) Status(ctx context.Context) (Status, error) {
	var (
		changed []string
		hidden  map[string]Blob
		group   errgroup.Group
	)
	group.Go(func() error {
		unfiltered, err := r.WithoutFilters(ctx)
		if err == nil {
			changed, err = unfiltered.Records(ctx, "status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind",
				"--untracked-files=all", "--no-renames", "--ignore-submodules=all")
		}
		return err
	})
	group.Go(func() (err error) {
		hidden, err = r.unwatched(ctx)
		return err
	})
	if err := group.Wait(); err != nil {
		return Status{}, err
	}
	status := Status{Dirty: hidden}
	for _, record := range changed {
		status.add(record)
	}
	return status, nil
}

func (s *Status) add(record string) {
	kind, rest, _ := strings.Cut(record, " ")
	switch kind {
	case "#":
		if id, ok := strings.CutPrefix(rest, "branch.oid "); ok && id != "(initial)" {
			s.Head = id
		}
	case "1":
		if fields := strings.SplitN(rest, " ", 8); len(fields) == 8 {
			s.Dirty[fields[7]] = blobOf(fields[2], fields[5])
		}
	case "u":
		// Stage 2 of a conflict is our side.
		if fields := strings.SplitN(rest, " ", 10); len(fields) == 10 {
			s.Dirty[fields[9]] = blobOf(fields[3], fields[7])
		}
	case "?":
		if folder, isRepo := strings.CutSuffix(rest, "/"); isRepo {
			s.Nested = append(s.Nested, folder)
		} else if _, alsoInHead := s.Dirty[rest]; !alsoInHead {
			s.Dirty[rest] = Blob{}
		}
	}
}

// unwatched returns the assume-unchanged and skip-worktree files, whose edits git status never shows.
func (r Repo) unwatched(ctx context.Context) (map[string]Blob, error) {
	records, err := r.cached("unwatched", r.indexStamp, func() ([]string, error) {
		records, err := r.listUnwatched(ctx)
		if len(records) == 0 {
			return nil, err
		}
		// Ids make the listing several times longer, so they are asked for only in this rare case.
		return r.listUnwatched(ctx, "--stage")
	})
	found := map[string]Blob{}
	for _, record := range records {
		meta, path, _ := strings.Cut(record, "\t")
		fields := strings.Fields(meta)
		if len(fields) != 4 || strings.HasSuffix(path, "/") {
			continue
		}
		// A sparse checkout marks every file that it leaves out, so only an assume-unchanged file can be missing.
		if _, err := os.Lstat(filepath.Join(r.Root, path)); err == nil || fields[0] == "h" {
			found[path] = blobOf(fields[1], fields[2])
		}
	}
	return found, err
}

func (r Repo) listUnwatched(ctx context.Context, flags ...string) ([]string, error) {
	const unknownFlag = 129
	args := append([]string{"ls-files", "-z", "-v"}, flags...)
	// --sparse keeps git from expanding a sparse index. Before 2.35 there is no such flag.
	sparse := fileStamp(filepath.Join(r.GitDir(), "info", "sparse-checkout")) != ""
	if sparse {
		args = append(args, "--sparse")
	}
	records, err := r.Records(ctx, args...)
	if sparse && exitCode(err) == unknownFlag {
		records, err = r.Records(ctx, args[:len(args)-1]...)
	}
	// The tag is S for skip-worktree, and any small letter for assume-unchanged.
	return slices.DeleteFunc(records, func(record string) bool { return record[0] != 'S' && record[0] < 'a' }), err
}

// indexStamp changes whenever the index does. The file ends in a hash of its contents, unless index.skipHash is set.
func (r Repo) indexStamp() string {
	const longestHash = 32
	path := cmp.Or(r.Index, filepath.Join(r.GitDir(), "index"))
	return fileStamp(path) + files.Tail(path, longestHash)
}

// IsLarge reports whether the work tree has so many files, about two thousand, that Status takes a while.
func (r Repo) IsLarge() bool {
	info, err := os.Stat(filepath.Join(r.GitDir(), "index"))
	return err == nil && info.Size() > 200<<10
}

// Submodules returns the roots of the submodules that are checked out.
func (r Repo) Submodules(ctx context.Context) ([]string, error) {
	if info, err := os.Lstat(filepath.Join(r.Root, ".gitmodules")); err != nil || !info.Mode().IsRegular() {
		return nil, nil
	}
	records, err := r.Records(ctx, "config", "-z", "--file", ".gitmodules", "--get-regexp", `^submodule\..*\.path$`)
	if IsNo(err) {
		return nil, nil
	}
	var roots []string
	for _, record := range records {
		_, path, _ := strings.Cut(record, "\n")
		sub := Repo{Root: filepath.Join(r.Root, path)}
		if filepath.IsLocal(path) && sub.Root != r.Root && sub.Exists() {
			roots = append(roots, sub.Root)
		}
	}
	return roots, err
}
