package shell

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"

	"onscope/internal/text/datalist"
)

//go:embed programs.txt
var programsFile string

var programSets = sync.OnceValue(func() map[string]map[string]bool {
	lists := datalist.Parse(programsFile)
	sets := make(map[string]map[string]bool, len(lists))
	for name := range lists {
		sets[name] = lists.Set(name)
	}
	return sets
})

// listed reports whether an entry is in the named list of programs.txt.
func listed(list, entry string) bool { return programSets()[list][entry] }

// unwrap returns the command that wrappers start: `pytest -q` for `sudo -u ci timeout 60 pytest -q`.
func unwrap(words []string) []string {
	for listed("wrappers", path.Base(words[0])) {
		inner := wrapped(path.Base(words[0]), words[1:])
		if len(inner) == 0 {
			break
		}
		words = inner
	}
	return words
}

func wrapped(wrapper string, args []string) []string {
	for len(args) > 0 && isFlag(args[0]) {
		flag := wrapper + " " + args[0]
		if listed("wrapper flags that run nothing", flag) {
			return nil
		}
		if listed("wrapper flags with a value", flag) && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	if len(args) == 0 {
		return nil
	}
	if listed("wrappers with an operand", wrapper) || listed("wrapper modes", wrapper+" "+args[0]) {
		args = args[1:]
	}
	for len(args) > 0 && strings.Contains(args[0], "=") {
		args = args[1:]
	}
	return args
}

// innerScript returns the script of a command such as `bash -lc SCRIPT`, `sh <<EOF` or `eval WORDS`.
func innerScript(c Command) (string, bool) {
	if c.Program() == "eval" {
		return strings.Join(c.Args[1:], " "), true
	}
	if !listed("shells", c.Program()) {
		return "", false
	}
	flag := slices.IndexFunc(c.Args, func(arg string) bool { return hasLetter(arg, 'c') })
	if flag >= 0 && flag+1 < len(c.Args) {
		return c.Args[flag+1], true
	}
	return c.Input, c.Input != "" && len(c.Operands()) == 0
}
