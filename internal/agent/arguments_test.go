package agent

import (
	"slices"
	"strings"
	"testing"
)

func TestTakeReadsEverySpellingOfAFlag(t *testing.T) {
	args := SplitArguments(strings.Fields("exec -c a=1 --config=b=2 -cc=3 --configure x -- -c d=4"))
	if got := args.Take("--config", "-c"); !slices.Equal(got, []string{"a=1", "b=2", "c=3"}) {
		t.Errorf("took %q", got)
	}
	if got := strings.Join(args.Join(), " "); got != "exec --configure x -- -c d=4" || args.Find("-c") != "" {
		t.Errorf("left %q", got)
	}
}

func FuzzTake(f *testing.F) {
	f.Add("-p hello --settings {} --settings=x -- --settings y")
	f.Add("--settings")
	f.Fuzz(func(t *testing.T, line string) {
		args := SplitArguments(strings.Fields(line))
		operands := slices.Clone(args.Operands)
		if args.Take("--settings"); len(args.Values("--settings")) > 0 || !slices.Equal(args.Operands, operands) {
			t.Errorf("%q left %+v", line, args)
		}
	})
}
