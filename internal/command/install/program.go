package install

import (
	"crypto/sha256"
	"path/filepath"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/wiring"
	"onscope/internal/text/locale"
)

// chooseProgram returns how a scope's hooks call the binary at executable, and what the user should know about that.
// Settings for one person hold its path, because a client that a desktop starts has another PATH than a shell.
func chooseProgram(scope agent.Scope, executable string) (program string, warning locale.Message) {
	onPath := wiring.Locate(wiring.ProgramName)
	isThis := wiring.SameFile(onPath, executable)
	temporary := executable == "" || isGoRun(executable)
	switch {
	case scope != agent.Project && isThis:
		// The link on PATH outlives an upgrade; its target may not.
		return onPath, warning
	case scope != agent.Project && !temporary:
		return executable, warning
	case isThis:
	case onPath != "":
		warning = otherOnPath.With(onPath)
	case temporary:
		warning = temporaryBinary.With()
	default:
		warning = notOnPath.With(filepath.Dir(executable))
	}
	return wiring.ProgramName, warning
}

// isGoRun reports whether a binary lies where `go run` builds or caches it:
// in go-build1/b001/exe, or in a hash with -d.
func isGoRun(executable string) bool {
	dir := filepath.Dir(executable)
	name := filepath.Base(dir)
	if name == "exe" {
		return strings.Contains(dir, "go-build")
	}
	return len(name) == 2*sha256.Size+2 && strings.HasSuffix(name, "-d")
}
