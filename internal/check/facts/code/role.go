package code

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

// Role is what a file is for.
type Role uint8

// The roles. Only in Product is a stub or a fake a fault. A Change holds no file of the last three.
const (
	Product Role = iota
	// Test is a test or its helper.
	Test
	// Sample is an example, a demo, a seed script or a test double.
	Sample
	// Settings configure a build, a linter, a test runner or CI.
	Settings
	// Data is what tests read.
	Data
	Vendored
	Generated
)

// RoleOf tells the role of a file from its path: by the [paths] of the config, or else by convention.
func (c *Change) RoleOf(name string) Role {
	role, known := c.roles[name]
	if !known {
		role = RoleUnder(c.Pass.Options.Paths, name)
		c.roles[name] = role
	}
	return role
}

// RoleUnder is RoleOf for a caller that has no Change.
func RoleUnder(paths work.Paths, name string) Role {
	if role, isSet := configuredRole(paths, name); isSet {
		return role
	}
	return RoleOf(name)
}

func configuredRole(paths work.Paths, name string) (Role, bool) {
	roles := []Role{Product, Test, Sample, Generated}
	for i, globs := range [][]string{paths.Product, paths.Test, paths.Sample, paths.Generated} {
		if !pathname.Match(globs, name) {
			continue
		}
		// product = ["samples"] says nothing against samples/intake_test.go.
		if roles[i] == Product && lists.Matches("test-files", path.Base(name)) && !slices.Contains(globs, name) {
			return Test, true
		}
		return roles[i], true
	}
	return Product, false
}

// RoleOf tells the role of a file by convention alone.
func RoleOf(name string) Role {
	p := readPlace(name)
	switch {
	case p.isData():
		return Data
	case p.is("vendored"), slices.Contains(strings.Split(name, "/"), "Pods"):
		return Vendored
	case lists.Has("generated-folders", p.folders...), lists.Matches("generated-files", p.base):
		return Generated
	case p.isTest():
		return Test
	case lists.Matches("settings-code-files", strings.ToLower(p.base)):
		return Settings
	case p.is("sample"), lists.Has("sample-pairs", p.pairs()...), p.isInSampleProject():
		return Sample
	}
	return Product
}

// place is a path, parted by where a convention can apply.
type place struct {
	base string
	// folders are all but those of a JVM package.
	folders []string
	// outer are the folders above the first source root.
	outer []string
	// top are the folders at the top of the project or of a package in a workspace, and any with its own source root.
	top []string
	// sourceSet is the main or androidTest of src/main and src/androidTest.
	sourceSet string
}

func readPlace(name string) place {
	p := place{base: path.Base(name), folders: strings.Split(path.Dir(name), "/")}
	if slices.Contains([]string{".java", ".kt", ".scala", ".groovy"}, path.Ext(name)) {
		if at := slices.Index(p.folders, "src"); at >= 0 && at+1 < len(p.folders) {
			p.sourceSet = p.folders[at+1]
		}
		p.folders = p.folders[:packageStart(p.folders)]
	}
	p.outer = p.folders
	if root := slices.IndexFunc(p.folders, isSourceRoot); root >= 0 {
		p.outer = p.folders[:root]
		if p.folders[root] == "src" && root > 0 {
			p.top = append(p.top, p.folders[root-1])
		}
	}
	if len(p.outer) > 0 {
		p.top = append(p.top, p.outer[0])
	}
	if len(p.outer) > 2 && lists.Has("workspaces", p.outer[0]) {
		p.top = append(p.top, p.outer[2])
	}
	return p
}

// packageStart finds src/main/java/ or com/, but not the java/ of a repository with one folder a language.
func packageStart(folders []string) int {
	for i, folder := range folders {
		isPackage := len(folder) == len("com") || slices.Contains(folders[:i], "src")
		if isPackage && lists.Has("package-roots", folder) {
			return i
		}
	}
	return len(folders)
}

func isSourceRoot(folder string) bool { return lists.Has("source-roots", folder) }

// is looks a place up in the four lists of a kind.
func (p place) is(kind string) bool {
	return lists.Has(kind+"-folders", p.folders...) ||
		lists.Has(kind+"-outer-folders", p.outer...) ||
		lists.Has(kind+"-top-folders", p.top...) ||
		lists.Matches(kind+"-files", p.base)
}

func (p place) pairs() (pairs []string) {
	for i := 1; i < len(p.folders); i++ {
		pairs = append(pairs, p.folders[i-1]+"/"+p.folders[i])
	}
	return pairs
}

// isInSampleProject knows a crate named shop-examples, and .NET's Shop.Examples.
func (p place) isInSampleProject() bool {
	return slices.ContainsFunc(p.top, func(folder string) bool { return lists.Matches("sample-projects", folder) })
}

func (p place) isData() bool {
	if lists.Has("data-folders", p.folders...) || lists.Has("data-test-folders", p.top...) {
		return true
	}
	return lists.Has("data-test-folders", p.folders...) && p.isInTestFolder()
}

func (p place) isTest() bool {
	if p.isInTestFolder() {
		return true
	}
	// In src/main, SpeedTest.java measures a connection.
	return p.sourceSet != "main" && lists.Matches("test-files", p.base)
}

func (p place) isInTestFolder() bool {
	if lists.Has("test-folders", p.folders...) || lists.Has("test-outer-folders", p.outer...) {
		return true
	}
	if strings.HasSuffix(p.sourceSet, "Test") || strings.HasPrefix(p.sourceSet, "test") {
		return true
	}
	for i, folder := range p.folders {
		// Xcode and .NET name a project ShopTests or Shop.Test, and Go puts the helpers of http in http/httptest.
		isHelpers := i > 0 && folder == p.folders[i-1]+"test"
		if isHelpers || strings.HasSuffix(folder, "Tests") || strings.HasSuffix(folder, ".Test") {
			return true
		}
	}
	return false
}

// holdsSettings reports whether a file in a format for settings is one that can loosen a check.
func holdsSettings(name string) bool {
	p := readPlace(name)
	isHidden := strings.HasPrefix(name, ".") || strings.Contains(name, "/.")
	if isHidden && lists.Has("settings-folders", p.folders...) {
		return true
	}
	return lists.Matches("settings-files", strings.ToLower(p.base))
}
