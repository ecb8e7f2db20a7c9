package install

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/system/files"
)

// site is one client in one scope.
type site struct {
	agent.Layout
	client *agent.Client
	scope  agent.Scope
	places agent.Places
}

func siteOf(client *agent.Client, scope agent.Scope, places agent.Places) site {
	return site{client.Install.Layout(scope, places), client, scope, places}
}

// installedSites returns the sites that hold our hooks or, for a client without hooks, our rules.
func installedSites(places agent.Places) []site {
	var found []site
	for _, client := range clients.All() {
		user := siteOf(client, agent.User, places)
		for _, scope := range agent.Scopes() {
			s := siteOf(client, scope, places)
			// In the home folder, the project's settings are the user's.
			if (scope == agent.User || !sameFile(s.main(), user.main())) && s.isInstalled() && s.ownsBorrowed() {
				found = append(found, s)
			}
		}
	}
	return found
}

// main is the file without which nothing is installed.
func (s site) main() string {
	if s.Settings != "" {
		return s.Settings
	}
	return s.Rules
}

// rulesFile is the one that the client loads.
func (s site) rulesFile() string {
	if info, err := os.Stat(s.RulesOverride); err == nil && info.Size() > 0 {
		return s.RulesOverride
	}
	return s.Rules
}

// written lists the files that init may write.
func (s site) written() []guardFile {
	return slices.DeleteFunc(filesOf(s.client, s.Layout), func(file guardFile) bool { return file.role == optionsRole })
}

func (s site) paths() []string {
	var paths []string
	for _, file := range s.written() {
		paths = append(paths, file.path)
	}
	return paths
}

// settings reads the settings file of a client that has one. It also returns whether the text speaks of onscope.
func (s site) settings() (parsed settings, mentioned bool, err error) {
	client := s.client
	if client.Hooks == nil || s.Settings == "" {
		return parsed, false, nil
	}
	file, err := readContent(s.Settings)
	if err == nil {
		parsed, err = parseSettings(client, s.Settings, file.text)
	}
	return parsed, strings.Contains(files.Text([]byte(file.text)), ProgramName), err
}

func (s site) hooks() []hook {
	if parsed, _, err := s.settings(); err == nil && s.Settings != "" {
		return parsed.hooks()
	}
	return nil
}

func (s site) rules() (string, bool) {
	text, _ := files.ReadText(s.rulesFile())
	return markdown.body(text)
}

func (s site) isInstalled() bool {
	if s.Settings == "" {
		_, has := s.rules()
		return has
	}
	_, mentioned, err := s.settings()
	return len(s.hooks()) > 0 || err != nil && mentioned
}

// ownsBorrowed reports whether files that serve both the local and the project scope are, as things stand, this scope's.
func (s site) ownsBorrowed() bool {
	if !s.Borrowed {
		return true
	}
	tree := worktreeAt(s.places.Root)
	local := tree.excludes(s.main())
	if _, inGit := tree.name(s.main()); !inGit {
		// Only the project scope calls the binary by name.
		hooks := s.hooks()
		local = len(hooks) == 0 || filepath.IsAbs(hooks[0].program)
	}
	return local == (s.scope == agent.Local)
}

// header returns the text that a rules file made by init starts with, and whether one made now needs it.
func (s site) header() (string, bool) {
	if header := s.client.Install.RulesHeader; header != nil {
		return header(s.scope, s.places)
	}
	return "", false
}

// stripper returns what takes our part out of one of the site's files.
func (s site) stripper(file guardFile) rewrite {
	return func(text string) (string, error) {
		switch file.role {
		case hooksRole:
			return stripHooks(s.client, file.path, text)
		case askRole, reviewerRole:
			if strings.Contains(text, ownedMarker) {
				return "", nil
			}
			return text, nil
		}
		stripped, err := markdown.remove(file.path, text)
		if header, _ := s.header(); stripped != text && files.Text([]byte(stripped)) == header {
			return "", err
		}
		return stripped, err
	}
}

func stripHooks(client *agent.Client, path, text string) (string, error) {
	parsed, err := parseSettings(client, path, text)
	switch {
	case err != nil && strings.Contains(text, ProgramName):
		return text, err
	case err != nil || len(parsed.hooks()) == 0:
		return text, nil
	}
	return parsed.unwired(), nil
}

// detect returns the clients that can be guarded and are on this machine, and those that the scope has already.
func detect(scope agent.Scope, places agent.Places) []*agent.Client {
	installed := installedSites(places)
	return slices.DeleteFunc(clients.All(), func(client *agent.Client) bool {
		guardable := agent.HasHooks(client)
		_, err := os.Stat(client.Install.ConfigDir(places))
		present := guardable && (err == nil || locate(client.Program) != "")
		return !present && !slices.ContainsFunc(installed, func(s site) bool { return s.client == client && s.scope == scope })
	})
}
