package main

import (
	"fmt"
	"runtime"
	"strings"
)

// platform is a system and a processor, by Go's names for them.
type platform struct {
	system, processor string
	// zigTarget is zig's name for the same.
	zigTarget string
}

var platforms = []platform{
	{"linux", "amd64", "x86_64-linux-musl"},
	{"linux", "arm64", "aarch64-linux-musl"},
	// Go 1.26 needs macOS 12.
	{"darwin", "arm64", "aarch64-macos.12.0"},
	{"darwin", "amd64", "x86_64-macos.12.0"},
	{"windows", "amd64", "x86_64-windows-gnu"},
}

func (p platform) String() string { return p.system + "/" + p.processor }

// isHost reports whether the machine's own C compiler builds for the platform.
func (p platform) isHost() bool { return p.system == runtime.GOOS && p.processor == runtime.GOARCH }

func (p platform) environment() []string {
	return []string{"CGO_ENABLED=1", "GOOS=" + p.system, "GOARCH=" + p.processor}
}

// choosePlatforms reads the -for flag.
func choosePlatforms(choice string) ([]platform, error) {
	var chosen []platform
	names := []string{"all", "host"}
	for _, p := range platforms {
		names = append(names, p.String())
		switch {
		case choice == "all", choice == p.String():
			chosen = append(chosen, p)
		case choice == "host" && p.isHost():
			chosen = append(chosen, p)
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("cannot build for %q; choose one of %s", choice, strings.Join(names, ", "))
	}
	return chosen, nil
}
