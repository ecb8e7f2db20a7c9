package claude

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"onscope/internal/agent"
	"onscope/internal/read/jsondoc"
	"onscope/internal/system/files"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// pin is one setting that a launch fixes. --settings wins over the user's and the project's files.
type pin struct {
	path  string
	value any
}

// launchSettings returns the last of the user's --settings, as the client would choose,
// with the hook and the pins added.
func launchSettings(ctx context.Context, setup agent.LaunchSetup, given []string) ([]byte, error) {
	settings := []byte("{}")
	var err error
	if len(given) > 0 {
		if settings, err = readGivenSettings(given[len(given)-1]); err == nil {
			err = complaintAbout(ctx, setup.Command, settings)
		}
	}
	if err == nil {
		settings, err = hookTable(setup.Wiring).AddTo(settings)
	}
	for _, pinned := range pins(setup) {
		if err == nil {
			settings, err = sjson.SetBytes(settings, pinned.path, pinned.value)
		}
	}
	if err != nil {
		return nil, badLaunchSettings.With(err)
	}
	return settings, nil
}

func pins(setup agent.LaunchSetup) []pin {
	pins := []pin{{"disableAllHooks", false}}
	for _, variable := range hookSwitches() {
		if !isOn(variable) {
			pins = append(pins, pin{"env." + variable, ""})
		}
	}
	for _, entry := range setup.HookEnv {
		name, value, _ := strings.Cut(entry, "=")
		pins = append(pins, pin{"env." + name, value})
	}
	question := setup.Question
	if question == nil {
		return pins
	}
	// A slash command's inline shell and the memory both write without a tool call.
	pins = append(pins, pin{"disableSkillShellExecution", true},
		pin{"autoMemoryEnabled", false}, pin{"plansDirectory", planDir()})
	if question.Plan {
		pins = append(pins, pin{"permissions.disableBypassPermissionsMode", "disable"})
	}
	if question.Profile.Name == work.WebProfile && question.Print {
		// Nobody is there to approve what the user chose this profile for.
		// The hook still holds each fetch to the domains.
		pins = append(pins, pin{"permissions.allow.-1", "WebSearch"})
		for _, domain := range question.Profile.Domains {
			pins = append(pins, pin{"permissions.allow.-1", "WebFetch(domain:" + domain + ")"})
		}
	}
	return pins
}

// readGivenSettings reads the value of --settings, which is JSON or the name of a file.
func readGivenSettings(value string) ([]byte, error) {
	name := "--settings"
	text := value
	if !strings.HasPrefix(strings.TrimSpace(value), "{") {
		var err error
		if text, err = files.ReadText(value); err != nil {
			return nil, err
		}
		name = value
	}
	if strings.TrimSpace(text) == "" {
		text = "{}"
	}
	_, err := jsondoc.Parse(text, false)
	if syntax, ok := errors.AsType[*jsondoc.SyntaxError](err); ok {
		return nil, notStrictJSON.With(plain.Line(name), syntax.Line, plain.Clip(syntax.At, 40))
	}
	parsed := gjson.Parse(text)
	if !parsed.IsObject() {
		return nil, notSettingsObject.With()
	}
	if invalid := invalidSetting(members(parsed)); invalid != "" {
		return nil, wrongSetting.With(plain.Line(invalid))
	}
	// Of a key that is given twice the client reads the last, and an edit would reach the first.
	var unique map[string]any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&unique); err != nil {
		return nil, err
	}
	return json.Marshal(unique)
}
