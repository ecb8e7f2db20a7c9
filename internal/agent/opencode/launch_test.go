package opencode

import (
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/work"
)

func askWith(t *testing.T, question agent.Question, args []string, env ...string) (agent.Launch, error) {
	return prepareLaunch(t.Context(), agent.LaunchSetup{
		Command: agent.Invocation{Args: args, Dir: t.TempDir(), Env: append([]string{}, env...)},
		Scratch: t.TempDir(), Question: &question,
	})
}

func TestALaunchKeepsTheUsersOwnVariables(t *testing.T) {
	question := agent.Question{Profile: work.Profile{Name: work.StrictProfile}, Prompt: "-v means?", Print: true}
	launch, err := askWith(t, question, []string{"-m", "a/b"},
		configVariable+`={"plugin": ["theirs"], /* note */}`, permissionVariable+`={"read": "ask", "edit": "allow"}`)
	if err != nil {
		t.Fatal(err)
	}
	plugins := gjson.Get(launch.Getenv(configVariable), "plugin").Array()
	if len(plugins) != 2 || plugins[0].Str != "theirs" {
		t.Errorf("the plugins are %v", plugins)
	}
	if got := gjson.Get(launch.Getenv(permissionVariable), "[read,edit,bash]").Raw; got != `["ask","deny","deny"]` {
		t.Errorf("the permissions are %s", got)
	}
	if !slices.Equal(launch.Args, []string{"run", "-m", "a/b", "--", "-v means?"}) {
		t.Errorf("the arguments are %q", launch.Args)
	}
}

func TestAQuestionRefusesWhatWouldUndoIt(t *testing.T) {
	for cause, c := range map[string]struct{ args, env []string }{
		"--pure":        {args: []string{"--pure"}},
		"--attach":      {args: []string{"--attach=http://127.0.0.1:1"}},
		"--dir":         {args: []string{"--dir", ".."}},
		"--agent build": {args: []string{"--agent", "build"}},
		pureVariable:    {env: []string{pureVariable + "=true"}},
		configVariable:  {env: []string{configVariable + "={"}},
	} {
		_, err := askWith(t, agent.Question{Plan: true}, c.args, c.env...)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
}

func TestTheReviewerUsesTheSessionsModelAndNotItsPlugin(t *testing.T) {
	t.Setenv(configVariable, `{"plugin": ["of the launch"]}`)
	t.Setenv(ownConfigVariable, "{}")
	t.Setenv(sessionModelVariable, "local/small")
	run, err := reviewCommand(t.Context(), agent.ReviewSetup{WorkDir: t.TempDir()})
	if err != nil || !slices.Contains(run.Args, "--model=local/small") {
		t.Errorf("got %q, %v", run.Args, err)
	}
	if config := run.Getenv(configVariable); strings.Contains(config, "of the launch") {
		t.Errorf("the reviewer's settings are %s", config)
	}
}
