package claim

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// kind is a set of kinds of check.
type kind uint8

const (
	tests kind = 1 << iota
	build
	types
	lint
	format
	// anyCheck is a task such as `make ci`, which may hold any of the others.
	anyCheck
)

// kindNamed reads the names that the data files use.
func kindNamed(name string) kind {
	if i := slices.Index([]string{"test", "build", "types", "lint", "format", "any"}, name); i >= 0 {
		return 1 << i
	}
	return 0
}

// program is what one simple command runs, seen through its wrappers.
type program struct {
	kinds kind
	// name is the runner or task, such as "go test".
	name string
	args []string
	// isRunner is set for a known runner, whose exit status can be trusted. A script may swallow a failure.
	isRunner bool
}

// maxWrappers is how many wrappers and inner shells are looked through.
const maxWrappers = 8

func identify(args []string, depth int) program {
	if len(args) == 0 || depth > maxWrappers {
		return program{}
	}
	name, found, rest := lookUp(args)
	if slices.ContainsFunc(rest, func(arg string) bool { return listed("runs-nothing", arg) }) {
		return program{}
	}
	switch {
	case len(found) == 0 && (depth > 0 || strings.Contains(args[0], "/")):
		// A bare word that is no runner, such as the shell's own test, is a script or task only behind a wrapper.
		return program{kinds: kindsOfName(path.Base(args[0])), name: path.Base(args[0]), args: args[1:]}
	case len(found) == 0:
		return program{}
	case slices.Contains(found, "tasks"):
		return identifyTasks(name, rest, slices.Contains(found, "any"))
	case found[0] == "wrapper":
		return identifyWrapped(name, rest, depth)
	case found[0] == "remote":
		return identifyRemote(rest, depth)
	}
	return program{kinds: kindNamed(found[0]), name: name, args: rest, isRunner: true}
}

// lookUp finds the longest entry of data/programs.txt that a command starts with.
func lookUp(args []string) (name string, found, rest []string) {
	key := programName(args[0])
	name, found, rest = key, roles()[key], args[1:]
	for i := 1; i < len(args); i++ {
		longer, known := roles()[key+" "+args[i]]
		switch {
		case known:
			if key += " " + args[i]; longer != nil {
				name, found, rest = key, longer, args[i+1:]
			}
		case listed("takes-value", args[i]):
			i++
		case !strings.HasPrefix(args[i], "-") && !strings.HasPrefix(args[i], "+"):
			return name, found, rest
		}
	}
	return name, found, rest
}

// programName drops the folder, a version as in python3.12 or jest@29, and the endings of Windows.
func programName(arg string) string {
	name, _, _ := strings.Cut(path.Base(strings.ReplaceAll(arg, `\`, "/")), "@")
	for _, ending := range []string{".exe", ".cmd", ".bat"} {
		name = strings.TrimSuffix(name, ending)
	}
	if strings.HasPrefix(name, "python") {
		return strings.TrimRight(name, "0123456789.")
	}
	return name
}

// operands returns the indexes of the arguments that are not flags, their values, settings or durations.
func operands(args []string) []int {
	var found []int
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case listed("takes-value", arg):
			i++
		case arg != "" && arg[0] != '-' && !unicode.IsDigit(rune(arg[0])) && !strings.Contains(arg, "="):
			found = append(found, i)
		}
	}
	return found
}

func identifyWrapped(wrapper string, args []string, depth int) program {
	// A flag that takes a value for one wrapper takes none for another, as in `python -u` and `pnpm -w`.
	if len(args) > 1 && (args[0] == "-u" || args[0] == "-x" || args[0] == "-w") && wrapper != "env" && wrapper != "sudo" {
		args = args[1:]
	}
	found := operands(args)
	if strings.HasPrefix(wrapper, "yarn workspace") && len(found) > 0 {
		return identifyTasks("yarn", args[found[0]+1:], false)
	}
	if len(found) == 0 {
		return program{}
	}
	inner := identify(args[found[0]:], depth+1)
	if !inner.isRunner && inner.name == path.Base(args[found[0]]) && path.Ext(inner.name) == "" {
		inner.name = wrapper + " " + inner.name
	}
	return inner
}

// identifyRemote looks for a check among the arguments of a container or a remote shell, whose own flags vary.
func identifyRemote(args []string, depth int) program {
	args = strings.Fields(strings.Join(args, " "))
	for i := range min(len(args), maxRemoteArguments) {
		if _, found, _ := lookUp(args[i:]); len(found) > 0 && found[0] != "remote" {
			if inner := identify(args[i:], depth+1); inner.kinds != 0 {
				inner.isRunner = false
				return inner
			}
		}
	}
	return program{}
}

const maxRemoteArguments = 40

func identifyTasks(runner string, args []string, hasDefault bool) program {
	own, passedOn := args, []string(nil)
	if i := slices.Index(args, "--"); i >= 0 {
		own, passedOn = args[:i], args[i+1:]
	}
	found := program{name: runner, args: passedOn}
	tasks := operands(own)
	for _, i := range tasks {
		kinds := kindsOfName(own[i])
		if strings.ContainsAny(own[i], "./") && found.kinds != 0 {
			found.args = append(slices.Clip(found.args), own[i])
		} else if kinds != 0 {
			found.kinds |= kinds
			found.name += " " + own[i]
		}
	}
	if len(tasks) == 0 && hasDefault {
		found.kinds = build | anyCheck
	}
	if listed("builds-and-tests", runner) && found.kinds != 0 {
		found.args = own
		if slices.ContainsFunc(own, func(arg string) bool { return listed("skips-tests", flagName(arg)) }) {
			found.kinds = build
		} else if found.kinds&anyCheck != 0 || slices.Contains(own, "build") {
			found.kinds |= build | tests
		}
	}
	return found
}

func flagName(arg string) string {
	name, _, _ := strings.Cut(arg, "=")
	return name
}

// kindsOfName reads the name of a script or task, such as run_tests.sh, test:unit or integrationTest.
func kindsOfName(name string) kind {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	var kinds kind
	for part := range strings.FieldsFuncSeq(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		for _, list := range []string{"test", "build", "types", "lint", "format", "any"} {
			if listed("name."+list, part) {
				kinds |= kindNamed(list)
			}
		}
		if listed("name.other", part) {
			return 0
		}
	}
	if kinds != anyCheck {
		kinds &^= anyCheck
	}
	return kinds
}

// isNarrowed reports whether the arguments pick out some tests by name, file or folder.
func (p program) isNarrowed() bool {
	for i, arg := range p.args {
		if listed("filter", flagName(arg)) && (i+1 == len(p.args) || p.args[i+1] != ".") {
			return true
		}
	}
	return slices.ContainsFunc(operands(p.args), func(i int) bool {
		arg, _, _ := strings.Cut(p.args[i], ":")
		isTestSubfolder := p.name != "go test" && listed("name.test", path.Base(path.Dir(path.Clean(arg))))
		return (isCode(arg) || isTestSubfolder) && !strings.Contains(arg, "*") || p.name == "cargo test"
	})
}

// leavesOut reports whether a run of Go packages names none that holds the file.
func (p program) leavesOut(file string) bool {
	if p.name != "go test" {
		return false
	}
	named := false
	for _, arg := range p.args {
		if folder, ok := strings.CutPrefix(arg, "./"); ok {
			named = true
			if strings.Contains(file, strings.TrimSuffix(strings.TrimSuffix(folder, "..."), "/")) {
				return false
			}
		}
	}
	return named
}

func isCode(file string) bool { return listed("code", strings.ToLower(path.Ext(file))) }
