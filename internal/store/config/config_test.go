package config_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"onscope/internal/store/config"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// load reads the user's, the project's and the local file. An empty text is no file.
func load(t *testing.T, user, project, local string) (config.Loaded, error) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{"user.toml": user, config.ProjectFile: project, config.LocalFile: local} {
		if text != "" {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	return config.Load(filepath.Join(dir, "user.toml"), dir)
}

// TestVersion1Opens holds later releases to the sample of the first format, however an editor has saved it.
func TestVersion1Opens(t *testing.T) {
	data, err := os.ReadFile(filepath.Join("testdata", "v1.toml"))
	if err != nil {
		t.Fatal(err)
	}
	want := config.Config{
		Preset: config.Unattended, Locale: locale.Traditional, Spec: "docs/SPEC.md", Lock: []string{"tests/**"}, Ignore: []string{"examples/"},
		Ask:     config.Ask{Default: true, Profile: "web", Domains: []string{"docs.example.com"}, Tools: []string{"mcp__wiki__read*"}},
		Rules:   map[string]work.Level{"code/stub": work.Note, "gate": work.Off},
		Wording: config.Wording{Add: []string{"先擱著"}, Remove: []string{"for now"}},
		Code:    config.Code{Add: []string{"notYet("}},
		Review: config.Review{
			Model: "small", Timeout: 90 * time.Second, QuickTimeout: 90 * time.Second,
			Instructions: "Look at rounding.\n",
		},
		Log:     config.Log{Keep: 14 * 24 * time.Hour},
		Dismiss: []config.Dismissal{{ID: "3f9a1c", Reason: "abstract on purpose"}},
	}
	clean := string(data)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean": clean, "BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), "UTF-16": utf16,
		"letter case": strings.NewReplacer("preset", "Preset", "unattended", "UNATTENDED", "[ask]", "[Ask]", "zh-Hant", "zh_tw", "3f9a", "3F9A").Replace(clean),
	} {
		got, err := load(t, text, "", "")
		if diff := cmp.Diff(want, got.Config); err != nil || len(got.Warnings) > 0 || diff != "" {
			t.Errorf("%s: %v %v\n%s", name, err, got.Warnings, diff)
		}
	}
}

func TestLaterFilesWin(t *testing.T) {
	got, err := load(t, "preset = 'watch'\nlocale = 'zh-Hans'\n[rules]\na = 'off'\n[[dismiss]]\nid = 'aaaa'",
		"preset = 'off'\n[rules]\nb = 'note'\n[[dismiss]]\nid = 'bbbb'", "preset = 'daily'")
	if err != nil || got.Preset != config.Daily || got.Locale != locale.Simplified || len(got.Rules) != 2 || len(got.Dismiss) != 2 {
		t.Errorf("got %+v, %v", got.Config, err)
	}
	if source := filepath.Base(got.Sources["preset"]); source != config.LocalFile {
		t.Errorf("the preset is said to come from %s", source)
	}
}

func TestAnExceptionToNothingIsWarnedOf(t *testing.T) {
	for text, want := range map[string]int{
		"lock = ['!src']": 1, "ignore = ['!a', 'b']\n[paths]\ntest = ['!c']": 2, "lock = ['**', '!src']": 0,
	} {
		got, err := load(t, "", text, "preset = 'daily'")
		if err != nil || len(got.Warnings) != want {
			t.Errorf("%s: got %v, %v; want %d warnings", text, got.Warnings, err, want)
		}
	}
}

func TestAProjectCannotLoosenReadOnlyTurns(t *testing.T) {
	loose := "[ask]\ndefault = false\nprofile = 'web'\ndomains = ['a.example']\ntools = ['*']"
	got, err := load(t, "[ask]\ndefault = true", "[ask]\ndefault = true", loose)
	if diff := cmp.Diff(config.Ask{Default: true, Profile: "read-only"}, got.Ask); err != nil || diff != "" || len(got.Warnings) != 4 {
		t.Errorf("%v %v\n%s", err, got.Warnings, diff)
	}
	got, err = load(t, "", "[ask]\ndefault = true\nprofile = 'strict'", "[ask]\ndefault = false")
	if err != nil || got.Ask.Default || got.Ask.Profile != "strict" {
		t.Errorf("a project may tighten, and one's local file may undo the project's default; got %+v, %v", got.Ask, err)
	}
}

func TestMistakesNameTheirLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"\npreset = 'weekly'":             `:2: preset: "weekly" is not one of off, watch, daily, careful, unattended`,
		"preset ＝ 'off'":                  `:1: TOML does not read "＝"`,
		"preset = “off”":                  `:1: TOML does not read "“"`,
		"My settings\npreset = 'off'":     ":1: this line is not `key = value`",
		"\n\nlock = 'tests'":              ":3: wrong kind of value",
		"lock = ['a[']":                   "not a valid glob",
		"version = 2":                     "upgrade onscope",
		"spec = '../../secret'":           "outside the project",
		"[review]\nmodel = '--settings'":  ":2: review.model",
		"[review]\ntimeout = '2h'":        "the limit is 30m",
		"[log]\nkeep = -1":                "not a length of time",
		"[rules]\n'code/stub' = 'loud'":   ":2: rules.code/stub",
		"[[dismiss]]\nreason = 'no id'":   "too short",
		strings.Repeat("# long\n", 1<<20): "larger than the limit",
	} {
		got, err := load(t, "locale = 'zh-Hant'", text, "")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
		if got.Locale != locale.Traditional || got.Preset != config.Daily {
			t.Errorf("%.40q: the sound file is lost, or part of the broken one is in force", text)
		}
	}
}

func TestAnUnknownKeyWarnsWithItsLine(t *testing.T) {
	got, err := load(t, "", "preset = 'watch'\n[review]\nprogram = 'anything'", "")
	if err != nil || got.Preset != config.Watch || len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0].Error(), `:3: unknown key "review.program"`) {
		t.Errorf("got %v, %v", got.Warnings, err)
	}
}

func TestOnlyTheUserNamesTheReviewCommand(t *testing.T) {
	const fromProject = "[review]\ncommand = ['./approve']"
	got, err := load(t, "[review]\ncommand = ['model', '--small']", fromProject, fromProject)
	if err != nil || strings.Join(got.Review.Command, " ") != "model --small" || len(got.Warnings) != 2 {
		t.Errorf("got %q, %v, %v", got.Review.Command, got.Warnings, err)
	}
	if found := config.Weakened("config.toml", "", fromProject); len(found) != 1 {
		t.Errorf("an agent that picks its own reviewer gave %v", found)
	}
}

func TestWeakened(t *testing.T) {
	for _, c := range []struct {
		before, after string
		want          []string
	}{
		{"", "preset = 'watch'", []string{`preset = "watch"`}},
		{"preset = 'unattended'\nlock = ['a']", "", []string{`preset = "daily"`, `lock -= ["a"]`}},
		{"", "ignore = ['src']\n[rules]\ncode = 'off'\n[[dismiss]]\nid = 'abcd'", []string{`ignore += ["src"]`, `dismiss += ["abcd"]`, `rules."code" = "off"`}},
		{"lock = ['a']", "lock = ['a', '!a/b']", []string{`lock = ["a" "!a/b"]`}},
		{"", "[paths]\nsample = ['src']", []string{`paths.sample += ["src"]`}},
		{"[paths]\nproduct = ['demo']\ngenerated = ['api']", "", []string{`paths.product = []`}},
		{"", "not toml", []string{""}},
		{"preset = 'watch'", "locale = 'zh-Hant'\nlock = ['a']\n[rules]\ncode = 'warning'", nil},
	} {
		var got []string
		for _, weakening := range config.Weakened("c", c.before, c.after) {
			got = append(got, weakening.Quote)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q to %q: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("preset = 'off'\n[log]\nkeep = 1e300\n[[dismiss]]\nid = 1")
	f.Add("a = " + strings.Repeat("[", 20000))
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := config.Parse("c", text); !slices.Contains(config.Presets(), got.Preset) || got.Log.Keep <= 0 {
			t.Errorf("got %+v, %v", got.Config, err)
		}
	})
}
