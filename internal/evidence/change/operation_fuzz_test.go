package change

import (
	"slices"
	"testing"

	"onscope/internal/read/shell"
)

func FuzzGitCalls(f *testing.F) {
	f.Add("cd app && git -C . -c a=b stash pop; git.exe checkout main -- a.py | git merge --squash x")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, line string) {
		for _, command := range shell.Read(line).Commands {
			call := readGitCall(dir, command.Args)
			kinds := kindsOf(call.verb, call.args)
			if len(kinds) > 0 && !slices.Contains(command.Args[1:], call.verb) {
				t.Errorf("%q was read as %v, by the verb %q", command.Args, kinds, call.verb)
			}
		}
	})
}
