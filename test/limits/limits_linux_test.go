// Package limits gives the built binary input past each stated limit, under a cap on memory and processor time.
package limits

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"onscope/test/clienttest"
)

// The kernel kills a process that passes a cap. The scripts then miss the message that they expect.
const capped = `ulimit -d 600000; ulimit -t 20; onscope() { "$ONSCOPE" "$@"; echo "exit $?"; }; `

func TestPastEachLimit(t *testing.T) {
	binary := clienttest.Binary(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ONSCOPE", binary)
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"capped": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(ts.Exec("bash", "-c", "exec 2>&1; "+capped+args[0]))
			},
		},
	})
}
