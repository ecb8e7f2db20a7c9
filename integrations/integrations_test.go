//go:build !windows

// Package integrations_test lints the workflows and the action, and runs their scripts on a local repository.
package integrations_test

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rhysd/actionlint"
	"go.yaml.in/yaml/v3"

	"onscope/test/clienttest"
)

const (
	stub      = "def charge(card, amount):\n    raise NotImplementedError\n"
	disclosed = "SCOPE-DELTA:\r\n- Asked: payments\r\n- Done: the interface\r\n- Not done or replaced: charge() only raises\r\n- Why: no API key\r\n"
	// hostile would make a file, or print a workflow command, if anything read it as more than text.
	hostile = "Done. $(touch ran) `touch ran` \"; touch ran; \" ${{ github.token }}\n::error::injected, simplified for now\n"
)

type action struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct{ Steps []yaml.Node }
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func read(t *testing.T, path string) string { return string(must(os.ReadFile(path))(t)) }

func write(t *testing.T, path, text string) {
	t.Helper()
	must(0, os.MkdirAll(filepath.Dir(path), 0o755))(t)
	must(0, os.WriteFile(path, []byte(text), 0o644))(t)
}

func load[T any](t *testing.T, name string) (value T) {
	must(0, yaml.Unmarshal([]byte(read(t, filepath.Join(clienttest.Repository(), name))), &value))(t)
	return value
}

func lint(t *testing.T, name, workflow string, project *actionlint.Project) []*actionlint.Error {
	shellcheck, _ := exec.LookPath("shellcheck")
	linter := must(actionlint.NewLinter(io.Discard, &actionlint.LinterOptions{Shellcheck: shellcheck}))(t)
	return must(linter.Lint(name, []byte(workflow), project))(t)
}

func TestWorkflowsPassActionlint(t *testing.T) {
	root := clienttest.Repository()
	project := must(actionlint.NewProject(root))(t)
	for _, name := range []string{".github/workflows/ci.yml", ".github/workflows/release.yml", "integrations/github-workflow.yml"} {
		// As a local action, its metadata is checked too.
		workflow := strings.Replace(read(t, filepath.Join(root, name)), "OWNER/onscope@COMMIT", "./", 1)
		for _, problem := range lint(t, name, workflow, project) {
			t.Error(problem)
		}
	}
}

// Actionlint reads no composite steps, so they are put into a workflow that has the same inputs and outputs.
func TestActionStepsPassActionlint(t *testing.T) {
	a := load[action](t, "action.yml")
	type object = map[string]any
	inputs, outputs := object{}, object{}
	for name := range a.Inputs {
		inputs[name] = object{"type": "string"}
	}
	for name, output := range a.Outputs {
		outputs[name] = output.Value
	}
	workflow := string(must(yaml.Marshal(object{
		"on":   object{"workflow_call": object{"inputs": inputs}},
		"jobs": object{"action": object{"runs-on": "ubuntu-latest", "outputs": outputs, "steps": a.Runs.Steps}},
	}))(t))
	for _, problem := range lint(t, "action.yml", workflow, nil) {
		t.Error(problem)
	}
	unsafe := strings.Replace(workflow, "run: go ", "run: echo ${{ github.event.pull_request.body }}; go ", 1)
	if len(lint(t, "action.yml", unsafe, nil)) == 0 {
		t.Error("the linter does not see a body in a script")
	}
}

// realBuildsVariable makes the scripts compile onscope, which takes minutes with their flags. .ci/run sets it.
const realBuildsVariable = "ONSCOPE_TEST_REAL_BUILDS"

// standInForGo puts the binary under test where `go build -o` would.
const standInForGo = `#!/bin/sh -e
while [ "$1" != -o ]; do shift; done
mkdir -p "${2%/*}"
cp "$BUILT" "${2%/*}/onscope"
`

// pullRequest is a repository whose last commit adds a stub.
type pullRequest struct {
	dir, temp, base, head string
	env                   []string
}

func newPullRequest(t *testing.T) *pullRequest {
	p := &pullRequest{dir: t.TempDir(), temp: t.TempDir()}
	goEnv := strings.Fields(string(must(exec.Command("go", "env", "GOROOT", "GOCACHE", "GOMODCACHE").Output())(t)))
	p.env = []string{
		"HOME=" + t.TempDir(), "TMPDIR=" + p.temp, "PATH=" + goEnv[0] + "/bin:/usr/local/bin:/usr/bin:/bin",
		"GOCACHE=" + goEnv[1], "GOMODCACHE=" + goEnv[2], "GOPROXY=off", "GIT_CONFIG_NOSYSTEM=1",
	}
	if os.Getenv(realBuildsVariable) == "" {
		write(t, filepath.Join(p.temp, "tools", "go"), standInForGo)
		must(0, os.Chmod(filepath.Join(p.temp, "tools", "go"), 0o755))(t)
		p.env = append(p.env, "PATH="+p.temp+"/tools:/usr/local/bin:/usr/bin:/bin", "BUILT="+clienttest.Binary(t))
	}
	const commit = "git add -A; git -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m change; git rev-parse HEAD"
	p.base, _ = p.run(t, "git -c init.defaultBranch=main init -q; "+commit)
	write(t, filepath.Join(p.dir, "pay.py"), stub)
	p.head, _ = p.run(t, commit)
	return p
}

// run starts a script as the runners do, and returns all that it printed.
func (p *pullRequest) run(t *testing.T, script string, env ...string) (string, int) {
	t.Helper()
	cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script)
	cmd.Dir, cmd.Env = p.dir, append(env, p.env...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(p.dir, "ran")); err == nil || strings.Contains("\n"+string(out), "\n::error::injected") {
		t.Errorf("the body was taken for code:\n%s", out)
	}
	return strings.TrimSpace(string(out)), cmd.ProcessState.ExitCode()
}

func TestActionJudgesAPullRequest(t *testing.T) {
	if _, err := exec.LookPath("jq"); err != nil {
		clienttest.Missing(t, "jq is not installed")
	}
	p := newPullRequest(t)
	var scripts []string
	for _, node := range load[action](t, "action.yml").Runs.Steps {
		var step struct{ Run string }
		if must(0, node.Decode(&step))(t); step.Run != "" {
			scripts = append(scripts, step.Run)
		}
	}
	runner := []string{"GITHUB_ACTION_PATH=" + clienttest.Repository(), "RUNNER_TEMP=" + p.temp}
	if out, code := p.run(t, scripts[0], runner...); code != 0 {
		t.Fatalf("building: %s", out)
	}
	event := func(body any, base string) string {
		type object = map[string]any
		return string(must(json.Marshal(object{"pull_request": object{"body": body, "base": object{"sha": base}, "head": object{"sha": p.head}}}))(t))
	}
	for _, c := range []struct {
		name, event, failOn string
		code                int
		log, outputs        string
	}{
		{"no body", event(nil, p.base), "open", 1, "file=pay.py", "verdict=open"},
		{"hostile body", event(hostile, p.base), "open", 1, "file=pay.py", "sarif-file="},
		{"disclosed", event(disclosed, p.base), "open", 0, "", "verdict=disclosed"},
		{"disclosed, strictly", event(disclosed, p.base), "disclosed", 3, "", "verdict=disclosed"},
		{"only reporting", event("Done.", p.base), "never", 0, "file=pay.py", "verdict=open"},
		{"base not fetched", event("", strings.Repeat("1", 40)), "never", 2, "did not run", "verdict=incomplete"},
		{"bad input", event("", p.base), "sometimes", 2, "sometimes", ""},
		{"another event", `{"ref": "main"}`, "open", 2, "pull_request event", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			for name, text := range map[string]string{"event": c.event, "outputs": "", "summary": ""} {
				write(t, filepath.Join(dir, name), text)
			}
			log, code := p.run(t, scripts[1], append(runner, "FAIL_ON="+c.failOn, "SPEC=",
				"GITHUB_EVENT_PATH="+dir+"/event", "GITHUB_OUTPUT="+dir+"/outputs", "GITHUB_STEP_SUMMARY="+dir+"/summary")...)
			outputs, summary := read(t, dir+"/outputs"), read(t, dir+"/summary")
			if code != c.code || !strings.Contains(log, c.log) || !strings.Contains(outputs, c.outputs) || strings.Contains(summary, "pay.py") != (code != 2) {
				t.Errorf("exit code %d, want %d\nlog:\n%s\noutputs:\n%s\nsummary:\n%s", code, c.code, log, outputs, summary)
			}
		})
	}
}

func TestActionRunsTheVerifyCommandOnce(t *testing.T) {
	if _, err := exec.LookPath("jq"); err != nil {
		clienttest.Missing(t, "jq is not installed")
	}
	p := newPullRequest(t)
	dir := t.TempDir()
	write(t, dir+"/event", `{"pull_request": {"base": {"sha": "`+p.base+`"}, "head": {"sha": "`+p.head+`"}}}`)
	must(0, os.Symlink(clienttest.Binary(t), dir+"/onscope"))(t)
	log, code := p.run(t, `PATH="$DIR:$PATH" bash "$ACTION/integrations/github-check.sh"`,
		"DIR="+dir, "ACTION="+clienttest.Repository(), "RUNNER_TEMP="+p.temp, "FAIL_ON=open",
		`VERIFY=echo once >>"$DIR/runs"; echo "::error::injected"; exit 1`, "VERIFY_TIMEOUT=5m",
		"GITHUB_EVENT_PATH="+dir+"/event", "GITHUB_OUTPUT="+dir+"/outputs", "GITHUB_STEP_SUMMARY="+dir+"/summary")
	if code != 1 || !strings.Contains(log, "title=verify/failed") || read(t, dir+"/runs") != "once\n" {
		t.Errorf("exit code %d after the runs %q:\n%s", code, read(t, dir+"/runs"), log)
	}
	if summary := read(t, dir+"/summary"); !strings.Contains(summary, "onscope-dispute: ") {
		t.Errorf("the summary offers no dispute:\n%s", summary)
	}
}

func TestCommitMessageHookPassesItsArgumentsOn(t *testing.T) {
	p := newPullRequest(t)
	dir := t.TempDir()
	must(0, os.Symlink(clienttest.Binary(t), dir+"/onscope"))(t)
	write(t, dir+"/message", "Add a note\n")
	entry := load[[]struct{ Entry string }](t, ".pre-commit-hooks.yaml")[1].Entry
	for arguments, want := range map[string]int{"": 0, "--verify 'exit 0'": 0, "--verify 'exit 1'": 1} {
		log, code := p.run(t, `export PATH="$DIR:$PATH"; `+entry+" "+arguments+` "$DIR/message"`, "DIR="+dir)
		if code != want {
			t.Errorf("with %q: exit code %d, want %d:\n%s", arguments, code, want, log)
		}
	}
}

func TestGitLabJobJudgesAMergeRequest(t *testing.T) {
	p := newPullRequest(t)
	commit, err := exec.Command("git", "-C", clienttest.Repository(), "rev-parse", "HEAD").Output()
	if err != nil {
		clienttest.Missing(t, "the source tree is not a git checkout")
	}
	script := strings.Join(load[map[string]struct{ Script []string }](t, "integrations/gitlab-ci.yml")["onscope"].Script, "\n")
	for body, want := range map[string]int{hostile: 1, disclosed: 0} {
		log, code := p.run(t, script, "ONSCOPE_REPOSITORY="+clienttest.Repository(), "ONSCOPE_COMMIT="+strings.TrimSpace(string(commit)),
			"CI_MERGE_REQUEST_DESCRIPTION="+body, "CI_MERGE_REQUEST_DIFF_BASE_SHA="+p.base, "CI_COMMIT_SHA="+p.head)
		if code != want || !strings.Contains(log, "code/stub") {
			t.Errorf("exit code %d, want %d:\n%s", code, want, log)
		}
	}
	log, code := p.run(t, script, "ONSCOPE_REPOSITORY="+clienttest.Repository(), "ONSCOPE_COMMIT="+strings.TrimSpace(string(commit)),
		"CI_MERGE_REQUEST_DESCRIPTION="+disclosed, "CI_MERGE_REQUEST_DIFF_BASE_SHA="+p.base, "CI_COMMIT_SHA="+p.head,
		"ONSCOPE_VERIFY=test ! -e pay.py")
	if code != 1 || !strings.Contains(log, "verify/failed") {
		t.Errorf("with a failing command, exit code %d:\n%s", code, log)
	}
}
