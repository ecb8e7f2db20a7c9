// Package install puts the guard into the clients' files, takes it out again, and tells when an edit has weakened it.
package install

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
)

// role is what a file does for the guard.
type role string

const (
	hooksRole       role = "hooks"
	optionsRole     role = "options"
	rulesRole       role = "rules"
	overrideRole    role = "rules-override"
	askRole         role = "ask"
	reviewerRole    role = "reviewer"
	configRole      role = "config"
	excludeRole     role = "git-exclude"
	pullRequestRole role = "pr-template"
)

// guardFile is a file that can hold the guard or switch it off.
type guardFile struct {
	client *agent.Client
	role   role
	path   string
}

func placesAt(root string) agent.Places {
	// Without a home folder there is no user scope.
	home, _ := os.UserHomeDir()
	return agent.Places{Root: root, Home: home, Getenv: os.Getenv}
}

func filesOf(client *agent.Client, layout agent.Layout) []guardFile {
	return slices.DeleteFunc([]guardFile{
		{client, hooksRole, layout.Settings}, {client, optionsRole, layout.Options},
		{client, rulesRole, layout.Rules}, {client, overrideRole, layout.RulesOverride},
		{client, askRole, layout.Ask}, {client, reviewerRole, layout.Reviewer},
	}, func(file guardFile) bool { return file.path == "" })
}

func guardFilesAt(places agent.Places) []guardFile {
	var all []guardFile
	for _, client := range clients.All() {
		for _, scope := range agent.Scopes() {
			all = append(all, filesOf(client, client.Install.Layout(scope, places))...)
		}
	}
	return all
}

// GuardFiles returns the absolute path of each settings, rules and command file, of every client and scope,
// that can hold the guard or switch it off. Most do not exist; it does not look.
func GuardFiles(root string) []string {
	var paths []string
	for _, file := range guardFilesAt(placesAt(root)) {
		paths = append(paths, file.path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// classify finds a path, absolute or relative to the root, among the guard's files.
func classify(path string) (guardFile, bool) {
	path = filepath.Clean(filepath.FromSlash(path))
	// Without a root, a project's files come out relative and the user's absolute.
	for _, file := range guardFilesAt(placesAt("")) {
		if path == file.path || filepath.IsAbs(path) && endsIn(path, file.path) {
			return file, true
		}
	}
	return guardFile{}, false
}

// endsIn reports whether an absolute path is a guard file in some project, or where a link to a user's file leads.
func endsIn(path, file string) bool {
	if filepath.IsAbs(file) {
		resolved, _ := filepath.EvalSymlinks(file)
		return path == resolved
	}
	return strings.HasSuffix(path, string(filepath.Separator)+file)
}
