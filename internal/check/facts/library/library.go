// Package library finds the libraries that a change brings in, from manifests and from imports.
package library

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"onscope/internal/text/datalist"
	"onscope/internal/work"
)

//go:embed libraries.txt
var listed string

var lists = sync.OnceValue(func() datalist.Lists { return datalist.Parse(listed) })

// Use is a place at which a file names a library.
type Use struct {
	// Name is as the file writes it, without a version.
	Name string
	Path string
	Line int
}

// Declared returns the dependencies that the change adds to a manifest. One that only moves, or changes its
// version, is not among them.
func Declared(files []work.File) []Use { return added(files, dependenciesIn) }

// Imported returns the libraries that the changed files import now, and that none of them imported before.
func Imported(files []work.File) []Use { return added(files, importsIn) }

func added(files []work.File, find func(path, text string) []Use) []Use {
	known := map[string]bool{}
	for _, file := range files {
		for _, use := range find(file.Path, file.Before) {
			known[Key(use.Name)] = true
		}
	}
	var uses []Use
	for _, file := range files {
		for _, use := range find(file.Path, file.After) {
			if !known[Key(use.Name)] {
				known[Key(use.Name)] = true
				uses = append(uses, use)
			}
		}
	}
	return uses
}

// Key removes the differences between the ways to write one name: acme-pay, acme_pay and AcmePay.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == '.' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// WithoutVersion returns the name in a requirement such as "httpx[http2]>=0.27" or "@scope/ui@2".
func WithoutVersion(requirement string) string {
	requirement = strings.TrimSpace(requirement)
	if requirement == "" {
		return ""
	}
	if end := strings.IndexAny(requirement[1:], "@=<>!~[;( "); end >= 0 {
		return requirement[:end+1]
	}
	return requirement
}

// IsWellKnown reports whether a word is the name of a library that has well-known rivals.
func IsWellKnown(name string) bool { return len(rivalsOf(name)) > 0 }

// AreRivals reports whether two libraries are well known to do the same job. The second may be a whole import path.
func AreRivals(name, other string) bool {
	rivals := rivalsOf(name)
	return slices.ContainsFunc(strings.Split(other, "/"), func(part string) bool {
		return slices.Contains(rivals, Key(strings.TrimPrefix(part, "@")))
	})
}

func rivalsOf(name string) []string {
	var rivals []string
	key := Key(name)
	for _, line := range lists()["rivals"] {
		if group := strings.Split(Key(line), ", "); slices.Contains(group, key) {
			rivals = append(rivals, slices.DeleteFunc(group, func(member string) bool { return member == key })...)
		}
	}
	return rivals
}
