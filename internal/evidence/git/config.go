package git

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"onscope/internal/system/files"
)

// setting is one config override.
type setting struct{ key, value string }

// fitsAFlag reports whether `git -c` can carry the setting. It ends the key at the first "=".
func (s setting) fitsAFlag() bool { return !strings.Contains(s.key, "=") }

// alwaysSet keeps git from running a repository's programs, and from answering by the user's taste.
var alwaysSet = []setting{
	{"core.fsmonitor", ""},
	{"core.hooksPath", os.DevNull},
	{"log.showSignature", "false"},
	{"color.ui", "false"},
	{"core.quotePath", "false"},
	{"core.trustctime", "true"},
	{"core.checkStat", "default"},
}

// configFlags passes the overrides as flags, since git 2.30 ignores GIT_CONFIG_COUNT.
func (r Repo) configFlags() []string {
	var flags []string
	for _, s := range slices.Concat(alwaysSet, r.overrides) {
		if s.fitsAFlag() {
			flags = append(flags, "-c", s.key+"="+s.value)
		}
	}
	return flags
}

// hookVariables are set by git for its hooks, and would point every command at another repository or index.
var hookVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"}

// WithoutHookVariables takes those out of an environment, in place.
func WithoutHookVariables(environ []string) []string {
	return slices.DeleteFunc(environ, func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(hookVariables, name)
	})
}

func (r Repo) environment() []string {
	env := WithoutHookVariables(os.Environ())
	// No protocol is allowed, because a partial clone would otherwise fetch, through a helper of its choice.
	env = append(env, "LC_ALL=C", "GIT_TERMINAL_PROMPT=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
	if r.Index != "" {
		env = append(env, "GIT_INDEX_FILE="+r.Index)
	}
	// The user's own overrides, such as safe.directory in a container, keep their places in front.
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for _, s := range r.overrides {
		if !s.fitsAFlag() {
			env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, s.key))
			env = append(env, fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, s.value))
			count++
		}
	}
	return append(env, "GIT_CONFIG_COUNT="+strconv.Itoa(count))
}

// WithoutFilters returns the same work tree with every configured content filter switched off.
func (r Repo) WithoutFilters(ctx context.Context) (Repo, error) {
	keys, err := r.cached("filters", r.configStamp, func() ([]string, error) {
		keys, err := r.Records(ctx, "config", "-z", "--name-only", "--get-regexp", `^filter\.`)
		if IsNo(err) {
			return nil, nil
		}
		return keys, err
	})
	if err != nil {
		return r, err
	}
	for _, key := range keys {
		if err := r.canOverride(ctx, key); err != nil {
			return r, err
		}
		driver := key[:strings.LastIndexByte(key, '.')+1]
		off := []setting{{driver + "clean", ""}, {driver + "process", ""}, {driver + "required", "false"}}
		r.overrides = slices.Concat(r.overrides, off)
	}
	return r, nil
}

func (r Repo) canOverride(ctx context.Context, key string) error {
	if (setting{key: key}).fitsAFlag() {
		return nil
	}
	found, err := r.version(ctx)
	if err == nil && found.before(readsConfigVariables) {
		return filterStaysOn.With(found, key)
	}
	return err
}

// configStamp changes whenever the config may have. It is empty where an include makes that too hard to tell.
func (r Repo) configStamp() string {
	home := os.Getenv("HOME")
	parts := []string{programStamp(), home}
	for _, entry := range os.Environ() {
		if strings.HasPrefix(entry, "GIT_CONFIG") {
			parts = append(parts, entry)
		}
	}
	for _, path := range []string{
		filepath.Join(r.CommonDir(), "config"),
		filepath.Join(r.GitDir(), "config.worktree"),
		filepath.Join(home, ".gitconfig"),
		filepath.Join(home, ".config", "git", "config"),
		filepath.Join(os.Getenv("XDG_CONFIG_HOME"), "git", "config"),
		"/etc/gitconfig",
		os.Getenv("GIT_CONFIG_GLOBAL"),
		os.Getenv("GIT_CONFIG_SYSTEM"),
	} {
		data, _ := files.Read(path, files.MaxText)
		parts = append(parts, string(data), fileStamp(path))
	}
	stamp := strings.Join(parts, "\x00")
	if strings.Contains(strings.ToLower(stamp), "include") {
		return ""
	}
	return stamp
}
