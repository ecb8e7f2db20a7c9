package opencode

import (
	"strings"
	"testing"

	"onscope/internal/agent"
)

func TestThePluginNamesItsProgram(t *testing.T) {
	for _, program := range []string{"onscope", `/it's "a" $HOME/EVENTS/程式`, `C:\Program Files\onscope.exe`} {
		if got := pluginProgram(renderPlugin(agent.Wiring{Program: program})); got != program {
			t.Errorf("got %q, want %q", got, program)
		}
	}
	formatted := strings.ReplaceAll(renderPlugin(agent.Wiring{Program: "onscope"}), `"`, `'`)
	if got := pluginProgram(formatted); got != "onscope" {
		t.Errorf("after a formatter, got %q", got)
	}
	if got := pluginProgram(`const onscope = "a plugin of the user's own"`); got != "" {
		t.Errorf("another's plugin was taken for ours, with %q", got)
	}
}
