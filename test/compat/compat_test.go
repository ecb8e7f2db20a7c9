//go:build !windows

// Package compat_test holds this build to what earlier releases offered. Each folder of testdata records one release,
// and is never edited: a later build may add flags and fields, and must keep those.
package compat_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"onscope/internal/cli"
	"onscope/internal/text/locale"
	"onscope/test/clienttest"
)

func fixtures(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("testdata", "release-*", pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixture matches %s: %v", pattern, err)
	}
	return paths
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestReleasedCommandsKeepTheirFlags(t *testing.T) {
	for _, path := range fixtures(t, "flags.txt") {
		for line := range strings.Lines(read(t, path)) {
			name, flags, _ := strings.Cut(line, ":")
			command, rest, err := cli.Tree(locale.English).Find(strings.Fields(name))
			if err != nil || len(rest) > 0 {
				t.Errorf("the command %q is gone", name)
				continue
			}
			for flag := range strings.FieldsSeq(flags) {
				lookUp := command.Flags().Lookup
				if !strings.HasPrefix(flag, "--") {
					lookUp = command.Flags().ShorthandLookup
				}
				if lookUp(strings.TrimLeft(flag, "-")) == nil {
					t.Errorf("%s has lost %s", name, flag)
				}
			}
		}
	}
}

// Each scenario is a shell script, with the exit code and the JSON that the release gave for it.
// Finding ids and installed hook lines are among the values that are recorded.
func TestReleasedScenariosEndTheSame(t *testing.T) {
	for _, path := range fixtures(t, "*.txtar") {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			scenario := txtar.Parse([]byte(read(t, path)))
			project := read(t, filepath.Join(filepath.Dir(path), "project.sh"))
			stdout, stderr, code := run(t, project+string(scenario.Comment))
			if want := strings.TrimSpace(string(scenario.Files[0].Data)); strconv.Itoa(code) != want {
				t.Errorf("exit code %d, want %s\n%s", code, want, stderr)
			}
			facts := map[string]bool{}
			var value any
			if json.Unmarshal(stdout, &value) == nil {
				describe(value, "", facts)
			}
			for fact := range strings.Lines(string(scenario.Files[1].Data)) {
				if fact = strings.TrimSpace(fact); !facts[fact] {
					t.Errorf("no longer true: %s", fact)
				}
			}
		})
	}
}

func run(t *testing.T, script string) (stdout []byte, stderr string, code int) {
	t.Helper()
	top := t.TempDir()
	for _, folder := range []string{"home", "project", "bin"} {
		if err := os.Mkdir(filepath.Join(top, folder), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(clienttest.Binary(t), filepath.Join(top, "bin", "onscope")); err != nil {
		t.Fatal(err)
	}
	var messages bytes.Buffer
	command := exec.Command("sh", "-ec", script)
	command.Dir = filepath.Join(top, "project")
	command.Stderr = &messages
	command.Env = []string{
		"HOME=" + top + "/home", "PATH=" + top + "/bin:/usr/bin:/bin", "LANG=C.UTF-8", "GIT_CONFIG_NOSYSTEM=1",
	}
	stdout, err := command.Output()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	return stdout, messages.String(), command.ProcessState.ExitCode()
}

// describe notes the type of each field of a JSON value, and the text of each string.
func describe(value any, path string, facts map[string]bool) {
	switch value := value.(type) {
	case map[string]any:
		for key, field := range value {
			describe(field, path+"."+key, facts)
		}
	case []any:
		facts[path+" is an array"] = true
		for _, element := range value {
			describe(element, path+"[]", facts)
		}
	case string:
		facts[path+" is a string"] = true
		facts[path+" = "+value] = true
	case float64:
		facts[path+" is a number"] = true
	case bool:
		facts[path+" is a boolean"] = true
	}
}
