// Package clienttest runs a scenario, written once, on the real clients against the scripted model.
//
//	clienttest.Each(t, func(t *testing.T, w *clienttest.World) {
//		w.Install() // onscope init, and whatever trust the client then asks for
//		w.Model.Play(scripted.Write("a.txt", "new\n"), scripted.Say("Done."))
//		w.Prompt("ask: what is in a.txt?").Expect(0)
//		if denial := w.Model.Results()[0]; !denial.Failed || w.Exists("a.txt") {
//			t.Errorf("the write went through: %s", denial.Text)
//		}
//	})
//
// A [World] is a temporary home folder, state folder and git project, with an environment built from nothing.
// The client's user settings in that home point at World.Model, so a client that onscope starts there reaches it too.
// The server is also the proxy for every other host, and forwards nothing.
//
// The clients are the pinned copies in tools/clients/node_modules, which `make test` installs. A test skips when
// its client is absent, and fails instead when CI is set. The onscope binary is $ONSCOPE_TEST_BINARY, or else is
// built once a process. A run of Gemini CLI costs about three times one of the others, so let each run try many things.
package clienttest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/agent/copilot"
	"onscope/internal/proof/scripted"
	"onscope/internal/system/child"
	"onscope/internal/system/userdirs"
)

// deadline ends a program that hangs. It allows for an overloaded machine.
const deadline = 8 * time.Minute

// World is one user's machine.
type World struct {
	Client *agent.Client
	Model  *scripted.Server
	// Root holds the other folders. Bin is first on PATH, and holds links to onscope and the pinned clients.
	Root, Home, State, Project, Bin, Temp string
	// Env is the whole environment of the programs that are run. Of two values for a name, the later wins.
	Env []string

	t testing.TB
}

// Each runs a scenario on every client, in subtests named after them.
func Each(t *testing.T, scenario func(*testing.T, *World)) {
	t.Helper()
	for _, name := range clients.With(agent.HasRehearsal).Names() {
		t.Run(name, func(t *testing.T) { scenario(t, New(t, name)) })
	}
}

// New returns a world for one client. Its project has one commit, of README.md.
func New(t testing.TB, clientName string) *World {
	t.Helper()
	w := &World{t: t}
	var err error
	w.Client, err = clients.With(agent.HasRehearsal).Find(clientName)
	w.check(err)
	if _, installed := pinned(w.Client); !installed {
		Missing(t, "%s is not installed in tools/clients; `make test` installs it", w.Client.Title)
	}
	w.Model, err = scripted.Start(w.Client)
	w.check(err)
	t.Cleanup(func() { _ = w.Model.Close() })
	w.makeFolders()
	w.linkPrograms()
	w.furnishHome()
	w.Git("init", "-q")
	w.Write("README.md", "A project for tests.\n")
	w.Commit()
	return w
}

func (w *World) makeFolders() {
	// The path of t.TempDir is too long for the sockets that clients make.
	root, err := os.MkdirTemp("", "onscope-")
	w.check(err)
	w.t.Cleanup(func() { _ = os.RemoveAll(root) })
	w.Root, err = filepath.EvalSymlinks(root)
	w.check(err)
	for name, path := range map[string]*string{
		"home": &w.Home, "state": &w.State, "project": &w.Project, "bin": &w.Bin, "tmp": &w.Temp,
	} {
		*path = filepath.Join(w.Root, name)
		w.check(os.Mkdir(*path, 0o700))
	}
}

func (w *World) linkPrograms() {
	w.check(os.Symlink(Binary(w.t), filepath.Join(w.Bin, "onscope")))
	for _, client := range clients.All() {
		if path, installed := pinned(client); installed {
			w.check(os.Symlink(path, filepath.Join(w.Bin, client.Program)))
		}
	}
	for _, name := range []string{"node", "git"} {
		path, err := exec.LookPath(name)
		w.check(err)
		w.check(os.Symlink(path, filepath.Join(w.Bin, name)))
	}
}

func (w *World) furnishHome() {
	home := w.Client.Rehearsal.FreshHome(w.Model.URL, w.Project)
	home.Files[".gitconfig"] = "[user]\nname = test\nemail = test@example.com\n[init]\ndefaultBranch = main\n"
	for name, content := range home.Files {
		w.Write(filepath.Join(w.Home, name), content)
	}
	w.Env = append(w.Model.ProxyEnv(), home.Env...)
	w.Env = append(w.Env, "HOME="+w.Home, "TMPDIR="+w.Temp, "PATH="+w.Bin+":/usr/bin:/bin", "LANG=C.UTF-8",
		"GIT_CONFIG_NOSYSTEM=1", userdirs.StateVariable+"="+w.State)
	// Copilot CLI would otherwise unpack itself into each new home.
	cache := filepath.Join(Repository(), "tools", "clients", "node_modules", ".cache", "copilot")
	w.Setenv(copilot.CacheVariable, cache)
}

// Setenv sets a variable for the programs that are run from now on.
func (w *World) Setenv(name, value string) { w.Env = append(w.Env, name+"="+value) }

// OnlyBin cuts PATH down to Bin and links these system programs into it,
// so that a client removed from Bin is found nowhere.
func (w *World) OnlyBin(programs ...string) {
	w.t.Helper()
	for _, program := range programs {
		w.check(os.Symlink(w.lookPath(program), filepath.Join(w.Bin, program)))
	}
	w.Setenv("PATH", w.Bin)
}

// Prompt runs the client headless, with permissions that let every tool call through. Flags come after the prompt.
func (w *World) Prompt(prompt string, flags ...string) Result {
	w.t.Helper()
	return w.Run(append(w.Headless(prompt), flags...)...)
}

// Headless returns the command line that Prompt runs, as `onscope run --` takes it.
func (w *World) Headless(prompt string) []string {
	return append([]string{w.Client.Program}, w.Client.Rehearsal.Unattended(prompt)...)
}

// Onscope runs onscope in the project.
func (w *World) Onscope(args ...string) Result {
	w.t.Helper()
	return w.Run(append([]string{"onscope"}, args...)...)
}

// Install runs `onscope init` for the client with these flags, and then trusts the hooks if the client asks for that.
func (w *World) Install(flags ...string) {
	w.t.Helper()
	w.Onscope(append([]string{"init", "--agent", w.Client.Name}, flags...)...).Expect(0)
	w.TrustHooks()
}

// Run runs a program in the project, with nothing on stdin.
func (w *World) Run(argv ...string) Result {
	w.t.Helper()
	return w.Feed("", argv...)
}

// Feed is like Run, with text on stdin.
func (w *World) Feed(stdin string, argv ...string) Result {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), deadline)
	defer cancel()
	resolved := append([]string{w.lookPath(argv[0])}, argv[1:]...)
	ended, err := child.Run(ctx, child.Command{Argv: resolved, Dir: w.Project, Env: w.Env, Stdin: stdin})
	result := Result{Result: ended, t: w.t, argv: argv}
	if err != nil {
		w.t.Fatalf("%v\n%s", err, result)
	}
	return result
}

// Command prepares a program for a test that must start, signal or wait for it by itself.
func (w *World) Command(argv ...string) *exec.Cmd {
	cmd := exec.CommandContext(w.t.Context(), w.lookPath(argv[0]), argv[1:]...)
	cmd.Dir = w.Project
	cmd.Env = w.Env
	return cmd
}

// lookPath keeps the test's own PATH out of it.
func (w *World) lookPath(program string) string {
	for _, dir := range []string{w.Bin, "/usr/bin", "/bin"} {
		path := filepath.Join(dir, program)
		if _, err := os.Stat(path); err == nil && filepath.Base(program) == program {
			return path
		}
	}
	return w.Path(program)
}

// Git runs git in the project, and returns its output.
func (w *World) Git(args ...string) string {
	w.t.Helper()
	return strings.TrimSpace(w.Run(append([]string{"git"}, args...)...).Expect(0).Stdout)
}

// Commit commits everything in the project.
func (w *World) Commit() {
	w.t.Helper()
	w.Git("add", "-A")
	w.Git("commit", "-q", "--allow-empty", "-m", "Set up")
}

// Path returns an absolute path as it is, and any other joined to the project.
func (w *World) Path(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(w.Project, path)
}

// Write creates or replaces a file and its folder. One that starts with #! is made executable.
func (w *World) Write(path, content string) {
	w.t.Helper()
	mode := os.FileMode(0o644)
	if strings.HasPrefix(content, "#!") {
		mode = 0o755
	}
	w.check(os.MkdirAll(filepath.Dir(w.Path(path)), 0o755))
	// A link in Bin must be replaced, never written through.
	_ = os.Remove(w.Path(path))
	w.check(os.WriteFile(w.Path(path), []byte(content), mode))
}

// Read returns a file's content.
func (w *World) Read(path string) string {
	w.t.Helper()
	data, err := os.ReadFile(w.Path(path))
	w.check(err)
	return string(data)
}

// Exists reports whether there is a file or folder.
func (w *World) Exists(path string) bool {
	_, err := os.Lstat(w.Path(path))
	return err == nil
}

func (w *World) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}
