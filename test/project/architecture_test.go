package project

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestThePictureIsTheFolderTree(t *testing.T) {
	drawn, top := drawnFolders(t)
	if !slices.Equal(top, layers) {
		t.Errorf("the picture has the layers %v, and the import test %v", top, layers)
	}
	existing := map[string]bool{}
	for pkg := range importGraph(t) {
		for folder := pkg; folder != "."; folder = path.Dir(folder) {
			existing[folder] = true
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(existing)) {
		if !slices.Contains(drawn, folder) {
			t.Errorf("the picture in docs/architecture.md lacks internal/%s", folder)
		}
	}
	for _, folder := range drawn {
		if !existing[folder] {
			t.Errorf("the picture in docs/architecture.md shows internal/%s, which holds no code", folder)
		}
	}
}

// drawnFolders returns the paths of the folders in the picture, and those at its top level in their order.
func drawnFolders(t *testing.T) (all, top []string) {
	page := read(t, filepath.Join(repository, "docs", "architecture.md"))
	_, rest, found := strings.Cut(page, "\ninternal/\n")
	if !found {
		t.Fatal("docs/architecture.md has no picture that starts with internal/")
	}
	picture, _, _ := strings.Cut(rest, "```")
	var parents []string
	for line := range strings.Lines(picture) {
		depth := (len(line)-len(strings.TrimLeft(line, " ")))/2 - 1
		if depth < 0 || depth > len(parents) {
			t.Fatalf("this line is not indented by two spaces a level: %q", line)
		}
		name := strings.Fields(line)[0]
		parents = append(parents[:depth], name)
		all = append(all, path.Join(parents...))
		if depth == 0 {
			top = append(top, name)
		}
	}
	return all, top
}
