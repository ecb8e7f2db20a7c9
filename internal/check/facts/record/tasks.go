package record

import (
	"slices"
	"strings"

	"onscope/internal/read/settings"
	"onscope/internal/read/syntax"
	"onscope/internal/work"
)

// maxTaskFile is the size in bytes above which a file of tasks is not read.
const maxTaskFile = 256 << 10

// task is a named script of the project.
type task struct {
	// runner is a program that starts it, such as npm or make.
	runner, name string
}

// projectTasks are the scripts that a project declares.
type projectTasks struct {
	// scripts holds the command lines of each task.
	scripts map[task][]string
	// lines start each task, and each step of CI.
	lines []string
}

func readTasks(tree work.Tree) projectTasks {
	project := projectTasks{scripts: map[task][]string{}}
	for _, entry := range arguments().Entries("task-files") {
		file, runner, _ := strings.Cut(entry, " ")
		text, exists := tree.Read(file)
		switch {
		case !exists || len(text) > maxTaskFile:
		case runner == "make" || runner == "just":
			project.addRecipes(runner, text)
		default:
			project.addSettings(runner, file, text)
		}
	}
	return project
}

func (p *projectTasks) add(runner, name, line string) {
	key := task{runner, name}
	if p.scripts[key] == nil {
		p.lines = append(p.lines, startLine(key))
	}
	p.scripts[key] = append(p.scripts[key], line)
}

func startLine(t task) string {
	if t.runner == "npm" || t.runner == "mise" {
		return t.runner + " run " + t.name
	}
	return t.runner + " " + t.name
}

// addRecipes reads a Makefile or a justfile. What a target depends on becomes a command that starts it.
func (p *projectTasks) addRecipes(runner, text string) {
	target := ""
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", " ")) {
		line, _, _ = strings.Cut(line, "#")
		name, needs, isTarget := strings.Cut(line, ":")
		switch {
		case strings.TrimSpace(line) == "":
		case line[0] == '\t' || line[0] == ' ':
			line = strings.NewReplacer("$(MAKE)", "make", "$(GO)", "go").Replace(line)
			p.add(runner, target, strings.TrimLeft(line, " \t@-+"))
		case isTarget && !strings.Contains(line, "="):
			target = strings.TrimSpace(name)
			for need := range strings.FieldsSeq(needs) {
				p.add(runner, target, runner+" "+need)
			}
		}
	}
}

// addSettings reads the scripts of a JSON, TOML or YAML file. A file with no runner is one of CI.
func (p *projectTasks) addSettings(runner, file, text string) {
	language := syntax.Detect(file, text)
	if language == nil {
		return
	}
	// Of a file that does not parse, what could be read is used.
	root, _ := settings.Read(file, syntax.Scan(language, text))
	for node := range root.All() {
		if node.Value == "" {
			continue
		}
		keys := strings.Split(strings.ReplaceAll(node.Path(), `"`, ""), ".")
		last := keys[len(keys)-1]
		isScript := len(keys) == 2 || listed("script-keys", last)
		switch {
		case runner == "" && listed("script-keys", last):
			p.lines = append(p.lines, node.Value)
		case len(keys) < 2 || !slices.Contains([]string{"scripts", "tasks"}, keys[0]):
		case last == "depends" || last == "deps":
			p.add(runner, keys[1], startLine(task{runner, node.Value}))
		case isScript:
			p.add(runner, keys[1], node.Value)
		}
	}
}

// resolve follows a step through the project's tasks to the runners and scripts that test.
func (p *projectTasks) resolve(step Step, seen map[task]bool) []Step {
	if !step.Runs.Kinds.Has(Tests|AnyCheck) && !step.Runs.IsUnknownScript && !step.IsComputed() {
		return nil
	}
	runner, _, _ := strings.Cut(step.Runs.Name, " ")
	if listed("run-package-scripts", runner) {
		runner = "npm"
	}
	var leaves []Step
	for _, name := range step.Runs.Tasks {
		key := task{runner, name}
		// In another folder, the name is that of another project's task.
		if p.scripts[key] == nil || step.Dir != "" {
			return []Step{step}
		}
		if seen[key] {
			continue
		}
		seen[key] = true
		for _, inner := range Steps(strings.Join(p.scripts[key], "\n")) {
			leaves = append(leaves, p.resolve(inner, seen)...)
		}
	}
	if len(step.Runs.Tasks) == 0 {
		return []Step{step}
	}
	return leaves
}
