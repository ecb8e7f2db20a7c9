package cli

import (
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/term"

	"onscope/internal/check"
	"onscope/internal/evidence/git"
	"onscope/internal/store/config"
	"onscope/internal/system/files"
	"onscope/internal/system/userdirs"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

// app is what every command needs: the streams, the project and the user's language.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	locale         locale.Locale
	// projectRoot is the top of the work tree or, outside git, the current folder.
	projectRoot string
	// folder is the current folder. In a monorepo it may have a config and hooks of its own.
	folder string

	loaded    config.Loaded
	configErr error
}

func newApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	dir, err := os.Getwd()
	if err != nil {
		dir = "."
	}
	a.folder = files.Resolve(dir)
	a.projectRoot = git.ProjectRoot(dir)
	a.loaded, a.configErr = config.Load(userdirs.ConfigFile(), a.folder)
	a.locale = a.loaded.Language()
	return a
}

// config returns the project's configuration, after printing its warnings.
func (a *app) config() (config.Loaded, error) {
	for _, warning := range slices.Concat(a.loaded.Warnings, check.UnknownRules(a.loaded.Rules)) {
		a.warn(warning)
	}
	return a.loaded, a.configErr
}

// project names the project in the journal and in private dismissals, the same from each of its worktrees.
func (a *app) project() string { return git.Repo{Root: a.projectRoot}.MainRoot() }

func (a *app) say(text locale.Text, args ...any) string { return text.In(a.locale, args...) }

// warn prints one line on stderr.
func (a *app) warn(problem error) {
	fmt.Fprintln(a.stderr, "onscope: "+plain.Block(locale.Explain(problem, a.locale)))
}

// readInput reads the text file that a flag names. It may be a pipe, and "-" is stdin.
func (a *app) readInput(path string) (string, error) {
	input := a.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", cannotRead.With(path, err)
		}
		defer file.Close()
		input = file
	}
	data, err := files.ReadAll(input, path, files.MaxText)
	if err != nil {
		return "", err
	}
	return files.StrictText(data, path)
}

// isTerminal reports whether a stream is a terminal.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// wantsColor reports whether text for a stream should be coloured.
func wantsColor(stream io.Writer) bool {
	return isTerminal(stream) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
