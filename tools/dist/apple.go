package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// appleStub tells a linker which symbols a library of macOS has, so that no Apple SDK is needed.
const appleStub = `--- !tapi-tbd
tbd-version: 4
targets: [ x86_64-macos, arm64-macos ]
install-name: '%s'
exports:
  - targets: [ x86_64-macos, arm64-macos ]
    symbols: [ %s ]
...
`

// appleImporters are the folders of Go's source that call into a library other than libSystem, which zig brings.
var appleImporters = []string{"crypto/x509/internal/macos", "internal/syscall/unix"}

var dynamicImport = regexp.MustCompile(`(?m)^//go:cgo_import_dynamic \S+ (\S+) "(/[^"]+)"`)

// writeAppleStubs writes a stub for each library of macOS that Go's own source names.
func writeAppleStubs(folder string) error {
	goRoot, err := output("go", "env", "GOROOT")
	if err != nil {
		return err
	}
	stubs, err := appleStubs(os.DirFS(filepath.Join(goRoot, "src")))
	if err != nil {
		return err
	}
	for name, text := range stubs {
		target := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// appleStubs returns the text of each stub, by the path at which a linker looks for it.
func appleStubs(goSource fs.FS) (map[string]string, error) {
	symbols := map[string][]string{}
	for _, folder := range appleImporters {
		// The pattern is well formed, which is all that Glob checks.
		names, _ := fs.Glob(goSource, folder+"/*.go")
		for _, name := range names {
			text, err := fs.ReadFile(goSource, name)
			if err != nil {
				return nil, err
			}
			for _, match := range dynamicImport.FindAllStringSubmatch(string(text), -1) {
				symbols[match[2]] = append(symbols[match[2]], "_"+match[1])
			}
		}
	}
	stubs := map[string]string{}
	for library, names := range symbols {
		name, _, _ := strings.Cut(path.Base(library), ".")
		if name == "libSystem" {
			continue
		}
		if strings.Contains(library, ".framework/") {
			name = name + ".framework/" + name
		}
		slices.Sort(names)
		stubs[name+".tbd"] = fmt.Sprintf(appleStub, library, strings.Join(slices.Compact(names), ", "))
	}
	return stubs, nil
}
