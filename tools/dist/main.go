// Command dist builds the release files for Linux, macOS and Windows. Run it from the repository's root.
//
// Every platform gets an archive. On Linux the binary is static, and there is also a Debian package.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"onscope/internal/system/version"
)

func main() {
	out := flag.String("o", "dist", "the `folder` to write to")
	tag := flag.String("tag", "", "fail unless this git `tag` names the version in the source")
	choice := flag.String("for", "all", "the `platform`: all, host, or one such as darwin/arm64")
	flag.Parse()
	if err := run(*out, *tag, *choice); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func run(out, tag, choice string) error {
	if tag != "" && tag != "v"+version.Release {
		return fmt.Errorf("the tag is %s, but internal/system/version says %s", tag, version.Release)
	}
	chosen, err := choosePlatforms(choice)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var made []string
	for _, p := range chosen {
		fmt.Fprintln(os.Stderr, "dist: building for", p)
		packages, err := release(p, out)
		if err != nil {
			return fmt.Errorf("%s: %w", p, err)
		}
		made = append(made, packages...)
	}
	return writeChecksums(out, made)
}

// release writes one platform's packages, and returns their paths.
func release(p platform, out string) ([]string, error) {
	work, err := os.MkdirTemp("", "onscope-dist-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	contents, err := gather(p, work)
	if err != nil {
		return nil, err
	}
	archive, err := writeArchive(p, out, contents)
	// Only Linux has dpkg-deb.
	if err != nil || p.system != "linux" || runtime.GOOS != "linux" {
		return []string{archive}, err
	}
	deb, err := writeDeb(p, out, filepath.Join(work, "deb"), contents)
	return []string{archive, deb}, err
}

func writeChecksums(out string, paths []string) error {
	var sums strings.Builder
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), filepath.Base(path))
	}
	fmt.Print(sums.String())
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(sums.String()), 0o644)
}

func output(program string, args ...string) (string, error) { return outputWith(nil, program, args...) }

func outputWith(environment []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), environment...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
