// Package wiring reads how the clients are wired to onscope: what is installed, and whether an edit has weakened it.
// It also works out the text of a file with and without the guard, and leaves the writing to command/install.
package wiring

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/evidence/git"
	"onscope/internal/text/pathname"
)

// ProgramName is how settings that other people use name the binary.
const ProgramName = "onscope"

// Role is what a file does for the guard.
type Role string

// The roles of a client's files.
const (
	HooksRole    Role = "hooks"
	OptionsRole  Role = "options"
	RulesRole    Role = "rules"
	OverrideRole Role = "rules-override"
	AskRole      Role = "ask"
	ReviewerRole Role = "reviewer"
)

// File is a file that can hold the guard or switch it off.
type File struct {
	Client *agent.Client
	Role   Role
	Path   string
}

// HoldsRules reports whether the file is one that the model is given as its rules.
func (f File) HoldsRules() bool { return f.Role == RulesRole || f.Role == OverrideRole }

// PlacesAt returns the places of this user, for a client that is started in a folder.
func PlacesAt(folder string) agent.Places {
	// Without a home folder there is no user scope.
	home, _ := os.UserHomeDir()
	return agent.Places{Root: folder, Home: home, Getenv: os.Getenv}
}

func filesOf(client *agent.Client, layout agent.Layout) []File {
	all := []File{
		{client, HooksRole, layout.Settings},
		{client, RulesRole, layout.Rules}, {client, OverrideRole, layout.RulesOverride},
		{client, AskRole, layout.Ask}, {client, ReviewerRole, layout.Reviewer},
	}
	for _, path := range layout.Options {
		all = append(all, File{client, OptionsRole, path})
	}
	return slices.DeleteFunc(all, func(file File) bool { return file.Path == "" })
}

func filesAt(folder string) []File {
	var all []File
	places := PlacesAt(folder)
	for _, client := range clients.All() {
		for _, scope := range agent.Scopes() {
			all = append(all, filesOf(client, client.Install.Layout(scope, places))...)
		}
	}
	return all
}

// GuardFiles returns the absolute path of each settings, rules and command file, of every client and scope, that
// can hold the guard or switch it off for a session in a folder. Most do not exist; it does not look.
func GuardFiles(folder string) []string {
	var paths []string
	for _, dir := range git.FoldersDownTo(folder) {
		for _, file := range filesAt(dir) {
			paths = append(paths, file.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// classify finds a path, absolute or relative to the root, among the guard's files.
func classify(path string) (File, bool) {
	path = filepath.Clean(filepath.FromSlash(path))
	// Without a root, a project's files come out relative and the user's absolute.
	for _, file := range filesAt("") {
		if pathname.Same(path, file.Path) || endsIn(path, file.Path) {
			return file, true
		}
	}
	return File{}, false
}

// endsIn reports whether an absolute path is a guard file in some project, or where a link to a user's file leads.
func endsIn(path, file string) bool {
	if !filepath.IsAbs(path) {
		return false
	}
	if filepath.IsAbs(file) {
		resolved, _ := filepath.EvalSymlinks(file)
		return pathname.Same(path, resolved)
	}
	return strings.HasSuffix(pathname.Fold(path), string(filepath.Separator)+pathname.Fold(file))
}

// Shorten returns a path relative to the root if it lies inside, and otherwise as it is.
func Shorten(root, path string) string {
	if relative, inside := pathname.Within(root, path); inside {
		return relative
	}
	return path
}

// Locate returns the file that a hook's program names, or "" if there is none that can run.
func Locate(program string) string {
	path, err := exec.LookPath(program)
	if err != nil || !filepath.IsAbs(path) {
		return ""
	}
	return path
}

// SameFile reports whether two paths lead to one file that exists.
func SameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// isRunning reports whether a hook's program is the binary that runs now.
func isRunning(program string) bool {
	executable, _ := os.Executable()
	return SameFile(Locate(program), executable)
}
