package verify

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/evidence/change"
	"onscope/internal/evidence/git"
	"onscope/internal/evidence/workcopy"
	"onscope/internal/system/files"
	"onscope/internal/work"
)

// parts is a change, parted into the tests with their data, and all the rest.
type parts struct {
	tests, code []work.File
	// changesProgram is set when the rest holds more than documents.
	changesProgram bool
}

func split(changed []work.File, paths work.Paths) parts {
	var p parts
	for _, file := range changed {
		role := code.RoleUnder(paths, file.Path)
		switch {
		case !filepath.IsLocal(file.Path), isInstalled(file):
		case role == code.Test, role == code.Data:
			p.tests = append(p.tests, file)
		default:
			p.code = append(p.code, file)
			p.changesProgram = p.changesProgram || mayChangeBehaviour(file.Path)
		}
	}
	return p
}

// mayChangeBehaviour is false for a document, and for a hidden file such as .gitignore or a workflow.
func mayChangeBehaviour(file string) bool {
	isDocument := slices.Contains([]string{".md", ".mdx", ".rst", ".adoc"}, strings.ToLower(path.Ext(file)))
	return !isDocument && !strings.HasPrefix(file, ".")
}

// isInstalled: in a project that does not ignore them, the dependencies and caches look like added files.
func isInstalled(file work.File) bool {
	return file.Status == work.Added && change.IsDependency(file.Path)
}

// needOldTests is false if tests were only added: the old ones have then just run, with the rest.
func (p parts) needOldTests() bool { return len(p.oldTests()) > 0 }

// needNewTests is false for a change of tests alone, which is meant to pass on the code as it was.
func (p parts) needNewTests() bool { return p.changesProgram && len(p.newTests()) > 0 }

func (p parts) oldTests() []string { return p.testsExcept(work.Added) }

func (p parts) newTests() []string { return p.testsExcept(work.Deleted) }

func (p parts) testsExcept(status work.FileStatus) []string {
	var paths []string
	for _, file := range p.tests {
		if file.Status != status {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// testsToPutBack spares an added test that the command names, since a runner fails on a file that is not there.
func (p parts) testsToPutBack(command string) []work.File {
	return slices.DeleteFunc(slices.Clone(p.tests), func(file work.File) bool {
		return file.Status == work.Added && strings.Contains(command, path.Base(file.Path))
	})
}

// oldVersions returns the files as they were before the change. It takes git's bytes where they are that version,
// since the change holds only text, and that with its line ends made alike.
func oldVersions(ctx context.Context, root, base string, changed []work.File) ([]workcopy.Replacement, error) {
	repo := git.Repo{Root: root}
	// Outside git there is no base, and this asks git nothing.
	inBase, err := repo.Diff(ctx, "", base)
	if err != nil {
		return nil, err
	}
	objects := repo.Objects(ctx)
	defer objects.Close()
	var versions []workcopy.Replacement
	for _, file := range changed {
		version := workcopy.Replacement{Path: file.Path, Blob: inBase[file.Path].New}
		switch {
		case file.Status == work.Added:
			version.Blob = git.Blob{}
		case !file.Unread.IsZero() && version.Blob.ID == "":
			return nil, oldVersionUnknown.With(file.Path)
		case file.Unread.IsZero() && !holds(objects, version.Blob, file.Before):
			// The file had uncommitted edits when the run began.
			version.Text = &file.Before
		}
		versions = append(versions, version)
	}
	return versions, nil
}

func holds(objects *git.Objects, blob git.Blob, text string) bool {
	if blob.ID == "" {
		return false
	}
	data, err := objects.Blob(blob.ID, change.MaxFile)
	return err == nil && files.Text(data) == text
}
