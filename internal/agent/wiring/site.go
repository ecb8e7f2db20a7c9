package wiring

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/evidence/git"
	"onscope/internal/store/config"
	"onscope/internal/system/files"
	"onscope/internal/system/userdirs"
)

// Site is one client in one scope, in one folder of a project.
type Site struct {
	agent.Layout
	Client *agent.Client
	Scope  agent.Scope
	// Folder is the project's root or, in a monorepo, a folder below it.
	Folder string
}

// SiteAt returns a site, whether or not anything is installed there.
func SiteAt(client *agent.Client, scope agent.Scope, folder string) Site {
	return Site{client.Install.Layout(scope, PlacesAt(folder)), client, scope, folder}
}

// sitesOf lists a client's sites from a folder up to its project's root, the narrowest scope first.
func sitesOf(client *agent.Client, folder string) []Site {
	var sites []Site
	folders := git.FoldersDownTo(folder)
	user := SiteAt(client, agent.User, folders[0])
	for _, scope := range []agent.Scope{agent.Local, agent.Project} {
		for _, dir := range slices.Backward(folders) {
			// In the home folder, the project's settings are the user's.
			if site := SiteAt(client, scope, dir); !SameFile(site.Main(), user.Main()) {
				sites = append(sites, site)
			}
		}
	}
	return append(sites, user)
}

// InstalledSites returns the sites, from a folder up to its project's root, that hold our hooks or, for a client
// without hooks, our rules.
func InstalledSites(folder string) []Site {
	var found []Site
	for _, client := range clients.All() {
		for _, site := range sitesOf(client, folder) {
			if site.isInstalled() {
				found = append(found, site)
			}
		}
	}
	return found
}

// reaches reports whether a client that is started in a folder loads the site's settings.
func (s Site) reaches(folder string) bool {
	if s.OnlyAtRoot {
		return SameFile(s.Folder, git.ProjectRoot(folder))
	}
	return s.Scope == agent.User || s.Settings == "" || s.Inherited || SameFile(s.Folder, folder)
}

// Main is the file without which nothing is installed.
func (s Site) Main() string {
	if s.Settings != "" {
		return s.Settings
	}
	return s.Rules
}

// RulesFile is the one that the client loads.
func (s Site) RulesFile() string {
	if info, err := os.Stat(s.RulesOverride); err == nil && info.Size() > 0 {
		return s.RulesOverride
	}
	return s.Rules
}

// Written lists the files that init may write.
func (s Site) Written() []File {
	return slices.DeleteFunc(filesOf(s.Client, s.Layout), func(file File) bool { return file.Role == OptionsRole })
}

// Paths lists the paths of the files that init may write.
func (s Site) Paths() []string {
	var paths []string
	for _, file := range s.Written() {
		paths = append(paths, file.Path)
	}
	return paths
}

// RulesBlock returns our text in the rules file, and whether there is any.
func (s Site) RulesBlock() (string, bool) {
	text, _ := files.ReadText(s.RulesFile())
	return Markdown.Body(text)
}

// ConfigOf returns the configuration that holds wherever a scope's rules are read:
// a team's file must not say what one person has set, nor a person's what one project has.
func ConfigOf(scope agent.Scope, folder string) (config.Loaded, error) {
	userFile := userdirs.ConfigFile()
	if scope == agent.Project {
		userFile = ""
	}
	root := git.ProjectRoot(folder)
	return config.LoadFrom(userFile, folder, func(name string) (string, error) {
		if scope == agent.User {
			return "", fs.ErrNotExist
		}
		if scope == agent.Project && filepath.Base(name) != config.ProjectFile {
			return "", fs.ErrNotExist
		}
		return files.ReadText(filepath.Join(root, name))
	})
}

// readSettings returns the bytes of the settings file, which are none if it does not exist.
func (s Site) readSettings() (string, error) {
	if s.Settings == "" {
		return "", nil
	}
	data, err := files.Read(s.Settings, files.MaxText)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", cannotRead.With(s.Settings, err)
	}
	return string(data), nil
}

// hasTable reports whether the site's hooks stand among the user's own settings.
func (s Site) hasTable() bool { return s.Settings != "" && s.Client.Hooks.Table != nil }

// settings parses the settings file of a site that has a table.
func (s Site) settings() (settings, error) {
	text, err := s.readSettings()
	if err != nil {
		return settings{}, err
	}
	return parseSettings(s.Client, s.Settings, text)
}

// program returns the binary as the site's hooks name it, or "" if there are none that can be read.
func (s Site) program() string {
	if s.Settings == "" {
		return ""
	}
	if !s.hasTable() {
		text, _ := files.ReadText(s.Settings)
		return s.Client.Hooks.File.Program(text)
	}
	if parsed, err := s.settings(); err == nil && len(parsed.hooks) > 0 {
		return parsed.hooks[0].program
	}
	return ""
}

func (s Site) isInstalled() bool {
	if s.Settings == "" {
		return s.HasRules()
	}
	hasHooks := s.program() != "" || s.isDamaged()
	return hasHooks && s.ownsBorrowed()
}

// HasRules reports whether the site's rules file holds our text for this scope.
func (s Site) HasRules() bool {
	_, has := s.RulesBlock()
	return has && s.ownsBorrowed()
}

// isDamaged reports whether the settings speak of onscope, and do not parse.
func (s Site) isDamaged() bool {
	if !s.hasTable() {
		return false
	}
	if text, _ := files.ReadText(s.Settings); !strings.Contains(text, ProgramName) {
		return false
	}
	_, err := s.settings()
	return err != nil
}

// ownsBorrowed reports whether files that serve both the local and the project scope are, at present, this scope's.
func (s Site) ownsBorrowed() bool {
	if !s.Borrowed {
		return true
	}
	tree := WorktreeOf(s.Folder)
	isLocal := tree.excludes(s.Main())
	if _, err := os.Stat(s.Main()); err != nil {
		// An earlier release gave some clients only the rules.
		isLocal = tree.excludes(s.Rules)
	}
	if _, inGit := tree.Name(s.Main()); !inGit {
		// Only the project scope calls the binary by name.
		isLocal = s.program() == "" || filepath.IsAbs(s.program())
	}
	return isLocal == (s.Scope == agent.Local)
}

func (s Site) show(path string) string { return Shorten(git.ProjectRoot(s.Folder), path) }

func (s Site) initCommand() string {
	return "onscope init --agent " + s.Client.Name + " --scope " + string(s.Scope)
}
