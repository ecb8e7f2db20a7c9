package record

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"onscope/internal/read/shell"
)

// Program is what one simple command runs, seen through launchers such as npx and `uv run`.
type Program struct {
	// Kinds is zero for a command that is no check.
	Kinds Kind
	// Name is the runner or task, such as "go test".
	Name string
	// Arguments are those that the runner itself gets.
	Arguments []string
	// Tasks are the names given to a task runner or a launcher, such as test:unit in `npm run test:unit`.
	Tasks []string
	// IsRunner is set for a known runner, whose exit status can be trusted. A script may swallow a failure.
	IsRunner bool
	// IsUnknownScript is set for a script or task whose name does not say what it does. It may run any check.
	IsUnknownScript bool
}

// Limits on the search for the program.
const (
	maxLaunchers       = 8
	maxRemoteArguments = 40
)

func identify(args []string, depth int) Program {
	if len(args) == 0 || depth > maxLaunchers {
		return Program{}
	}
	name, found, rest := lookUp(args)
	switch {
	case slices.ContainsFunc(rest, func(arg string) bool { return listed("runs-nothing", arg) }):
		return Program{}
	case len(found) == 0:
		return identifyScript(args, depth)
	case slices.Contains(found, "tasks"):
		return identifyTasks(name, rest, slices.Contains(found, "any"))
	case found[0] == "launcher":
		return identifyLaunched(name, rest, depth)
	case found[0] == "remote":
		return identifyRemote(rest, depth)
	}
	return Program{Kinds: KindNamed(found[0]), Name: name, Arguments: rest, IsRunner: true}
}

func identifyScript(args []string, depth int) Program {
	// A bare word that is no runner, such as the shell's own test, is a script or task only behind a launcher.
	if depth == 0 && !strings.Contains(args[0], "/") {
		return Program{}
	}
	name := path.Base(args[0])
	kinds := KindsOfName(name)
	// /tmp/shop-test is the product, built to be tried out.
	if path.IsAbs(args[0]) && path.Ext(name) == "" {
		kinds = 0
	}
	return Program{Kinds: kinds, Name: name, Arguments: args[1:], IsUnknownScript: kinds == 0 && !isChore(name)}
}

// isChore reports whether a name says that the script or task prepares or starts something, as db:seed and dev do.
func isChore(name string) bool {
	parts := nameParts(name)
	// `go run .` has no name.
	return len(parts) == 0 || slices.ContainsFunc(parts, func(part string) bool {
		return listed("name.other", part) || listed("name.runs-product", part)
	})
}

// lookUp finds the longest entry of data/programs.txt that a command starts with.
func lookUp(args []string) (name string, found, rest []string) {
	key := programName(args[0])
	name = key
	found = roles()[key]
	rest = args[1:]
	for i := 1; i < len(args); i++ {
		longer, known := roles()[key+" "+args[i]]
		switch {
		case known:
			key += " " + args[i]
			if longer != nil {
				name = key
				found = longer
				rest = args[i+1:]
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

func identifyLaunched(launcher string, args []string, depth int) Program {
	// A flag that takes a value for one program takes none for another, as in `python -u` and `pnpm -w`.
	if len(args) > 1 && slices.Contains([]string{"-u", "-x", "-w"}, args[0]) {
		args = args[1:]
	}
	found := operands(args)
	// After `node -e` comes code, not the name of a script.
	if len(found) == 0 || args[0] == "-e" {
		return Program{}
	}
	if strings.HasPrefix(launcher, "yarn workspace") {
		return identifyTasks("yarn", args[found[0]+1:], false)
	}
	first := args[found[0]]
	inner := identify(args[found[0]:], depth+1)
	if !inner.IsRunner && inner.Name == path.Base(first) && path.Ext(inner.Name) == "" {
		inner.Name = launcher + " " + inner.Name
		inner.Tasks = []string{first}
	}
	return inner
}

// identifyRemote looks for a check among the arguments of a container or a remote shell, whose own flags vary.
func identifyRemote(args []string, depth int) Program {
	for i := range min(len(args), maxRemoteArguments) {
		for _, words := range commandsFrom(args[i:]) {
			if _, found, _ := lookUp(words); len(found) == 0 || found[0] == "remote" {
				continue
			}
			if inner := identify(words, depth+1); inner.Kinds != 0 {
				inner.IsRunner = false
				return inner
			}
		}
	}
	return Program{IsUnknownScript: true}
}

// commandsFrom reads the first argument as a script if it may be one, as in `ssh ci "cd app && make test"`.
func commandsFrom(args []string) [][]string {
	if !strings.Contains(args[0], " ") {
		return [][]string{args}
	}
	var commands [][]string
	for _, command := range shell.Read(args[0]).Commands {
		commands = append(commands, command.Args)
	}
	return commands
}

func identifyTasks(runner string, args []string, hasDefault bool) Program {
	found := Program{Name: runner}
	if i := slices.Index(args, "--"); i >= 0 {
		found.Arguments = slices.Clip(args[i+1:])
		args = args[:i]
	}
	if listed("builds-and-tests", runner) {
		// Here -o means offline, and takes no value.
		args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "-o" })
	}
	tasks := operands(args)
	for _, i := range tasks {
		found.addTask(args[i])
	}
	if len(tasks) == 0 && hasDefault {
		found.Kinds = Build | AnyCheck
	}
	found.IsUnknownScript = found.Kinds == 0 && len(tasks) > 0 && !isChore(args[tasks[0]])
	if listed("builds-and-tests", runner) && found.Kinds != 0 {
		found.addLifecycle(args)
	}
	return found
}

// addLifecycle reads the arguments of Maven or Gradle, whose builds run the tests unless told not to.
func (p *Program) addLifecycle(args []string) {
	p.Arguments = args
	if p.hasFlagOf("skips-tests") {
		p.Kinds = Build
	} else if p.Kinds.Has(AnyCheck) || slices.Contains(args, "build") {
		p.Kinds |= Build | Tests
	}
}

func (p *Program) addTask(word string) {
	if strings.ContainsAny(word, "./") && p.Kinds != 0 {
		// A file after the task's name is for the runner behind it.
		p.Arguments = append(p.Arguments, word)
		return
	}
	p.Tasks = append(p.Tasks, word)
	if kinds := KindsOfName(word); kinds != 0 {
		p.Kinds |= kinds
		p.Name += " " + word
	}
}

func (p Program) hasFlagOf(list string) bool {
	return slices.ContainsFunc(p.Arguments, func(arg string) bool { return listed(list, flagName(arg)) })
}

func flagName(arg string) string {
	name, _, _ := strings.Cut(arg, "=")
	return name
}
