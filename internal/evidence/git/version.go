package git

import (
	"context"
	"fmt"
	"strings"
)

type version struct{ major, minor int }

var (
	oldestSupported      = version{2, 30}
	readsConfigVariables = version{2, 31}
)

func (v version) String() string { return fmt.Sprintf("%d.%d", v.major, v.minor) }

func (v version) before(other version) bool {
	if v.major != other.major {
		return v.major < other.major
	}
	return v.minor < other.minor
}

// RequireVersion returns an error that says what to do if git is missing, or older than onscope supports.
func (r Repo) RequireVersion(ctx context.Context) error {
	found, err := r.version(ctx)
	if err == nil && found.before(oldestSupported) {
		return tooOld.With(found, oldestSupported)
	}
	return err
}

func (r Repo) version(ctx context.Context) (version, error) {
	answer, err := r.cached("version", programStamp, func() ([]string, error) {
		cmd := r.Command(ctx)
		// A git that is too old may not know our usual flags.
		cmd.Args = []string{"git", "version"}
		out, err := cmd.Output()
		return []string{strings.TrimSpace(string(out))}, describe(ctx, "version", err)
	})
	if err != nil {
		return version{}, err
	}
	// Vendors add to it: "git version 2.39.5 (Apple Git-154)", "git version 2.45.1.windows.1".
	var found version
	said := strings.Join(answer, "")
	if _, err := fmt.Sscanf(said, "git version %d.%d", &found.major, &found.minor); err != nil {
		return found, noVersion.With(said)
	}
	return found, nil
}
