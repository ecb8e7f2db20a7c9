package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

var errNoZig = errors.New("building for another platform needs zig 0.15 on PATH " +
	"(micromamba create -p DIR -c conda-forge zig=0.15.2); or build for this one with -for host")

// build compiles the binary. The parsers are C, so another platform needs a C compiler of its own, which zig is.
func build(p platform, work string) (file, error) {
	name := "onscope"
	linkFlags := "-s -w"
	switch p.system {
	case "windows":
		name += ".exe"
		linkFlags += " -extldflags=-static"
	case "linux":
		linkFlags += " -linkmode=external -extldflags=-static"
	}
	environment := p.environment()
	if !p.isHost() {
		if _, err := exec.LookPath("zig"); err != nil {
			return file{}, errNoZig
		}
		environment = append(environment, "CC=zig cc -target "+p.zigTarget)
	}
	if p.system == "darwin" && !p.isHost() {
		stubs := filepath.Join(work, "stubs")
		if err := writeAppleStubs(stubs); err != nil {
			return file{}, err
		}
		linkFlags += " -extldflags '-L" + stubs + " -F" + stubs + "'"
	}
	path := filepath.Join(work, name)
	_, err := outputWith(environment,
		"go", "build", "-trimpath", "-tags="+buildTags, "-ldflags="+linkFlags, "-o", path, mainPackage)
	if err != nil {
		return file{}, err
	}
	data, err := os.ReadFile(path)
	return file{inArchive: name, inDeb: "usr/bin/" + name, data: data, executable: true}, err
}
