package claude

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/system/files"
)

// enablesSandbox errs towards yes: one source is enough, even if another that outranks it says no.
func enablesSandbox(places agent.Places, args []string) bool {
	const key = "sandbox.enabled"
	for i, arg := range args {
		value, isJoined := strings.CutPrefix(arg, "--settings=")
		if !isJoined && !slices.Equal(args[max(0, i-1):i], []string{"--settings"}) {
			continue
		}
		// The value is JSON, or the name of a file.
		text, _ := files.ReadText(value)
		if gjson.Get(value, key).Bool() || gjson.Get(text, key).Bool() {
			return true
		}
	}
	return slices.ContainsFunc(settingsSources(places, managedDir()), func(source settingsSource) bool {
		return source.Get(key).Bool()
	})
}
