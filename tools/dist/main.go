// Command dist builds the release files for the platform that it runs on. Run it from the repository's root.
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
	flag.Parse()
	if err := run(*out, *tag); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func run(out, tag string) error {
	if tag != "" && tag != "v"+version.Release {
		return fmt.Errorf("the tag is %s, but internal/system/version says %s", tag, version.Release)
	}
	work, err := os.MkdirTemp("", "onscope-dist-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	contents, err := gather(work)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	archive, err := writeArchive(out, contents)
	if err != nil {
		return err
	}
	made := []string{archive}
	if runtime.GOOS == "linux" {
		deb, err := writeDeb(out, filepath.Join(work, "deb"), contents)
		if err != nil {
			return err
		}
		made = append(made, deb)
	}
	return writeChecksums(out, made)
}

// build compiles the binary. It needs cgo, so each platform builds its own.
func build(work string) (file, error) {
	name, flags := "onscope", "-s -w"
	switch runtime.GOOS {
	case "windows":
		name, flags = name+".exe", flags+" -extldflags=-static"
	case "linux":
		flags += " -linkmode=external -extldflags=-static"
	}
	path := filepath.Join(work, name)
	if _, err := output("go", "build", "-trimpath", "-tags="+buildTags, "-ldflags="+flags, "-o", path, mainPackage); err != nil {
		return file{}, err
	}
	data, err := os.ReadFile(path)
	return file{inArchive: name, inDeb: "usr/bin/" + name, data: data, executable: true}, err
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

func output(program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=1"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
