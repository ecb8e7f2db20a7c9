package change

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/evidence/git"
	"onscope/internal/read/shell"
)

// Limits on the commits that one operation is followed to.
const (
	maxOperands = 100
	maxStashes  = 10
)

// Operation is a git command that can move work into or out of the work tree and leave no record of where from.
// Its commits are looked up as it runs: by the end of the turn, HEAD~1 is another commit and the branch may be gone.
type Operation struct {
	Kind    OperationKind `json:"kind"`
	Commits []string      `json:"commits,omitempty"`
}

// OperationKind says what an Operation does with its commits.
type OperationKind string

// The kinds of operation.
const (
	// Combine brings in all or part of what a branch has gained: a rebase, or `git checkout BRANCH -- FILE`.
	Combine OperationKind = "combine"
	// Squash does the same for a whole branch, whose commits then need not be judged again.
	Squash OperationKind = "squash"
	// Pick applies each commit.
	Pick OperationKind = "pick"
	// Revert applies each commit in reverse.
	Revert OperationKind = "revert"
	// Stash may apply any of the entries of the stash, or add one.
	Stash OperationKind = "stash"
	// Discard throws uncommitted work away.
	Discard OperationKind = "discard"
	// Worktree adds or removes a work tree, and with it the reflog of the commits made there.
	Worktree OperationKind = "worktree"
)

// OperationsOf returns the operations of a command line that runs in a folder.
// It starts git only for those that name commits, and so not for an ordinary command.
func OperationsOf(ctx context.Context, dir, line string) []Operation {
	if !strings.Contains(line, "git") {
		return nil
	}
	var operations []Operation
	for _, command := range shell.Read(line).Commands {
		call := readGitCall(folderAfter(dir, command.Dir), command.Args)
		for _, kind := range kindsOf(call.verb, call.args) {
			// Without its commits, what the operation brings is merely taken for the agent's.
			commits, _ := commitsOf(ctx, git.Repo{Root: call.dir}, kind, call.verb, call.args)
			operations = append(operations, Operation{kind, commits})
		}
	}
	return operations
}

// folderAfter returns where `cd` or `git -C` leads, if that folder exists.
func folderAfter(dir, step string) string {
	if !filepath.IsAbs(step) {
		step = filepath.Join(dir, step)
	}
	if _, err := os.Stat(step); err != nil {
		return dir
	}
	return step
}

type gitCall struct {
	dir, verb string
	args      []string
}

// readGitCall reads "git -C app -c a=b stash pop" as the verb "stash" with the argument "pop", in the folder app.
func readGitCall(dir string, argv []string) gitCall {
	if strings.TrimSuffix(filepath.Base(argv[0]), ".exe") != "git" {
		return gitCall{}
	}
	for i := 1; i < len(argv); i++ {
		switch {
		case argv[i-1] == "-C":
			dir = folderAfter(dir, argv[i])
		case argv[i-1] != "-c" && !strings.HasPrefix(argv[i], "-"):
			return gitCall{dir, argv[i], argv[i+1:]}
		}
	}
	return gitCall{}
}

func kindsOf(verb string, args []string) []OperationKind {
	has := func(words ...string) bool {
		return slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(words, arg) })
	}
	var kinds []OperationKind
	add := func(kind OperationKind, applies bool) {
		if applies {
			kinds = append(kinds, kind)
		}
	}
	switch verb {
	case "rebase":
		add(Combine, true)
	case "merge", "pull":
		add(Squash, has("--squash"))
	case "cherry-pick":
		add(Pick, true)
	case "revert":
		add(Revert, true)
	case "stash":
		add(Stash, !has("list", "show"))
	case "worktree":
		add(Worktree, !has("list"))
	case "reset":
		add(Discard, has("--hard"))
	case "checkout", "switch":
		add(Discard, has("--", ".", "-f", "--force", "--discard-changes"))
		add(Combine, slices.Index(args, "--") > 0)
	case "restore":
		add(Discard, !has("--staged") || has("--worktree"))
		add(Combine, has("-s") || strings.Contains(strings.Join(args, " "), "--source"))
	}
	return kinds
}

func commitsOf(ctx context.Context, repo git.Repo, kind OperationKind, verb string, args []string) ([]string, error) {
	var words []string
	switch {
	case kind == Discard, kind == Worktree:
		return nil, nil
	case kind == Stash:
		return repo.Stashes(ctx, maxStashes)
	case verb == "pull":
		return repo.ResolveAll(ctx, []string{"FETCH_HEAD"}, maxOperands)
	case verb == "rebase":
		// ORIG_HEAD is the branch as it was before a rebase that is being continued.
		words = []string{"HEAD", "ORIG_HEAD"}
	}
	for _, arg := range args {
		if arg == "--" {
			break
		}
		if arg = strings.TrimPrefix(arg, "--source="); arg != "" && arg[0] != '-' {
			words = append(words, arg)
		}
	}
	if len(words) == 0 {
		return nil, nil
	}
	return repo.ResolveAll(ctx, words, maxOperands)
}
