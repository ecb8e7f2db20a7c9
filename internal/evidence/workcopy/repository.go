package workcopy

import (
	"context"
	"os"
	"path/filepath"

	"onscope/internal/evidence/git"
	"onscope/internal/system/files"
)

// addRepository gives the copy a repository of its own, for builds and tests that ask git for a version or for the
// project's root. It borrows the user's objects, which git only reads.
func (c *Copy) addRepository(ctx context.Context) error {
	original := git.Repo{Root: c.original}
	if !original.Exists() {
		return nil
	}
	head, err := original.Resolve(ctx, "HEAD")
	if err != nil {
		return err
	}
	refs, err := original.Output(ctx, "for-each-ref", "--format=%(objectname) %(refname)")
	if err != nil {
		return err
	}
	// Most repositories are not shallow, and lack the file.
	shallow, _ := os.ReadFile(filepath.Join(original.CommonDir(), "shallow"))
	for name, text := range map[string]string{
		"HEAD":                    headFile(head),
		"config":                  configFor(head),
		"packed-refs":             string(refs),
		"shallow":                 string(shallow),
		"objects/info/alternates": filepath.Join(original.CommonDir(), "objects") + "\n",
	} {
		if text == "" {
			continue
		}
		if err := files.Write(filepath.Join(c.Root, ".git", name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	if err := os.Mkdir(filepath.Join(c.Root, ".git", "refs"), 0o700); err != nil || head == "" {
		return err
	}
	_, err = git.Repo{Root: c.Root}.Output(ctx, "read-tree", head)
	return err
}

func headFile(head string) string {
	if head == "" {
		return "ref: refs/heads/main\n"
	}
	return head + "\n"
}

func configFor(head string) string {
	const sha256Length = 64
	if len(head) == sha256Length {
		return "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n"
	}
	return ""
}
