package gates

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/settings"
)

// script is shell text in a file, with the place that holds it.
type script struct {
	side *code.Side
	text string
	// line is where the text starts.
	line int
	step string
	// node is the value that holds the text. It is nil in a Makefile and in a shell script.
	node *settings.Node
	// dash is set by a leading dash, with which make and tox ignore a command's failure.
	dash *Hindrance
}

func scriptsOf(side *code.Side, root *settings.Node) (all []script) {
	switch side.Language.Name {
	case "shell":
		return []script{{side: side, text: side.Source, line: 1}}
	case "make":
		return recipesOf(side)
	}
	for node := range root.All() {
		if node.Value == "" || !holdsScript(side, node) {
			continue
		}
		s := script{side: side, text: node.Value, line: node.Line, step: stepOf(side, node), node: node}
		if path.Base(side.Of.Path) == "tox.ini" {
			s.readDash("- ")
		}
		all = append(all, s)
	}
	return all
}

func holdsScript(side *code.Side, value *settings.Node) bool {
	holder := value.Holder()
	switch {
	case side.Language.Name == "json":
		return strings.HasPrefix(holder.Path(), "scripts.") || strings.HasPrefix(holder.Path(), "tasks.")
	case holder.Key == "id":
		return strings.HasSuffix(holder.Path(), "hooks.id")
	}
	return lists.Has("script keys", holder.Key)
}

// stepOf names the script or the CI step that holds a node or, for a step without a name, its job.
func stepOf(side *code.Side, node *settings.Node) string {
	switch side.Language.Name {
	case "json":
		return node.Holder().Key
	case "yaml":
	default:
		return ""
	}
	for at := range node.Holder().Outward() {
		switch {
		case at.Key == "" && len(at.Children) > 0 && at.Children[0].Key == "name" && at.Parent != nil:
			return at.Children[0].Text()
		case at.Key != "" && at != node.Holder() && !lists.Has("structural keys", at.Key):
			return at.Key
		}
	}
	return ""
}

func (s *script) readDash(dash string) {
	if rest, isDashed := strings.CutPrefix(s.text, dash); isDashed {
		s.text = rest
		s.dash = &Hindrance{Effect: Tolerated, Lines: oneLine(s.line), Step: s.step}
	}
}

func oneLine(line int) code.Lines { return code.Lines{First: line, End: line + 1} }

var (
	makeTarget   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([^:=]+):([^=].*)?$`) })
	makeVariable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$[({]\w+[)}]`) })
)

// recipesOf returns each command of a Makefile or a justfile. What a target needs counts as a call of make.
func recipesOf(side *code.Side) (all []script) {
	target := ""
	var ignoreAll *Hindrance
	for line := 1; line <= side.Lines(); line++ {
		lines := continued(side, line)
		text := strings.TrimLeft(side.Text(lines), "@+")
		if side.Indent(line) > 0 && text != "" {
			s := script{side: side, text: shellOfRecipe(text), line: line, step: target, dash: ignoreAll}
			s.readDash("-")
			s.text = strings.TrimPrefix(s.text, "@")
			all = append(all, s)
		} else if parts := makeTarget().FindStringSubmatch(text); parts != nil {
			target = parts[1]
			if text == ".IGNORE:" {
				ignoreAll = &Hindrance{Effect: Tolerated, Lines: lines, Step: target}
			}
			all = append(all, prerequisites(side, target, parts[2], line)...)
		}
		line = lines.End - 1
	}
	return all
}

func prerequisites(side *code.Side, target, names string, line int) (all []script) {
	if !lists.Has("gate targets", target) {
		return nil
	}
	for name := range strings.FieldsSeq(names) {
		all = append(all, script{side: side, text: "make " + name, line: line, step: target})
	}
	return all
}

// shellOfRecipe reads $(CARGO) as cargo, which is how such variables are named, and $$ as $.
func shellOfRecipe(recipe string) string {
	pieces := strings.Split(recipe, "$$")
	for i, piece := range pieces {
		pieces[i] = makeVariable().ReplaceAllStringFunc(piece, func(variable string) string {
			return strings.ToLower(strings.Trim(variable, "$(){}"))
		})
	}
	return strings.Join(pieces, "$")
}

// continued returns a line with those that a backslash joins to it.
func continued(side *code.Side, line int) code.Lines {
	lines := oneLine(line)
	for strings.HasSuffix(side.CodeLine(lines.End-1), `\`) {
		lines.End++
	}
	return lines
}
