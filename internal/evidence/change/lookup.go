package change

import (
	"onscope/internal/evidence/git"
	"onscope/internal/work"
)

// TreeOnDisk reads a project's files as they are now.
func TreeOnDisk(root string) work.Tree { return diskTree{root} }

// TreeOfCommit reads a project's files as one commit has them. An empty id stands for no files.
func TreeOfCommit(repo git.Repo, commit string) work.Tree {
	if commit == "" {
		return work.FileTree{}
	}
	return commitTree{repo, commit}
}
