package config

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/text/pathname"
)

// Folders lists the folders whose files apply, relative to the root: "." first, and Folder last.
func (c Config) Folders() []string {
	folders := []string{"."}
	for folder := path.Clean(c.Folder); folder != path.Dir(folder); folder = path.Dir(folder) {
		folders = slices.Insert(folders, 1, folder)
	}
	return folders
}

// ProjectFiles lists the config files inside the project that apply, relative to the root. A later one wins.
func (c Config) ProjectFiles() []string {
	var names []string
	for _, name := range []string{ProjectFile, LocalFile} {
		for _, folder := range c.Folders() {
			names = append(names, path.Join(folder, name))
		}
	}
	return names
}

// rebase makes the paths that a sub-folder's file has just set relative to the root. Its globs are about that folder
// alone, so they join those from further up: starting in a sub-folder must not unlock the rest.
func (l *Loaded) rebase(before Config, doc document, folder string) {
	if doc.Spec != nil && l.Spec != "" {
		l.Spec = path.Join(folder, l.Spec)
	}
	join := func(globs *[]string, above []string, written *[]string) {
		if written != nil {
			*globs = slices.Concat(above, globsBelow(folder, *globs))
		}
	}
	join(&l.Lock, before.Lock, doc.Lock)
	join(&l.Ignore, before.Ignore, doc.Ignore)
	join(&l.Paths.Product, before.Paths.Product, doc.Paths.Product)
	join(&l.Paths.Test, before.Paths.Test, doc.Paths.Test)
	join(&l.Paths.Sample, before.Paths.Sample, doc.Paths.Sample)
	join(&l.Paths.Generated, before.Paths.Generated, doc.Paths.Generated)
}

func globsBelow(folder string, globs []string) []string {
	folder = strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]", "{", "[{]").Replace(folder)
	var rebased []string
	for _, written := range globs {
		glob := strings.TrimSuffix(strings.TrimPrefix(written, "!"), "/")
		if !strings.Contains(glob, "/") {
			glob = "**/" + glob
		}
		if glob = path.Join(folder, glob); pathname.IsException(written) {
			glob = "!" + glob
		}
		rebased = append(rebased, glob)
	}
	return rebased
}
