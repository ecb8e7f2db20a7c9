package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// libcNotice is where Debian and Ubuntu keep the terms of the C library that the Linux binary contains.
const libcNotice = "/usr/share/doc/libc6-dev/copyright"

// unihanNotice is the credit and the terms of the table of Chinese characters, from the repository's root.
const unihanNotice = "internal/read/prose/simplified.LICENSE"

const preamble = "onscope contains the data and the software listed below.\n"

// notices returns the licence texts of all that is linked into the binary.
func notices(p platform) ([]byte, error) {
	modules, err := outputWith(p.environment(), "go", "list", "-deps", "-tags="+buildTags,
		"-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", mainPackage)
	if err != nil {
		return nil, err
	}
	goRoot, err := output("go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	out := bytes.NewBufferString(preamble)
	if err := quoteFile(out, "Unicode Unihan database 15.0.0", os.DirFS("."), unihanNotice); err != nil {
		return nil, err
	}
	if err := quoteFile(out, "Go "+runtime.Version(), os.DirFS(goRoot), "LICENSE"); err != nil {
		return nil, err
	}
	lines := strings.FieldsFunc(modules, func(r rune) bool { return r == '\n' || r == '\r' })
	for _, module := range slices.Compact(slices.Sorted(slices.Values(lines))) {
		name, dir, _ := strings.Cut(module, "\t")
		if err := quoteLicences(out, name, os.DirFS(dir)); err != nil {
			return nil, err
		}
	}
	err = quoteCLibrary(out, p)
	return out.Bytes(), err
}

// quoteCLibrary adds the terms of the C library, where the binary contains one.
func quoteCLibrary(out *bytes.Buffer, p platform) error {
	switch {
	case p.system == "linux" && p.isHost():
		err := quoteFile(out, "GNU C Library, linked statically", os.DirFS(path.Dir(libcNotice)), path.Base(libcNotice))
		if err != nil {
			return fmt.Errorf("%w; build the Linux packages on Debian or Ubuntu", err)
		}
	case p.system == "linux":
		return quoteFromZig(out, "musl, linked statically", "libc/musl/COPYRIGHT")
	case p.system == "windows" && !p.isHost():
		return quoteFromZig(out, "mingw-w64 runtime, linked statically", "libc/mingw/COPYING")
	}
	return nil
}

func quoteFromZig(out *bytes.Buffer, title, name string) error {
	environment, err := output("zig", "env")
	if err != nil {
		return err
	}
	folder := regexp.MustCompile(`lib_dir"? *[=:] *"([^"]+)"`).FindStringSubmatch(environment)
	if folder == nil {
		return errors.New("zig env names no lib_dir")
	}
	return quoteFile(out, title, os.DirFS(folder[1]), name)
}

// quoteLicences adds each licence file of a module, those of the code that it bundles too. A module must have one.
func quoteLicences(out *bytes.Buffer, module string, source fs.FS) error {
	before := out.Len()
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{"testdata", "examples"}, entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || !isLicence(entry.Name()):
			return nil
		}
		return quoteFile(out, module+": "+name, source, name)
	})
	if err == nil && out.Len() == before {
		return fmt.Errorf("%s has no licence file; find out its terms before shipping it", module)
	}
	return err
}

func isLicence(name string) bool {
	name = strings.ToLower(name)
	starts := []string{"license", "licence", "copying", "notice"}
	return path.Ext(name) != ".go" && slices.ContainsFunc(starts, func(start string) bool {
		return strings.HasPrefix(name, start)
	})
}

func quoteFile(out *bytes.Buffer, title string, source fs.FS, name string) error {
	text, err := fs.ReadFile(source, name)
	if err != nil {
		return fmt.Errorf("%s: %w", title, err)
	}
	rule := strings.Repeat("=", 78)
	fmt.Fprintf(out, "\n%s\n%s\n%s\n\n%s\n", rule, title, rule, bytes.TrimSpace(text))
	return nil
}
