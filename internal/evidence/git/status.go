package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"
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
	isUnwatched := func(record string) bool { return record[0] == 'S' || record[0] >= 'a' }
	found := map[string]Blob{}
	tags, err := r.Output(ctx, "ls-files", "-z", "-v", "--sparse")
	some := false
	for record := range strings.SplitSeq(string(tags), "\x00") {
		some = some || record != "" && isUnwatched(record)
	}
	if !some {
		return found, err
	}
	// Ids make the listing several times longer, so they are asked for only in this rare case.
	records, err := r.Records(ctx, "ls-files", "-z", "-v", "--sparse", "--stage")
	for _, record := range records {
		meta, path, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(meta); len(fields) == 4 && isUnwatched(record) && !strings.HasSuffix(path, "/") {
			// A sparse checkout marks every file that it leaves out.
			if _, err := os.Lstat(filepath.Join(r.Root, path)); err == nil || record[0] == 'h' {
				found[path] = blobOf(fields[1], fields[2])
			}
		}
	}
	return found, err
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
		if sub := (Repo{Root: filepath.Join(r.Root, path)}); filepath.IsLocal(path) && sub.Root != r.Root && sub.Exists() {
			roots = append(roots, sub.Root)
		}
	}
	return roots, err
}
