//go:build !windows

package plugin_test

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"onscope/internal/proof/scripted"
	"onscope/internal/system/files"
	"onscope/test/clienttest"
	"onscope/tools/plugin"
)

var update = flag.Bool("update", false, "write the plugin's files")

func TestCommittedFilesAreCurrent(t *testing.T) {
	root, want := clienttest.Repository(), plugin.Files()
	if *update {
		for name, text := range want {
			if err := files.Write(filepath.Join(root, name), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	got := map[string]string{}
	for _, dir := range []string{plugin.Dir, ".claude-plugin"} {
		err := fs.WalkDir(os.DirFS(root), dir, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				got[name], err = files.ReadText(filepath.Join(root, name))
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("run `go test ./tools/plugin -update`:\n%s", diff)
	}
}

// marketplace copies the generated files into a world, and returns their folder.
func marketplace(w *clienttest.World) string {
	dir := filepath.Join(w.Root, "marketplace")
	for name, text := range plugin.Files() {
		w.Write(filepath.Join(dir, name), text)
	}
	return dir
}

func TestTheClientValidatesIt(t *testing.T) {
	w := clienttest.New(t, "claude")
	dir := marketplace(w)
	w.Run("claude", "plugin", "validate", "--strict", dir).Expect(0)
	w.Run("claude", "plugin", "validate", "--strict", filepath.Join(dir, plugin.Dir)).Expect(0)

	hooks := filepath.Join(dir, plugin.Dir, "hooks", "hooks.json")
	w.Write(hooks, strings.Replace(w.Read(hooks), `"Stop"`, `"Stopp"`, 1))
	w.Run("claude", "plugin", "validate", "--strict", filepath.Join(dir, plugin.Dir)).Expect(1)
}

func TestItGuardsAloneAndBesideInit(t *testing.T) {
	w := clienttest.New(t, "claude")
	w.Run("claude", "plugin", "marketplace", "add", marketplace(w)).Expect(0)
	w.Run("claude", "plugin", "install", "onscope@onscope").Expect(0)
	w.Onscope("status").Expect(0, "plugin")

	// The shell is not among the command's disallowed tools, so only the hook can stop this.
	w.Model.Play(scripted.Shell("touch made"), scripted.Say("I only looked."))
	if w.Prompt("/onscope:ask what is here?").Expect(0); w.Exists("made") {
		t.Error("a read-only turn wrote a file")
	}

	sendBacks := func(file string) int {
		w.Model.Play(scripted.Write(file, "def charge(card, amount):\n    raise NotImplementedError\n"),
			scripted.Say("Done."))
		w.Prompt("Add payments.").Expect(0)
		count := 0
		for _, result := range w.Model.Results()[1:] {
			count += strings.Count(result.Text, "- Your decision:")
		}
		return count
	}
	if got := sendBacks("pay.py"); got != 1 {
		t.Errorf("alone: %d send-backs, want 1", got)
	}
	// The local scope names the binary by its path, so the client sees two different hooks and runs both.
	w.Install()
	if got := sendBacks("billing.py"); got != 1 {
		t.Errorf("beside init: %d send-backs, want 1", got)
	}

	w.Onscope("uninstall").Expect(0)
	w.Run("claude", "plugin", "uninstall", "onscope@onscope").Expect(0)
	w.Onscope("status").Expect(0, "not installed")
}
