package gemini

import (
	"context"
	"fmt"
	"os"
	"runtime"

	"onscope/internal/system/child"
	"onscope/internal/text/plain"
)

// link makes a second name for a file or folder. Tests replace it, to stand in for another system.
var link = func(target, name string) error {
	err := os.Symlink(target, name)
	if err != nil && runtime.GOOS == "windows" {
		return linkWithoutPrivilege(target, name)
	}
	return err
}

// linkWithoutPrivilege makes what Windows allows to every user: a junction for a folder, a hard link for a file.
func linkWithoutPrivilege(target, name string) error {
	if info, err := os.Stat(target); err != nil || !info.IsDir() {
		return os.Link(target, name)
	}
	// No path on Windows holds a quote.
	line := `mklink /J "` + name + `" "` + target + `"`
	result, err := child.Run(context.Background(), child.Shell(line, "", os.Environ()))
	if err == nil && result.ExitCode != 0 {
		return fmt.Errorf("%s: %s", line, plain.Squeeze(result.Stderr))
	}
	return err
}
