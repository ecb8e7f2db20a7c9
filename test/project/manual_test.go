package project

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"

	"onscope/internal/check"
	"onscope/internal/cli"
	"onscope/internal/store/config"
	"onscope/internal/text/locale"
)

var update = flag.Bool("update", false, "rewrite the generated pages")

var (
	fence       = regexp.MustCompile("(?ms)^ *```+([a-z]*)\n(.*?)^ *```+$")
	codeSpan    = regexp.MustCompile("`([^`\n]+)`")
	commandLine = regexp.MustCompile(`^\s*(?:\$ )?(?:onscope|go run \./cmd/onscope) ([a-z-][^|;&<>]*)`)
	link        = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	ruleName    = regexp.MustCompile(`^(?:wording|code|test|gate|claim|spec|task|scope|verify|review|guard)/[a-z-]+$`)
)

// eachPage runs a subtest on each page of the manual.
func eachPage(t *testing.T, test func(t *testing.T, path, text string)) {
	readmes, _ := filepath.Glob(filepath.Join(repository, "README*.md"))
	pages, _ := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	if len(readmes) == 0 || len(pages) == 0 {
		t.Fatal("found no manual")
	}
	for _, path := range append(readmes, pages...) {
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, path, read(t, path)) })
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func blocks(text, language string) (found []string) {
	for _, block := range fence.FindAllStringSubmatch(text, -1) {
		if block[1] == language {
			found = append(found, block[2])
		}
	}
	return found
}

func spans(text string) (found []string) {
	for _, span := range codeSpan.FindAllStringSubmatch(fence.ReplaceAllString(text, ""), -1) {
		found = append(found, span[1])
	}
	return found
}

// becomeNewcomer moves the test to an empty folder, as a user with no config.
func becomeNewcomer(t *testing.T, lang string) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "ONSCOPE_STATE_DIR"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("LC_ALL", lang)
	t.Setenv("LANGUAGE", "")
	t.Chdir(t.TempDir())
}

// onscope runs the command line in an empty folder, as a user with no config.
func onscope(t *testing.T, lang string, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	t.Run("onscope "+args[0], func(t *testing.T) {
		becomeNewcomer(t, lang)
		if code := cli.Main(args, strings.NewReader(""), &stdout, &stderr); code != 0 {
			t.Fatalf("exit code %d: %s", code, &stderr)
		}
	})
	return stdout.String()
}

func TestRulesPage(t *testing.T) {
	const opening = "# Rules\n\nEach rule, with what it really reports on an example. `onscope explain RULE` shows the same in your language,\n" +
		"and `make docs` regenerates this page. [The config](config.md) sets a rule's level.\n\n"
	path, want := filepath.Join(repository, "docs", "rules.md"), opening+onscope(t, "C", "explain", "--format", "markdown")
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if read(t, path) != want {
		t.Error("docs/rules.md is out of date; run make docs")
	}
}

func TestCommandsAndFlagsExist(t *testing.T) {
	eachPage(t, func(t *testing.T, _, text string) {
		script := strings.ReplaceAll(strings.Join(append(blocks(text, "sh"), blocks(text, "console")...), ""), "\\\n", " ")
		for _, line := range append(strings.Split(script, "\n"), spans(text)...) {
			match := commandLine.FindStringSubmatch(line)
			if match == nil {
				continue
			}
			words, err := shell.Fields(match[1], func(string) string { return "value" })
			if err != nil {
				// The line was cut at an operator inside quotes, or has a comment.
				words = strings.Fields(regexp.MustCompile(`['"#].*`).ReplaceAllString(match[1], ""))
			}
			command, rest, err := cli.Tree(locale.English).Find(words)
			if err != nil {
				t.Errorf("%s: %v", line, err)
				continue
			}
			if end := slices.Index(rest, "--"); end >= 0 {
				rest = rest[:end]
			}
			for _, word := range rest {
				name, isFlag := strings.CutPrefix(strings.SplitN(strings.Trim(word, "[]."), "=", 2)[0], "--")
				if isFlag && command.Flag(name) == nil && !command.DisableFlagParsing {
					t.Errorf("%s: there is no flag --%s", line, name)
				}
			}
		}
	})
}

func TestConfigExamplesLoad(t *testing.T) {
	eachPage(t, func(t *testing.T, path, text string) {
		for _, example := range blocks(text, "toml") {
			if loaded, err := config.Parse(path, example); err != nil || len(loaded.Warnings) > 0 {
				t.Errorf("%v %v in:\n%s", err, loaded.Warnings, example)
			}
		}
	})
}

func TestRulesThatAreNamedExist(t *testing.T) {
	known := map[string]bool{}
	for _, rule := range check.Rules() {
		known[rule.Name] = true
	}
	eachPage(t, func(t *testing.T, _, text string) {
		for _, span := range spans(text) {
			if _, isFolder := os.Stat(filepath.Join(repository, span)); ruleName.MatchString(span) && !known[span] && isFolder != nil {
				t.Errorf("there is no rule %s", span)
			}
		}
	})
}

func TestLinksLeadSomewhere(t *testing.T) {
	heading, punctuation := regexp.MustCompile(`(?m)^#+ (.*)$`), regexp.MustCompile(`[^\pL\pN -]`)
	eachPage(t, func(t *testing.T, path, text string) {
		for _, match := range link.FindAllStringSubmatch(fence.ReplaceAllString(text, ""), -1) {
			target, anchor := path, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(path), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Error(err)
				continue
			}
			isAnchor := func(title []string) bool {
				return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-") == anchor
			}
			if anchor != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(read(t, target), -1), isAnchor) {
				t.Errorf("%s has no heading #%s", target, anchor)
			}
		}
	})
}
