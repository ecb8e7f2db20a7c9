package settings

import (
	"strings"

	"onscope/internal/read/syntax"
)

// readLines reads INI files and their kin, and the variables of a script or a Makefile.
// A line that sets nothing is a value of the key that it is indented under or, failing that, of its section.
func readLines(root *Node, file *syntax.File) {
	section := root
	holder := root
	for line := 1; line <= file.Lines(); line++ {
		code := file.CodeLine(line)
		if code == "" {
			continue
		}
		if file.Indent(line) == 0 {
			holder = section
		}
		key, value, isAssignment := strings.Cut(code, "=")
		key = strings.TrimRight(key, " \t:+?")
		switch {
		case file.Language.Name == "ini" && code[0] == '[' && file.Indent(line) == 0:
			section = root.addKey(strings.Trim(code, "[]"), line)
			holder = section
		case isAssignment && holder == section && !strings.ContainsAny(key, " \t"):
			holder = section.addKey(key, line)
			holder.addValue(strings.Trim(value, " \t\"'"), line)
		default:
			holder.addValue(code, line)
		}
	}
}
