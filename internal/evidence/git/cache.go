package git

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"onscope/internal/system/userdirs"
)

// cached returns the answer that was kept under a name if its stamp still holds, and otherwise asks and keeps it.
// An empty stamp means that the answer cannot be kept.
func (r Repo) cached(name string, stamp func() string, ask func() ([]string, error)) ([]string, error) {
	if r.Cache == "" {
		return ask()
	}
	before := stamp()
	if before == "" {
		return ask()
	}
	path := filepath.Join(r.Cache, name)
	key := userdirs.Key(before)
	// The key stands last, so that a file which was cut short is not believed.
	data, _ := os.ReadFile(path)
	if kept, holds := strings.CutSuffix(string(data), key); holds {
		return splitRecords([]byte(kept)), nil
	}
	answer, err := ask()
	if err == nil && stamp() == before {
		// An answer that is not kept is merely asked for again.
		_ = os.MkdirAll(r.Cache, 0o700)
		_ = os.WriteFile(path, []byte(strings.Join(append(answer, key), "\x00")), 0o600)
	}
	return answer, err
}

func fileStamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(path, " ", info.Size(), " ", info.ModTime().UnixNano())
}

// programStamp changes when another git is installed, or comes first on PATH.
func programStamp() string {
	path, _ := exec.LookPath("git")
	return fileStamp(path)
}
